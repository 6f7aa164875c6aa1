#include "./light.glsl"
uniform vec3 uBack;
in vec3 vPlace, vNormal;
flat in vec4 vColor;
out vec4 oColor;

void main() {
    oColor = vec4(lit(vColor.rgb, vColor.a, vPlace, normalize(vNormal), uBack, 0.12), 1.0);
}
