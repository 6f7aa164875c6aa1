// A curling cloud round its colour's shape.
#include "./sign.glsl"

vec3 shade(float r, float pixel) {
    float turn = angle();
    float curl = sin(3.0 * turn + 4.0 * r - cycle(30.0)) + sin(5.0 * turn - 5.0 * r + cycle(21.0));
    float light = bump(r / (1.6 + 0.06 * curl)) * (1.0 + 0.13 * curl * r);
    return vec3(light * (1.0 - 0.75 * cover(mark(), pixel)), 0.0, 0.4 * bump(r / 1.4));
}
