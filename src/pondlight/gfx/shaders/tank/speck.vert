// Bubbles and motes. Their motion is a pure function of the looping phase.
#include "tank/water.glsl"
layout(location = 0) in vec4 aPlace;  // x, start (0..1), radius, seed
layout(location = 1) in vec4 aLook;   // bubble (0 or 1), whole trips per loop, brightness, unused
out vec2 vLocal;
flat out vec2 vLook;  // bubble, brightness

void main() {
    float rise = fract(aPlace.y + ramp(aLook.y)), seed = aPlace.w * TAU;
    float bubble = aLook.x;
    vec2 p = vec2(aPlace.x, mix(mix(-1.0, -0.62, bubble), 0.95, rise));
    p.x += mix(0.07 * sin(cycle(7.0) + seed),
               rise * (0.05 * sin(seed * 7.0) + 0.04 * sin(rise * 7.0)) + 0.008 * sin(cycle(190.0) + seed), bubble);
    float light = mix(0.25 + daylight(p) + shafts(p), 1.0, bubble);
    vLook = vec2(bubble, aLook.z * light * smoothstep(0.0, 0.08, rise) * fall(0.9, 1.0, rise));
    vLocal = quadCorner(gl_VertexID) * 1.2;
    gl_Position = toClip(p + vLocal * aPlace.z * mix(1.0, 0.55 + 0.6 * rise, bubble));
}
