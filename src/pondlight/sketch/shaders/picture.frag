uniform sampler2D uPicture;  // premultiplied
in vec2 vUv;
flat in vec4 vTint;
out vec4 oColor;

void main() { oColor = texture(uPicture, vUv) * vTint; }
