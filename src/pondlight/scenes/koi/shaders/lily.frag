// A pointed petal, lit like a lantern from the flower's golden heart.
#include "./pond.glsl"
in vec2 vPetal;
flat in vec2 vLook;
out vec4 oColor;

void main() {
    float along = vPetal.x, edge = 2.55 * along * (1.0 - along * along) - abs(vPetal.y);
    float cover = sat(edge / (fwidth(edge) + 1e-4) + 0.5);
    if (cover < 0.15) discard;
    vec3 color = uFlower * (0.10 + 0.75 * along * along) * (0.6 + 0.7 * vLook.y);
    color += (uFlower + 0.4) * 0.4 * fall(0.0, 0.35, edge) * along;
    color += vec3(1.6, 0.9, 0.2) * fall(0.0, 0.55, along) * vLook.y;
    oColor = vec4(color, 1.0) * cover * vLook.x;
}
