uniform sampler2D uPicture;  // premultiplied
in vec2 vUv;
flat in float vOpacity;
out vec4 oColor;

void main() { oColor = texture(uPicture, vUv) * vOpacity; }
