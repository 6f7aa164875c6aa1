// A soft dot.
#include "./sign.glsl"

vec3 shade(float r, float pixel) {
    return vec3(bump(r), 0.0, 0.0);
}
