// A goal. When it is lit, a small sun grows in it.
#include "./sign.glsl"

vec3 shade(float r, float pixel) {
    float full = fullness(), turn = angle(), ball = cover(r - 1.0, pixel);
    float beads = stroke(r - 0.8, 0.022, pixel) * sat(3.0 * sin(12.0 * turn - cycle(70.0)));
    float heart = cover(r - 0.62 * full, pixel) * full;
    float rays = full * aura(r) * (0.75 + 0.25 * sin(10.0 * turn + cycle(30.0)));
    float light = stroke(r - 1.0, 0.05, pixel) + 0.4 * halo(r - 1.0, 0.8) + 0.08 * ball;
    light += (0.6 * beads + 0.9 * stroke(mark(), 0.035, pixel)) * (1.0 - full);
    float white = 0.3 * stroke(r - 1.0, 0.02, pixel) + 0.5 * heart * bump(r / 0.75);
    return vec3(light + 0.5 * rays + 0.55 * heart, white, 0.3 * ball);
}
