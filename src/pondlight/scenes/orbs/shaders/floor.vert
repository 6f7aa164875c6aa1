#include "./lens.glsl"
uniform vec4 uPlate;  // its middle and its half size
uniform float uLevel;
out vec2 vAt;

void main() {
    vAt = quadCorner(gl_VertexID) * (uPlate.zw + 0.3);
    gl_Position = project(vec3(uPlate.xy + vAt, uLevel));
}
