// A dark notched leaf whose rim and veins catch the light.
in vec2 vLocal;
in vec3 vLight;
flat in float vClarity;
out vec4 oColor;

void main() {
    float r = length(vLocal);
    float angle = atan(vLocal.y, vLocal.x), pixel = length(fwidth(vLocal)) * 0.6;
    float edge = min(0.97 + 0.02 * sin(angle * 5.0) - r, (abs(angle) - 0.15 * r) * r);
    float cover = sat(edge / pixel + 0.5);
    if (cover == 0.0) discard;
    float vein = bump(sin(angle * 7.0) * r / (0.09 + 4.0 * pixel)) * (1.0 - 0.7 * r);
    float lit = 0.09 + 0.2 * r * r * sat(0.6 + 0.6 * vLocal.x) + 0.16 * vein
        + 0.6 * fall(0.0, 0.04 + pixel, edge);
    oColor = vec4(vLight * lit, 1.0) * cover * vClarity;
}
