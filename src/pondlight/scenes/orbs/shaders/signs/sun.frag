// A dark star in its corona.
#include "./sign.glsl"

vec3 shade(float r, float pixel) {
    float ball = cover(r - 1.0, pixel);
    float light = mix(0.8 * sq(aura(r)) + 0.6 * halo(r - 1.0, 0.7), 0.5 * pow(r, 5.0), ball);
    return vec3(light, 0.6 * stroke(r - 1.0, 0.05, pixel), ball);
}
