// A line of light, along which a shimmer runs.
#include "tank/water.glsl"
in vec3 vEdge;
out vec4 oColor;

void main() {
    float shimmer = 0.8 + 0.2 * sin(9.0 * (vEdge.x + vEdge.y) + cycle(120.0));
    oColor = vec4(SUNLIGHT, 0.5) * (0.24 * bump(vEdge.z) + 0.6 * bump(vEdge.z * 5.0)) * shimmer;
}
