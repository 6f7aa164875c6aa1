// One quad per stone, standing on the sand.
#include "tank/water.glsl"
layout(location = 0) in vec4 aPlace;  // foot x, foot y, half width, height
layout(location = 1) in vec4 aLook;   // seed, lean, moss, depth
out vec2 vLocal, vPos;
out vec4 vWater;  // colour, daylight
flat out vec4 vLook;

void main() {
    vec2 corner = quadCorner(gl_VertexID);
    vLocal = vec2(corner.x * 1.35, corner.y < 0.0 ? -0.30 : 1.3);
    vPos = aPlace.xy + vec2(vLocal.x + aLook.y * vLocal.y, vLocal.y) * aPlace.zw;
    vWater = vec4(waterColor(vPos), daylight(vPos));
    vLook = aLook;
    gl_Position = toClip(vPos + parallax(aPlace.y));
}
