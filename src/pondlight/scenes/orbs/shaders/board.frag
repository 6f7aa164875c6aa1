// The interface, hung in the world for a headset.
uniform sampler2D uBoard;
in vec2 vAt;
out vec4 oColor;

void main() { oColor = texture(uBoard, vAt * 0.5 + 0.5); }
