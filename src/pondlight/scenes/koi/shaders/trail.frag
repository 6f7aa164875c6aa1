// Soft-edged and nearly additive; a little alpha keeps crossing trails from piling up to white.
in float vAcross;
in vec4 vColor;
out vec4 oColor;

void main() {
    float silk = bump(vAcross);
    oColor = vColor * silk * (0.5 + 0.7 * silk * silk);
}
