uniform sampler2D uText;
uniform vec4 uRect, uColor;
in vec2 vPixel;
out vec4 oColor;

void main() {
    oColor = uColor * texture(uText, vPixel / uRect.zw).r;
}
