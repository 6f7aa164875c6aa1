// The planted water under its rippling edge.
#include "./arena.glsl"
uniform sampler2D uWater, uWaves;  // a wave is its depth below rest, and its foam
uniform float uCrest;              // the top of uWater's picture
in vec2 vAt, vUv;
out vec4 oColor;

void main() {
    vec2 wave = texture(uWaves, vec2(vAt.x / 16.0, 0.5)).xy * fall(7.6, 8.4, abs(vAt.x - 8.0));
    float swell = 0.045 * sin(vAt.x * 1.15 + cycle(50.0)) + 0.026 * sin(vAt.x * 2.7 - cycle(83.0)) + 0.010 * sin(vAt.x * 6.1 + cycle(131.0));
    float depth = vAt.y - SURFACE - swell - wave.x;
    float bent = vAt.y - (swell + wave.x) * fall(0.0, 1.2, depth);
    vec3 color = texture(uWater, vec2(vUv.x, 1.0 - (bent - uCrest) / (MIDDLE.y + halfView().y - uCrest))).rgb;
    color = mix(color, vec3(0.02, 0.40, 0.54), 0.55 * bump((depth - 0.07) * 6.0));
    float froth = 0.028 + 0.012 * sin(vAt.x * 3.3 - cycle(61.0)) + 0.09 * wave.y;
    color = mix(color, FOAM, max(0.92 * within(depth - froth), 0.5 * wave.y * fall(0.0, 0.4, depth)));
    oColor = vec4(color, 1.0) * within(-depth);
}
