// A speck of plankton, which wanders round its own place.
#include "tank/water.glsl"
layout(location = 0) in vec4 aMote;  // stage x, y, brightness, seed
out vec2 vLocal;
flat out float vBrightness;

void main() {
    float seed = aMote.w * TAU;
    vec2 wander = 0.03 * vec2(sin(cycle(17.0) + seed * 5.0), cos(cycle(23.0) + seed * 9.0));
    vLocal = quadCorner(gl_VertexID);
    vBrightness = aMote.z * (0.8 + 0.2 * sin(cycle(90.0) + seed * 13.0));
    gl_Position = toClip(fromStage(aMote.xy) + wander + vLocal * (0.004 + 0.005 * aMote.w));
}
