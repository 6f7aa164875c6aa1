// A patch of shade just behind a figure, which keeps its outline clear of the trails.
#include "./pond.glsl"
layout(location = 0) in vec4 aFoot;
layout(location = 1) in vec4 aMood;  // presence first
out vec2 vLocal;
flat out float vShade;

void main() {
    vLocal = quadCorner(gl_VertexID);
    vec3 chest = aFoot.xyz + vec3(0.0, 1.15, 0.0);
    vec3 behind = chest + safeUnit(chest - uEye) * 0.6;
    vShade = aMood.x * uUp.y * clarity(chest);
    gl_Position = uCamera * vec4(behind + uRight * vLocal.x * 1.25 + uUp * vLocal.y * 1.4, 1.0);
}
