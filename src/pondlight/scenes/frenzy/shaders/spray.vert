// Droplets, the flash of a punch, and a knockout's stars. Each path is a function of its age.
#include "./arena.glsl"
layout(location = 0) in vec4 aStart;  // place, velocity
layout(location = 1) in vec4 aLife;   // age, life span, radius, kind
layout(location = 2) in vec4 aColor;  // rgb, seed
out vec2 vLocal;
flat out vec4 vColor;
flat out vec3 vLook;  // kind, share of its life gone, a pixel in radii

void main() {
    float age = aLife.x, gone = age / aLife.y, radius = aLife.z, turn = aColor.w * TAU;
    vec2 p = aStart.xy, corner = quadCorner(gl_VertexID), shape = vec2(1.0);
    float light = 1.0;
    if (aLife.w < 0.5) {
        vec2 velocity = aStart.zw + vec2(0.0, 14.0 * age);
        p += 0.5 * (aStart.zw + velocity) * age;
        turn = atan(velocity.y, velocity.x);
        shape.x += 0.22 * length(velocity);
        light = fall(SURFACE, SURFACE + 0.15, p.y) * fall(0.8, 1.0, gone);
    } else if (aLife.w < 1.5) {
        radius *= 0.55 + 0.45 * sqrt(gone);
        light = fall(0.5, 1.0, gone);
    } else {
        p += aStart.zw * (1.0 - exp(-4.0 * age)) / 4.0 + vec2(0.0, 0.6 * age * age);
        turn += 5.0 * age;
        radius *= fall(0.5, 1.0, gone) + 0.01;
    }
    vLocal = corner * 1.2;
    vColor = vec4(aColor.rgb, light);
    vLook = vec3(aLife.w, gone, uPixel / radius);
    gl_Position = arenaToClip(p + rotation(turn) * (vLocal * shape) * radius);
}
