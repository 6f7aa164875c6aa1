// The koi: a short strip at the head of its trail, rolled so that its back faces the eye.
#include "./pond.glsl"
#include "./swimmer.glsl"
uniform int uSegments;
out vec2 vFish;         // x from nose (0) to tail tip (1), y sideways in the same unit
flat out vec4 vColor;   // rgb, shine
flat out vec2 vLook;    // a pixel's width, seed

void main() {
    vec2 at = stripCoord(gl_VertexID, uSegments);
    vFish = vec2(at.x * 1.2 - 0.1, at.y * 0.27);
    vec3 toEye = safeUnit(uEye - aPlace.xyz), heading = safeUnit(aSwim.xyz);
    heading = safeUnit(heading - 0.8 * toEye * dot(heading, toEye));  // never quite end on
    vec3 side = safeUnit(cross(toEye, heading));

    float pixel = uPixel * distance(uEye, aPlace.xyz), size = max(aColor.w, 5.0 * pixel);
    float sway = 0.085 * (0.15 + at.x * at.x) * sin(aSwim.w - at.x * 5.0);
    float bend = 0.5 * size * aLife.z * sq(at.x - 0.4) * toEye.y;
    vec3 p = aPlace.xyz + size * (heading * (0.6 - vFish.x)
        + side * (vFish.y * 0.85 + sway + bend));
    float shine = shineAt(aPlace.xyz) * (1.0 + 1.5 * aLife.w) * sq(aColor.w / size);
    vColor = vec4(ownColor(), shine * sqrt(uThinning));
    vLook = vec2(pixel / size, aLife.y * 90.0);
    gl_Position = uCamera * vec4(p, 1.0);
}
