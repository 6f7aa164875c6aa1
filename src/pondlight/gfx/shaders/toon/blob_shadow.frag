#include "./trace.glsl"

void main() {
    Hit hit = trace();
    if (hit.gap > 0.0) discard;
    gl_FragDepth = depthOf(hit.place + 0.04 * hit.ray);
}
