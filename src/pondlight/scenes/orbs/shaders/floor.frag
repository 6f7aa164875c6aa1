// A plate of dark glass with a grid, which gives everything above it a place.
#include "./marks.glsl"
uniform vec4 uPlate;
uniform vec3 uNear;
uniform vec3 uWave;  // where a ring of light spreads from, and how far it has got
in vec2 vAt;
out vec4 oColor;

const float CORNER = 0.55;

void main() {
    vec2 at = vAt + uPlate.xy, pixel = fwidth(vAt);
    vec2 beyond = abs(vAt) - uPlate.zw + CORNER;
    float edge = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - CORNER;
    float inside = cover(edge, pixel.y);
    vec2 cell = abs(fract(at * 2.0 + 0.5) - 0.5) * 0.5;
    vec2 lines = clamp(1.0 - cell / (1.2 * pixel), 0.0, 1.0) * min(0.009 / pixel, 1.0);
    float wave = bump((distance(at, uWave.xy) - uWave.z) / 0.9);
    float grid = max(lines.x, lines.y) * (0.13 + 0.9 * wave) + 0.16 * wave;
    float rim = 0.5 * stroke(edge, 0.008, pixel.y) + 0.2 * halo(edge, edge < 0.0 ? 1.1 : 0.3);
    vec3 tint = mix(uNear, vec3(0.7, 0.85, 1.0), 0.5);
    oColor = vec4((vec3(0.012, 0.02, 0.055) + 0.05 * uNear) * inside + tint * (grid * inside + rim), 0.74 * inside);
}
