#include "tank/bubble.glsl"
in vec2 vLocal;
flat in vec4 vColor;
flat in vec2 vLook;
out vec4 oColor;

void main() {
    float r = length(vLocal);
    float ripple = 0.5 * bump((r - 0.96) * 22.0) + 0.22 * bump((r - 0.82) * 14.0) + 0.10 * bump((r - 0.8) * 4.0);
    float spark = 0.45 * bump(r) + bump(r * 3.0);
    float light = vLook.x < 0.5 ? bubble(vLocal, fwidth(vLocal.x)) : vLook.x < 1.5 ? ripple : spark;
    oColor = vec4(vColor.rgb, 0.5) * light * vColor.a;
}
