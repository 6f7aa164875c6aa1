// Islands on the horizon, and the open sea that comes from there to the glass.
#include "./arena.glsl"
in vec2 vAt;
out vec4 oColor;

float island(float x, float middle, float width, float height, float rough) {
    float hill = bump((x - middle) / width);
    return height * hill * (0.62 + 0.5 * rough) + 0.05 * rough * sat(9.0 * hill) - 0.01;
}

void main() {
    float x = vAt.x, down = vAt.y - SEA_HORIZON, mirror = step(0.0, down);
    float away = 1.0 / (abs(down) + 0.10), near = sat(down / (SURFACE - SEA_HORIZON));
    vec2 plane = vec2((x - SUN_AT.x) * (0.5 + 0.55 * away), away * 5.0 - down * 9.0);
    float swell = noise(plane * vec2(0.7, 1.0) + vec2(drift(1.0), drift(4.0)));
    float ripple = noise(plane * vec2(2.0, 2.0) + vec2(-drift(3.0), drift(8.0)) + swell);

    vec3 sea = mix(vec3(0.50, 0.68, 0.80), vec3(0.07, 0.56, 0.68), sqrt(near));
    sea = mix(sea, vec3(0.78, 0.90, 0.90), 0.42 * smoothstep(0.5, 0.85, 0.5 * (swell + ripple)));
    sea *= 0.92 + 0.16 * swell;
    float path = bump((x - SUN_AT.x) / (1.1 + 2.3 * near));
    sea = mix(sea, vec3(1.0, 0.95, 0.76), path * (0.25 + 0.75 * smoothstep(0.42, 0.66, ripple * (0.6 + 0.5 * path))));

    // Below the horizon the same hills are their own broken reflection.
    float height = abs(down) * (1.0 + mirror * (0.7 + 1.6 * ripple));
    float rough = 0.75 * noise(vec2(x * 1.1, 3.0)) + 0.25 * noise(vec2(x * 4.3, 8.0));
    float far = max(island(x, 12.4, 3.6, 0.62, 1.0 - rough), island(x, 2.2, 2.3, 0.42, 1.0 - rough));
    float close = max(island(x, 15.6, 2.9, 1.0, rough), island(x, -0.3, 2.6, 0.92, rough));
    vec4 color = vec4(sea, 1.0) * within(-down);
    float shows = 1.0 - 0.55 * mirror;
    color = mix(color, vec4(mix(vec3(0.72, 0.66, 0.78), vec3(0.52, 0.55, 0.74), sat(height * 2.5)), 1.0), shows * within(height - far) * step(0.0, far));
    vec3 forest = mix(vec3(0.13, 0.36, 0.47), vec3(0.33, 0.58, 0.50), sat(1.0 - 3.0 * (close - height) + 0.5 * (noise(vAt * vec2(7.0, 11.0)) - 0.5)));
    forest = mix(forest, vec3(0.98, 0.86, 0.68), within(height - 0.035 * rough - 0.01));
    oColor = mix(color, vec4(forest, 1.0), shows * within(height - close) * step(0.0, close));
}
