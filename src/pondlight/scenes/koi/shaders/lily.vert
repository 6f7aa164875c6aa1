// One petal of a water lily, curving up from the flower's heart.
#include "./pond.glsl"
layout(location = 0) in vec4 aPlace;  // x, z, length, rise
layout(location = 1) in vec4 aTurn;
uniform int uSegments;
out vec2 vPetal;
flat out vec2 vLook;  // clarity, rise

void main() {
    vPetal = stripCoord(gl_VertexID, uSegments);
    float rise = aPlace.w * (0.55 + 0.45 * vPetal.x) + 0.05 * sin(cycle(20.0) + aPlace.x);
    vec2 ground = rotation(aTurn.x) * vec2(0.06 + vPetal.x * cos(rise), vPetal.y * 0.25) * aPlace.z;
    vec3 p = vec3(aPlace.x + ground.x, 0.04 + vPetal.x * sin(rise) * aPlace.z, aPlace.y + ground.y);
    vLook = vec2(clarity(vec3(aPlace.x, 0.0, aPlace.y)), aPlace.w);
    gl_Position = uCamera * vec4(p, 1.0);
}
