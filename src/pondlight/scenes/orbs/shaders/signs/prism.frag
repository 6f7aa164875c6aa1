// A cut gem with four faces.
#include "./sign.glsl"

vec3 shade(float r, float pixel) {
    float gem = (abs(vAt.x) * 1.25 + abs(vAt.y) - 1.15) * 0.62, inside = cover(gem, pixel);
    vec2 ridge = vec2(vAt.x, vAt.y + 0.25 - 0.27 * abs(vAt.x));
    float light = inside * (0.32 + 0.13 * sign(ridge.x) + 0.12 * sign(ridge.y));
    float ridges = inside * stroke(min(abs(ridge.x), abs(ridge.y)), 0.015, pixel);
    float white = 0.8 * stroke(gem, 0.03, pixel) + 0.4 * ridges;
    return vec3(light + 0.3 * halo(gem, 0.3), white, 0.6 * inside);
}
