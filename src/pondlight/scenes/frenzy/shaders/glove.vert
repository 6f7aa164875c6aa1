#include "./arena.glsl"
layout(location = 0) in vec4 aPlace;  // place, lean, radius
layout(location = 1) in vec4 aColor;  // rgb, seat
layout(location = 2) in vec4 aState;  // speed and strength from 0 to 1, 1 or -1 for the thumb's side, opacity
out vec2 vLocal;                      // in radii, y towards the knuckles
flat out vec4 vColor, vState;
flat out float vPixel;

void main() {
    vec2 corner = quadCorner(gl_VertexID);
    vLocal = vec2(corner.x * 1.8, corner.y > 0.0 ? 1.8 : -2.2 - 4.0 * aState.x);
    vColor = aColor;
    vState = aState;
    vPixel = uPixel / aPlace.w;
    vec2 stretched = vLocal * vec2(aState.z * (1.0 - 0.1 * aState.x), -1.0 - 0.12 * aState.x);
    gl_Position = arenaToClip(aPlace.xy + rotation(aPlace.z) * stretched * aPlace.w);
}
