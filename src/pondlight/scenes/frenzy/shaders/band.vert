// A band across the whole screen.
#include "./arena.glsl"
uniform vec2 uSpan;  // top and bottom
out vec2 vAt, vUv;

void main() {
    vec2 corner = quadCorner(gl_VertexID);
    vAt = vec2(MIDDLE.x + corner.x * halfView().x, corner.y < 0.0 ? uSpan.x : uSpan.y);
    gl_Position = arenaToClip(vAt);
    vUv = gl_Position.xy * 0.5 + 0.5;
}
