// A drawing as a strip of paper, with a wave that runs from its nose to its tail.
#include "./guest.glsl"
uniform int uSegments;
out vec2 vAtlas, vPos;
out vec4 vWater;  // colour, light falling here
flat out float vDepth;

const float LOOK_DOWN = 0.16;  // as for the other fish

void main() {
    vec2 at = stripCoord(gl_VertexID, uSegments);
    float x = at.x, y = 0.5 * uShape.x * at.y, phase = aPose.z - 5.0 * x;
    float wave = (0.06 + x * x) * sin(phase), sway = 0.17 * wave - 0.9 * aPose.w * sq(x - 0.3);
    vec3 point = vec3(0.5 - x + 1.6 * sway * sway * sign(x - 0.3), y - 0.028 * wave, sway);
    point.x += 0.1 * y * x * x * cos(phase);
    point.y *= 1.0 + 0.5 * sway * cos(aPose.x);  // the part that swings nearer looks larger
    point.xy = rotation(-aPose.y) * point.xy;
    point.xz = rotation(-aPose.x) * point.xz;
    vPos = fromStage(aPlace.xy) + vec2(point.x, point.y - LOOK_DOWN * point.z) * 2.0 * aPlace.z;
    vAtlas = inAtlas(vec2(1.0 - x, 0.5 * uShape.x - y));
    float light = 0.95 + 0.08 * daylight(vPos) + 0.14 * shafts(vPos) + 0.11 * x * cos(phase);
    vWater = vec4(waterColor(vPos), light);
    vDepth = aPlace.w;
    gl_Position = toClip(vPos);
}
