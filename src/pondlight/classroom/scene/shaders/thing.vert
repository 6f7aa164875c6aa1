// One quad round a piece of garbage, which rocks as it falls, or a pellet.
#include "tank/water.glsl"
layout(location = 0) in vec4 aPlace;  // stage x, y, kind, seconds that it has fallen
layout(location = 1) in vec4 aLook;   // quirk, how far it has faded
out vec2 vLocal;
flat out vec2 vLook;  // seconds, faded
flat out int vKind;

void main() {
    vKind = int(aPlace.z);
    vLocal = quadCorner(gl_VertexID) * 1.4;
    vLook = vec2(aPlace.w, aLook.y);
    float rock = 0.35 * sin(1.7 * aPlace.w + 9.0 * aLook.x) + 5.0 * aLook.y * (aLook.x - 0.5);
    float turn = rock + (vKind == 2 ? 0.0 : 2.2 * (aLook.x - 0.5));
    float radius = vKind == 3 ? 0.017 : 0.052;
    gl_Position = toClip(fromStage(aPlace.xy) + rotation(turn) * vLocal * 2.0 * radius);
}
