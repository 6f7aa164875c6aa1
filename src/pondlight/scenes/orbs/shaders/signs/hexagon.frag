// A switch, which fills when it is lit.
#include "./sign.glsl"

vec3 shade(float r, float pixel) {
    float edge = hexagonDistance(vAt), full = fullness();
    float light = stroke(edge, 0.05, pixel) + (0.3 + 0.3 * full) * halo(edge, 0.7);
    float emblem = vState.x < 0.5 ? cover(r - 0.2, pixel) : stroke(mark(), 0.04, pixel);
    light += cover(edge + 0.2, pixel) * (0.12 + 0.75 * full) + emblem * (0.9 - 1.5 * full);
    return vec3(light, 0.0, 0.5 * cover(edge, pixel));
}
