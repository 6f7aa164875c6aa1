// A hand of light, whose fingers curl into a fist. The wrist fades into the water.
#include "tank/water.glsl"
uniform sampler2D uCaustics;
in vec2 vLocal, vPos;
flat in vec4 vState, vColor;
out vec4 oColor;

float limb(vec2 p, vec2 from, vec2 to, float thick, float thin) {
    vec2 along = to - from;
    float t = sat(dot(p - from, along) / dot(along, along));
    return length(p - from - along * t) - mix(thick, thin, t);
}

float join(float a, float b, float web) { return min(a, b) - 0.25 * web * sq(max(1.0 - abs(a - b) / web, 0.0)); }

void main() {
    float open = vState.x;
    vec2 p = vLocal;
    p.x += 0.02 * sin(p.y * 3.0 + cycle(90.0));

    float palm = length(max(abs(p - vec2(0.0, -0.06)) - vec2(0.15, 0.12), 0.0)) - 0.36;
    palm = join(palm, limb(p, vec2(0.0, -0.3), vec2(0.0, -1.3), 0.3, 0.27), 0.2);
    float fingers = limb(p, vec2(0.3, -0.3), mix(vec2(0.52, 0.08), vec2(0.92, 0.22), open), 0.2, 0.115);
    for (int i = 0; i < 4; i++) {
        float across = float(i) / 1.5 - 1.0, angle = across * (0.05 + 0.25 * open);
        vec2 root = vec2(0.375 * across, 0.33 - 0.07 * sq(across - 0.3));
        float size = mix(0.17, 0.86 - 0.16 * sq(across - 0.25), open);
        fingers = min(fingers, limb(p, root, root + size * vec2(sin(angle), cos(angle)), 0.125, mix(0.125, 0.098, open)));
    }
    float edge = join(palm, fingers, 0.09);

    float cover = sat(0.5 - edge / fwidth(edge)), rim = exp2(16.0 * min(edge, 0.0));
    float shimmer = texture(uCaustics, vPos * 1.3).r;
    vec4 skin = vec4(mix(vColor.rgb, SUNLIGHT, 0.62 + 0.38 * rim), 0.8) * (0.48 + 0.5 * rim + 0.25 * shimmer);
    vec4 glow = vec4(mix(vColor.rgb, SUNLIGHT, 0.6), 0.3) * 0.3 * bump(max(edge, 0.0) / 0.55) * exp2(-4.0 * max(edge, 0.0));
    oColor = mix(glow, skin, cover) * smoothstep(-1.25, -0.45, p.y) * vState.y;
}
