in vec2 vLocal;
flat in float vBrightness;
out vec4 oColor;

void main() {
    oColor = vec4(0.66, 1.0, 0.30, 0.8) * 0.75 * vBrightness * bump(length(vLocal));
}
