in vec2 vPlace;
flat in vec4 vColor, vShape;
out vec4 oColor;

void main() {
    float away = length(vPlace), blur = max(vShape.y, 1.2 * fwidth(away));
    float cover = sat((1.0 - away) / blur) * sat((away - vShape.x) / blur + 1.0);
    oColor = vec4(vColor.rgb, 1.0) * vColor.a * cover;
}
