// A ball of lit glass, stamped with its colour's shape.
#include "./sign.glsl"

vec3 shade(float r, float pixel) {
    float ball = cover(r - 1.0, pixel), z = sqrt(sat(1.0 - r * r));
    float stamp = cover(mark() - 0.06, pixel);
    float light = mix(0.62 * sq(aura(r)) + 0.3 * halo(r - 1.0, 0.8), 0.82 + 0.25 * z, ball);
    float gleam = 0.45 * pow(1.0 - z, 3.0) + 0.3 * bump(length(vAt - vec2(-0.25, 0.35)) / 0.7);
    return vec3(light * (1.0 - 0.7 * stamp), ball * gleam * (1.0 - stamp), ball);
}
