#include "./velvet.glsl"
uniform vec2 uHalf;
uniform float uShut;
in vec2 vCloth;
in float vWidth;
out vec4 oColor;

void main() {
    float sharp = 1.0 / fwidth(vCloth.y), edge = vWidth - vCloth.x;
    float folds = vCloth.x / vWidth * mix(4.0, uHalf.x * 1.3, uShut);
    float light = sin(TAU * 0.5 * fract(folds + 0.05 * sin(vCloth.y + 2.0 * folds + cycle(40.0))));
    vec3 color = velvet(light * (0.75 + 0.25 * sat(vCloth.y / uHalf.y)));
    float cord = 0.1 - abs(vCloth.y - 1.32 * uHalf.y + 0.25 * vCloth.x);
    color = mix(color, GOLD, max(sat((0.13 - edge) * sharp), sat(cord * sharp) * sat(1.0 - 6.0 * uShut)));
    color = mix(color, SEAM, sat((0.05 - edge) * sharp));
    oColor = vec4(color, 1.0) * sat(edge * sharp - 0.5);
}
