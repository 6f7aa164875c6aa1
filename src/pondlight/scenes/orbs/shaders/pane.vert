#include "./lens.glsl"
layout(location = 0) in vec4 aMiddle;  // and its kind
layout(location = 1) in vec4 aRun;     // and its mark
layout(location = 2) in vec4 aRise;
layout(location = 3) in vec4 aLight;
out vec2 vAt;
flat out vec4 vShape;  // half its size, its kind and its mark
flat out vec4 vLight;

void main() {
    vAt = quadCorner(gl_VertexID);
    vShape = vec4(length(aRun.xyz), length(aRise.xyz), aMiddle.w, aRun.w);
    vLight = aLight;
    gl_Position = project(aMiddle.xyz + aRun.xyz * vAt.x + aRise.xyz * vAt.y);
}
