in vec2 vLocal;
flat in vec4 vColor;
flat in vec3 vLook;
out vec4 oColor;

void main() {
    float r = length(vLocal), points = vLook.x < 1.5 ? 9.0 : 5.0;
    float spike = abs(fract(atan(vLocal.y, vLocal.x + 1e-6) * points / TAU) - 0.5) * 2.0;
    float rim = vLook.x < 0.5 ? 1.0 : 1.0 / (1.0 + 1.15 * spike);
    float cover = sat((rim - r) / vLook.z + 0.5);
    // A flash burns out from its middle.
    cover *= abs(vLook.x - 1.0) < 0.5 ? sat((r - rim * (1.5 * vLook.y - 0.45)) / vLook.z) : 1.0;
    vec3 color = mix(vec3(1.0), vColor.rgb, smoothstep(0.1, 0.7, r / rim));
    oColor = vec4(color, 1.0) * cover * vColor.a;
}
