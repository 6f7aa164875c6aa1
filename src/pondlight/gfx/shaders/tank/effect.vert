// Short-lived bubbles, ripples and sparks. Each one's path is a function of its age.
#include "tank/water.glsl"
layout(location = 0) in vec4 aStart;  // stage x, y, and velocity in stage heights a second
layout(location = 1) in vec4 aLife;   // age, life span, radius in stage heights, kind
layout(location = 2) in vec4 aColor;  // rgb, seed
out vec2 vLocal;
flat out vec4 vColor;  // rgb, brightness
flat out vec2 vLook;   // kind, share of its life gone

void main() {
    float age = aLife.x, gone = age / aLife.y, radius = 2.0 * aLife.z, seed = aColor.w * TAU;
    vec2 p = fromStage(aStart.xy) + vec2(2.0, -2.0) * aStart.zw * (1.0 - exp(-3.0 * age)) / 3.0;
    float light = smoothstep(0.0, 0.06, age) * fall(0.6, 1.0, gone);
    if (aLife.w < 0.5) {
        p += vec2(0.012 * sin(age * 7.0 + seed) * min(age, 1.0), (0.16 + 9.0 * radius) * age * age / (0.4 + age));
        light *= fall(0.8, 0.92, p.y);
    } else if (aLife.w < 1.5) {
        radius *= 1.0 - 0.85 * sq(1.0 - gone) * (1.0 - gone);
        light = smoothstep(0.0, 0.1, gone) * sq(1.0 - gone);
    } else {
        p += 0.025 * age * vec2(cos(seed + 2.0 * age), sin(seed + 2.0 * age));
        light *= (1.0 - gone) * (1.0 + 0.3 * sin(age * 18.0 + seed));
    }
    vLocal = quadCorner(gl_VertexID) * 1.15;
    vColor = vec4(aColor.rgb, light);
    vLook = vec2(aLife.w, gone);
    gl_Position = toClip(p + vLocal * radius);
}
