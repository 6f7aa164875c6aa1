// What temperature and pollution do to the water, to be laid over it. All soft, so drawn small.
#include "tank/water.glsl"
uniform float uWarmth;  // -1 freezing, 0 mild, 1 hot
uniform float uMurk;    // 0..1
in vec2 vUv;
out vec4 oColor;

vec4 over(vec4 top, vec4 under) { return top + under * (1.0 - top.a); }

void main() {
    vec2 p = (vUv * 2.0 - 1.0) * vec2(uAspect, 1.0);
    float cold = sat(-uWarmth), hot = sat(uWarmth), high = smoothstep(-0.9, 1.0, p.y);

    float shimmer = noise(vec2(p.x * 7.0 + sin(p.y * 5.0 + cycle(60.0)), p.y * 1.5 - drift(5.0)));
    vec4 color = vec4(1.0, 0.62, 0.20, 0.85) * hot * (0.10 + 0.42 * high * high) * (0.75 + 0.5 * shimmer);
    color = over(vec4(0.13, 0.27, 0.68, 1.0) * cold * (0.46 - 0.12 * high), color);
    float floe = noise(vec2(p.x * 3.0, 3.0)) + 0.5 * noise(vec2(p.x * 13.0, 7.0));
    float ice = smoothstep(0.0, 0.03, p.y - 1.02 + smoothstep(0.72, 1.0, cold) * (0.17 + 0.09 * floe));
    float grain = noise(vec2(p.x * 6.0 + p.y * 9.0, p.y * 24.0));
    color = over(vec4(0.74 + 0.16 * grain, 0.90 + 0.07 * grain, 1.0, 1.0) * 0.88 * ice, color);

    vec2 swirl = p * 1.6 + vec2(drift(1.0), 0.0) + noise(p * 2.3 + drift(2.0));
    float cloud = noise(swirl) * 0.65 + noise(swirl * 3.0) * 0.35;
    vec3 sludge = mix(vec3(0.20, 0.17, 0.08), vec3(0.56, 0.49, 0.20), high * (1.2 - 0.6 * cloud));
    oColor = over(vec4(sludge, 1.0) * uMurk * (0.30 + 0.50 * cloud), color);
}
