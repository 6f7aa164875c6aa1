// Something round that faces the eye. Its radius is 1, and its glow reaches further.
#include "./../lens.glsl"
layout(location = 0) in vec4 aPlace;  // and its radius
layout(location = 1) in vec4 aLight;
layout(location = 2) in vec4 aState;  // its mark, how full it is, and how far its glow reaches
out vec2 vAt;
flat out vec4 vState;
flat out vec4 vLight;

void main() {
    vAt = aState.z * quadCorner(gl_VertexID);
    vState = aState;
    vLight = aLight;
    gl_Position = project(aPlace.xyz + facingFrom(aPlace.xyz) * vec3(vAt * aPlace.w, 0.0));
}
