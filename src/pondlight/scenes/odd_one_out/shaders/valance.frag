// Swags with a gold hem, and their shadow.
#include "./velvet.glsl"
in vec2 vCloth;
out vec4 oColor;

void main() {
    float sharp = 1.0 / fwidth(vCloth.y), across = fract(vCloth.x / 2.1 + 0.5) * 2.0 - 1.0;
    float hem = 0.42 + 0.4 * (1.0 - across * across), edge = hem - vCloth.y;
    vec3 color = velvet(sin(TAU * 0.5 * fract(2.6 * vCloth.y / hem)) * (1.0 - 0.5 * across * across));
    color = mix(color, GOLD, sat((0.12 - edge) * sharp));
    color = mix(color, SEAM, sat((0.03 - edge) * sharp));
    vec4 shadow = vec4(0.3, 0.15, 0.4, 1.0) * 0.22 * sat(1.0 + edge * 4.5);
    oColor = mix(shadow, vec4(color, 1.0), sat(edge * sharp));
}
