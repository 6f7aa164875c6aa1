// A mote is a soft dot.
#include "tank/bubble.glsl"
in vec2 vLocal;
flat in vec2 vLook;
out vec4 oColor;

void main() {
    float light = mix(bump(length(vLocal)), bubble(vLocal, fwidth(vLocal.x)), vLook.x) * vLook.y;
    oColor = vec4(0.82, 1.0, 0.96, 0.6) * light;
}
