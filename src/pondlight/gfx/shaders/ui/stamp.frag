#include "ui/rounded.glsl"
uniform sampler2D uSheet;
uniform int uColumns;
in vec2 vPixel;
flat in vec4 vColor, vShape;
out vec4 oColor;

void main() {
    int icon = int(max(vShape.w, 0.0));
    vec2 at = vec2(icon % uColumns, icon / uColumns) + clamp(vPixel / vShape.xy, 0.02, 0.98);
    float drawn = texture(uSheet, at / float(uColumns), -0.5).r;
    oColor = vColor * (vShape.w < 0.0 ? sat(0.5 - outside(vPixel, vShape.xy, vShape.z)) : drawn);
}
