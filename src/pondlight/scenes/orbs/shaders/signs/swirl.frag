// A portal.
#include "./sign.glsl"

vec3 shade(float r, float pixel) {
    float ball = cover(r - 1.0, pixel);
    float arms = sq(0.5 + 0.5 * sin(3.0 * angle() + 8.0 * r + cycle(100.0)));
    float rim = stroke(r - 1.0, 0.035, pixel) + 0.4 * halo(r - 1.0, 0.8);
    return vec3(ball * r * (0.15 + 0.7 * arms) + rim, 0.0, 0.92 * ball);
}
