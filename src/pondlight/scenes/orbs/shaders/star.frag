in vec2 vAt;
in vec3 vColor;
out vec4 oColor;

void main() { oColor = vec4(vColor * sq(sat(1.0 - dot(vAt, vAt))), 0.0); }
