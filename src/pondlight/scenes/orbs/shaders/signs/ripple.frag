// A thin ring that spreads.
#include "./sign.glsl"

vec3 shade(float r, float pixel) {
    return vec3(stroke(r - 1.0, 0.025, pixel) + 0.35 * halo(r - 1.0, 0.3), 0.0, 0.0);
}
