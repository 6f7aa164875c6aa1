// A rounded box with a fine rim. Colours are premultiplied.
#include "ui/rounded.glsl"
uniform vec4 uRect, uColor, uRim;
uniform vec2 uShape;  // corner radius, rim width
in vec2 vPixel;
out vec4 oColor;

void main() {
    float edge = outside(vPixel, uRect.zw, uShape.x);
    vec4 rim = uRim * sat(edge + uShape.y + 0.5);
    oColor = (rim + uColor * (1.0 - rim.a)) * sat(0.5 - edge);
}
