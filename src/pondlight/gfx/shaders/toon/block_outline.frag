#include "./light.glsl"
flat in vec4 vColor;
out vec4 oColor;

void main() { oColor = vec4(inked(vColor.rgb), 1.0); }
