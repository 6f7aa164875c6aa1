// The sky at full size, with the line that a fish must not cross.
#include "./arena.glsl"
uniform sampler2D uSky;
uniform vec2 uFlash;  // where a fish last crossed, and how much it still shows
in vec2 vAt, vUv;
out vec4 oColor;

void main() {
    vec3 color = texture(uSky, vUv).rgb;
    float hot = uFlash.y * (0.25 + bump((vAt.x - uFlash.x) * 0.3)), under = vAt.y - LINE;
    // Bunting: a cord with red and white pennants that stir in the wind.
    float along = vAt.x * 2.4 + 1.8 * under * (abs(fract(ramp(110.0) + floor(vAt.x * 2.4) * 0.27) - 0.5) * 2.0 - 0.5);
    float pennant = within((abs(fract(along) - 0.5) - 0.33 + 1.3 * under) * 0.36) * step(0.0, under);
    vec3 cloth = mix(vec3(1.0, 0.30, 0.36), vec3(1.0, 0.98, 0.94), step(0.5, fract(along * 0.5)));
    color += vec3(1.0, 0.55, 0.35) * 0.4 * hot * bump(under * 2.2);
    color = mix(color, cloth * (1.0 - 0.55 * under) + 0.25 * hot, pennant);
    color = mix(color, vec3(0.92, 0.18, 0.28) + hot, within(abs(under) - 0.022));
    oColor = vec4(color + dither(gl_FragCoord.xy), 1.0);
}
