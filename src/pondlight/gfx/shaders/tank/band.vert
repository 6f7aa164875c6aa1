// A full-width horizontal band, for the surface and the sand.
#include "tank/water.glsl"
uniform vec2 uSpan;  // bottom and top in tank space
out vec2 vPos;
out float vLight;

void main() {
    vec2 at = stripCoord(gl_VertexID, 16);
    vPos = vec2((at.x * 2.0 - 1.0) * uAspect, at.y < 0.0 ? uSpan.x : uSpan.y);
    vLight = daylight(vPos);
    gl_Position = toClip(vPos);
}
