// A low sun and its clouds. All soft, so drawn small.
#include "./arena.glsl"
in vec2 vAt;
out vec4 oColor;

float billow(vec2 p) {
    return 0.54 * noise(p) + 0.27 * noise(p * 2.0 + vec2(7.0 - drift(1.0), 3.0)) + 0.13 * noise(p * 4.0 + 11.0) + 0.06 * noise(p * 9.0);
}

void main() {
    float up = max(SEA_HORIZON - vAt.y, 0.0), high = up / (SEA_HORIZON - MIDDLE.y + max(halfView().y, 4.5));
    vec2 fromSun = (vAt - SUN_AT) * vec2(0.55, 1.0);
    float glow = exp2(-0.62 * length(fromSun));
    vec3 color = mix(vec3(1.0, 0.80, 0.62), vec3(0.50, 0.78, 0.96), smoothstep(-0.05, 0.42, high));
    color = mix(color, vec3(0.14, 0.42, 0.82), smoothstep(0.22, 1.15, high));
    color = mix(color, vec3(0.86, 0.62, 0.74), 0.5 * fall(0.0, 0.4, high) * sat(abs(fromSun.x) * 0.22));
    color = mix(color, vec3(1.0, 0.93, 0.70), 0.95 * glow * sqrt(glow));

    // A ceiling of cloud in perspective, lit on the side that faces the sun.
    float away = 1.0 / (0.32 + high);
    vec2 plane = vec2((vAt.x - 8.0) * min(5.5 / halfView().y, 1.0) * (0.20 + 0.13 * away) + 13.0 + 1.5 * sin(cycle(1.0)), away * 3.4 + 4.3);
    float cloud = billow(plane), sunward = billow(plane + vec2(-0.09 * fromSun.x / (1.0 + abs(fromSun.x)), 0.16));
    float cover = smoothstep(0.54, 0.63, cloud + 0.012 * min(abs(vAt.x - 7.0), 8.0) - 0.05) * smoothstep(0.02, 0.2, high);
    vec3 lit = mix(vec3(1.0, 0.88, 0.80), vec3(1.0, 0.97, 0.86), sat(1.8 * glow));
    vec3 shade = mix(vec3(0.56, 0.57, 0.80), vec3(0.95, 0.74, 0.70), sat(1.6 * glow));
    color = mix(color, mix(shade, lit, sat(0.55 + 5.0 * (cloud - sunward))), 0.88 * cover);
    color += vec3(1.0, 0.9, 0.6) * (0.16 * bump(length(vAt - SUN_AT) * 0.7) + 0.5 * fall(0.30, 0.40, length(vAt - SUN_AT)));
    oColor = vec4(color, 1.0);
}
