// A sardine is a mirror: dark until its flank catches the sun. Its row starts as in tank/fish.vert.
#include "tank/water.glsl"
layout(location = 0) in vec4 aPlace;
layout(location = 1) in vec4 aPose;
layout(location = 2) in vec4 aMotion;
uniform int uPixels;
out vec2 vFish;  // from the nose (0) to the tail (1), and up in half heights
flat out vec4 vBack, vFlank;  // rgb; then a pixel in half heights, and the tail's swing

void main() {
    vec2 middle = fromStage(aPlace.xy), corner = quadCorner(gl_VertexID);
    float yaw = aPose.x, pitch = aPose.y, depth = aPlace.w;
    vec2 way = vec2(cos(yaw) * cos(pitch), -sin(pitch) + 0.16 * sin(yaw));
    float shown = length(way) + 1e-4, half_ = 0.18 * aPlace.z, pixel = 2.0 / (float(uPixels) * half_);
    way /= shown;
    vec2 up = vec2(-way.y, way.x) * (way.x < 0.0 ? -1.0 : 1.0);
    vFish = vec2(0.5 - 0.5 * corner.x, corner.y * (1.15 + 0.5 * pixel));
    gl_Position = toClip(middle + way * corner.x * aPlace.z * mix(0.42, 1.0, shown) + up * vFish.y * half_);

    // Neighbours roll together, so a flash crosses the school as a wave.
    float wave = sin(middle.x * 5.0 + middle.y * 7.0 - cycle(70.0) + 1.8 * sin(middle.y * 4.0 - middle.x * 3.0 + cycle(31.0)));
    float facing = cos(yaw) < 0.0 ? -1.0 : 1.0;
    vec2 tilt = vec2(sin(yaw) * facing + 0.3 + 0.14 * sin(aMotion.x), 0.3 * wave + 0.25 * middle.y + 2.2 * abs(aPose.z) - 0.5);
    // Any brighter, and a startled ball flickers enough to fail scripts/flash_check.py.
    float flash = max(0.7 * exp2(-dot(tilt * tilt, vec2(5.0, 14.0))), 0.3 * aPose.w) * (1.0 - 1.7 * depth);
    vec3 water = waterColor(middle);
    float sheen = sat(0.42 + 0.4 * middle.y + 0.14 * wave - 1.5 * depth) * shown;
    vec3 back = mix(0.6 * uAbyss + water * vec3(0.12, 0.2, 0.32), water, 0.9 * depth);
    vec3 flank = mix(back, 0.7 * water + 0.5 * uShallow, sheen) + flash * mix(0.55 * uShallow + 0.6 * uTint, vec3(0.35, 0.6, 0.8), uSky.y);
    // At night it lights the plankton that it brushes.
    vec3 glow = GLOW * (uSky.y * (0.16 + (0.3 + aMotion.y) * sq(0.5 + 0.5 * wave) + 0.4 * aPose.w) + 0.4 * stirred(flowAt(middle))) * (1.0 - 1.6 * depth);
    vBack = vec4(back + 0.4 * flash * uShallow + 0.35 * glow, pixel);
    vFlank = vec4(flank + glow, sin(aMotion.x) * (0.25 + 0.7 * aMotion.y));
}
