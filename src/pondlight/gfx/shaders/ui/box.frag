// A rounded box with a fine rim. Colours are premultiplied.
uniform vec4 uRect, uColor, uRim;
uniform vec2 uShape;  // corner radius, rim width
in vec2 vPixel;
out vec4 oColor;

void main() {
    vec2 beyond = abs(vPixel - 0.5 * uRect.zw) - 0.5 * uRect.zw + uShape.x;
    float edge = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - uShape.x;
    vec4 rim = uRim * sat(edge + uShape.y + 0.5);
    oColor = (rim + uColor * (1.0 - rim.a)) * sat(0.5 - edge);
}
