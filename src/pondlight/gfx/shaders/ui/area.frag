uniform vec4 uColor;
in float vInside;
out vec4 oColor;

void main() {
    oColor = uColor * sat(vInside + 0.5);
}
