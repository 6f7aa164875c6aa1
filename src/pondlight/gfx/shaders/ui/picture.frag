// A picture with rounded corners. Lengths are in any one unit.
uniform sampler2D uPicture;
uniform vec4 uRect;
uniform float uRadius;
in vec2 vPixel;
out vec4 oColor;

void main() {
    vec2 beyond = abs(vPixel - 0.5 * uRect.zw) - 0.5 * uRect.zw + uRadius;
    float edge = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - uRadius;
    float cover = sat(0.5 - edge / fwidth(vPixel.x));
    oColor = vec4(texture(uPicture, vPixel / uRect.zw).rgb, 1.0) * cover;
}
