in vec2 vOffset;
flat in vec4 vColor;
flat in vec3 vShape;
out vec4 oColor;

void main() {
    float radius = vShape.x, away = length(vec2(max(abs(vOffset.x) - vShape.z, 0.0), vOffset.y));
    float cover = sat(0.5 + radius - away) * sat(2.0 * radius);
    // A glow adds light and hides nothing, so a crowd of them grows brighter.
    float halo = 0.55 * vShape.y * sq(sq(sat(1.0 - (away - radius) / max(3.0 * radius, 1e-3))));
    float core = 0.5 * sat(vShape.y) * sq(sat(1.0 - away / max(radius, 1e-3)));
    oColor = vec4(vColor.rgb * (cover + halo * (1.0 - cover)) + core, cover * (1.0 - sat(vShape.y) * 0.6)) * vColor.a;
}
