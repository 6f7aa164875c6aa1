// Stretches a small layer over the picture, keeping its opacity.
uniform sampler2D uSource;
in vec2 vUv;
out vec4 oColor;

void main() {
    oColor = texture(uSource, vUv);
}
