#include "./lens.glsl"
layout(location = 0) in vec4 aPlace;  // and its radius
out vec2 vAt;

void main() {
    vAt = 1.2 * quadCorner(gl_VertexID);
    gl_Position = project(aPlace.xyz + facingFrom(aPlace.xyz) * vec3(vAt * aPlace.w, 0.0));
}
