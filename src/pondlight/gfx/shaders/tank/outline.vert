// One edge of a silhouette, rounded off: a curve from the middle of one side to the middle of the next.
#include "tank/water.glsl"
layout(location = 0) in vec4 aFirst;  // the corner before, and the corner to round
layout(location = 1) in vec4 aLast;   // the corner after
uniform int uSegments;
out vec3 vEdge;  // tank x and y, and -1..1 across the line

void main() {
    vec2 at = stripCoord(gl_VertexID, uSegments), corner = fromStage(aFirst.zw);
    vec2 from = 0.5 * (fromStage(aFirst.xy) + corner), to = 0.5 * (corner + fromStage(aLast.xy));
    vec2 early = mix(from, corner, at.x), late = mix(corner, to, at.x);
    vec2 along = normalize(late - early + 1e-7);
    vec2 p = mix(early, late, at.x) + vec2(-along.y, along.x) * at.y * 0.045;
    vEdge = vec3(p, at.y);
    gl_Position = toClip(p);
}
