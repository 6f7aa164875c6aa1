// One quad round a mouth or a hand, with room for its glow.
#include "tank/water.glsl"
layout(location = 0) in vec4 aPlace;  // stage x, y, radius in stage heights (negative mirrors), lean
layout(location = 1) in vec4 aState;  // openness, opacity, calm (0..1), unused
layout(location = 2) in vec4 aColor;
out vec2 vLocal, vPos;
flat out vec4 vState, vColor;

void main() {
    vLocal = quadCorner(gl_VertexID) * 2.2;
    vPos = fromStage(aPlace.xy) + rotation(aPlace.w) * (vLocal * 2.0 * vec2(aPlace.z, abs(aPlace.z)));
    vState = aState;
    vColor = aColor;
    gl_Position = toClip(vPos);
}
