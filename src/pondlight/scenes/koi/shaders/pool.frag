in vec2 vLocal;
flat in vec3 vColor;
out vec4 oColor;

void main() {
    oColor = vec4(vColor * sq(sq(sat(1.0 - dot(vLocal, vLocal)))), 0.0);
}
