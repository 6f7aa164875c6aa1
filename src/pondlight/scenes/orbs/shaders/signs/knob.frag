// Something to take hold of.
#include "./sign.glsl"

vec3 shade(float r, float pixel) {
    float light = stroke(r - 0.9, 0.16, pixel) + cover(r - 0.36, pixel) + 0.25 * sq(aura(r));
    return vec3(light, 0.0, 0.7 * cover(r - 1.0, pixel));
}
