in vec2 vAt;
in vec3 vColor;
out vec4 oColor;

void main() {
    float light = 0.85 * bump(vAt.y / 1.6) + 0.2 * bump(vAt.y / 3.5);
    oColor = vec4(vColor * light * sat(0.6 + 2.0 * sin(TAU * vAt.x)), 0.0);
}
