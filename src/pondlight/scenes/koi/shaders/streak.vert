// The faint straight line that a koi leaves from where it left the pond to where it came back in.
#include "./pond.glsl"
layout(location = 0) in vec4 aFrom;
layout(location = 1) in vec4 aTo;
layout(location = 2) in vec4 aColor;  // rgb, when it began
uniform int uSegments;
uniform float uLasts;
out float vAcross;
out vec4 vColor;

void main() {
    vec2 at = stripCoord(gl_VertexID, uSegments);
    vec3 p = mix(aFrom.xyz, aTo.xyz, at.x), side = safeUnit(cross(aTo.xyz - aFrom.xyz, uEye - p));
    float age = since(aColor.w) / uLasts;
    float shine = sq(sat(1.0 - age)) * sat(age * 14.0 - at.x) * clarity(p)
        * sat(6.0 - 6.0 * abs(2.0 * at.x - 1.0));
    float width = max(0.001, 1.2 * uPixel) * distance(p, uEye);
    vColor = vec4(aColor.rgb * uGlow * shine * 0.06 * min(0.001 / uPixel, 1.0), 0.0);
    vAcross = at.y;
    gl_Position = uCamera * vec4(p + side * width * at.y, 1.0);
}
