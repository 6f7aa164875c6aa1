// The planted water under its rippling edge.
#include "./arena.glsl"
uniform sampler2D uWater, uWaves;  // see Waves.profile
uniform float uCrest;              // the top of uWater's picture
in vec2 vAt, vUv;
out vec4 oColor;

void main() {
    vec3 wave = texture(uWaves, vec2(vUv.x, 0.5)).xyz;
    float depth = vAt.y - SURFACE - wave.x;
    float bent = vAt.y - wave.x * fall(0.0, 1.2, depth);
    vec3 color = texture(uWater, vec2(vUv.x, 1.0 - (bent - uCrest) / (MIDDLE.y + halfView().y - uCrest))).rgb;
    color = mix(color, vec3(0.02, 0.40, 0.54), 0.55 * bump((depth - 0.07) * 6.0));
    color = mix(color, FOAM, max(0.92 * within(depth - wave.z), 0.5 * wave.y * fall(0.0, 0.4, depth)));
    oColor = vec4(color, 1.0) * within(-depth);
}
