// A life bar over each fish.
#include "tank/water.glsl"
layout(location = 0) in vec4 aPlace;  // stage x, y, half width in stage heights, health (0..1)
layout(location = 1) in vec4 aLook;   // rgb, flash
out vec2 vLocal;  // in half heights of the bar
flat out vec4 vLook;
flat out vec2 vBar;  // half width, health

void main() {
    float thickness = 0.003 + 0.11 * aPlace.z;
    vBar = vec2(aPlace.z / thickness, aPlace.w);
    vLocal = quadCorner(gl_VertexID) * vec2(vBar.x + 0.5, 1.5);
    vLook = aLook;
    gl_Position = toClip(fromStage(aPlace.xy) + vLocal * 2.0 * thickness * (1.0 + 0.35 * aLook.w));
}
