// A timed switch. It has an hourglass, and empties as a clock's hand goes round.
#include "./sign.glsl"

vec3 shade(float r, float pixel) {
    float edge = hexagonDistance(vAt), share = step(fract(-angle() / TAU), fullness() - 1e-4);
    float light = stroke(edge, 0.05, pixel) + (0.3 + 0.3 * sign(fullness())) * halo(edge, 0.7);
    float hourglass = max(0.8 * abs(vAt.x) - 0.6 * abs(vAt.y) - 0.03, abs(vAt.y) - 0.4);
    float emblem = vState.x < 0.5 ? cover(hourglass, pixel) : stroke(mark(), 0.04, pixel);
    light += cover(edge + 0.2, pixel) * (0.12 + 0.75 * share) + emblem * (0.9 - 1.5 * share);
    return vec3(light, 0.0, 0.5 * cover(edge, pixel));
}
