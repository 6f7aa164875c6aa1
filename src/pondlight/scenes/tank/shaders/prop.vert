// One quad round a small thing: a pellet, an egg, a sign over a fish, a feeder or a cursor.
#include "tank/water.glsl"
layout(location = 0) in vec4 aPlace;  // stage x, y, radius in stage heights, kind
layout(location = 1) in vec4 aLook;   // rgb, and how far along it is (0..1)
out vec2 vLocal;
flat out vec4 vLook;
flat out int vKind;

void main() {
    vLocal = quadCorner(gl_VertexID) * 1.6;
    vLook = aLook;
    vKind = int(aPlace.w);
    gl_Position = toClip(fromStage(aPlace.xy) + vLocal * 2.0 * aPlace.z);
}
