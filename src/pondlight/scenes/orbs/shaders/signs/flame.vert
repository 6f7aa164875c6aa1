// A flame stands upright, and turns to the eye.
#include "./../lens.glsl"
layout(location = 0) in vec4 aPlace;  // and half its height
layout(location = 1) in vec4 aLight;
out vec2 vAt;
flat out float vBeat;
flat out vec4 vLight;

const float HALF_WIDTH = 0.15;

void main() {
    vec3 side = normalize(cross(vec3(0.0, 1e-4, 1.0), uEye - aPlace.xyz));
    vAt = quadCorner(gl_VertexID);
    vBeat = dot(aPlace.xy, vec2(9.7, 12.3));
    vLight = aLight;
    gl_Position = project(aPlace.xyz + side * vAt.x * HALF_WIDTH + vec3(0.0, 0.0, vAt.y * aPlace.w));
}
