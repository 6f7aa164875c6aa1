in vec2 vLocal;
flat in float vShade;
out vec4 oColor;

void main() {
    oColor = vec4(0.02, 0.20, 0.30, 1.0) * vShade * bump(length(vLocal));
}
