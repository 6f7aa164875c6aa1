// Each koi drops a pool of its colour into a map of the floor: wider and fainter the higher it is.
#include "./pond.glsl"
#include "./swimmer.glsl"
uniform float uShare;
out vec2 vLocal;
flat out vec3 vColor;

void main() {
    float radius = 0.55 + 0.45 * min(aPlace.y, 2.0);
    vLocal = quadCorner(gl_VertexID);
    vColor = aColor.rgb * aPlace.w * uGlow * uShare * inPond(aPlace.xz) * 0.16 / sq(radius);
    gl_Position = vec4((aPlace.xz + vLocal * radius) / uPond.xz * 2.0, 0.0, 1.0);
}
