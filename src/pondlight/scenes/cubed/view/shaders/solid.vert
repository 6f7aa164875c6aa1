// A toon block that knows its own faces, so that each can be painted apart.
#include "toon/block.glsl"
layout(location = 5) in vec4 aWet;    // how far paint has spread on its four sides
layout(location = 6) in vec4 aTouch;  // where it was last touched; and the spread on its lid
out vec3 vLocal, vFacing;
flat out vec4 vWet, vTouch, vSize;    // half extents, and whether it is a floor

void main() {
    placeBlock();
    mat3 axes = mat3(normalize(aX.xyz), normalize(aY.xyz), normalize(aZ.xyz));
    vLocal = (vPlace - aCentre.xyz) * axes;
    vFacing = vNormal * axes;
    vWet = aWet;
    vTouch = aTouch;
    vSize = vec4(vec3(length(aX.xyz), length(aY.xyz), length(aZ.xyz)) + aCentre.w, aY.w);
}
