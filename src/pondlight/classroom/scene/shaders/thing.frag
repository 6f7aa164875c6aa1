#include "tank/water.glsl"
in vec2 vLocal;
flat in vec2 vLook;
flat in int vKind;
out vec4 oColor;

float pixel;

vec4 paint(vec3 color, float distance) { return vec4(color, 1.0) * sat(0.5 - distance / pixel); }
vec4 over(vec4 top, vec4 under) { return top + under * (1.0 - top.a); }
float box(vec2 p, vec2 size, float corner) { return length(max(abs(p) - size + corner, 0.0)) - corner; }
// A cylinder's shading, and the streak of light down it. `across` runs from -1 to 1.
vec3 rounded(vec3 color, float across) {
    return color * (0.5 + 0.55 * bump(0.62 * (across + 0.25))) + 0.45 * bump((across + 0.42) * 5.0);
}

vec4 can(vec2 p) {
    float dent = bump((p.y - 0.1 + 0.3 * p.x) * 3.5);
    p.x *= 1.0 + 0.16 * dent * step(0.0, p.x);
    vec3 label = mix(vec3(0.88, 0.14, 0.13), vec3(1.0, 0.96, 0.9), fall(0.1, 0.13, abs(p.y + 0.12 * sin(p.x * 6.0))));
    label = mix(label, vec3(0.42, 0.24, 0.12), smoothstep(0.62, 0.8, noise(p * 5.0 + 3.0)));  // rust
    vec3 metal = rounded(vec3(0.80, 0.85, 0.88), p.x / 0.44);
    vec4 ends = paint(metal, box(p, vec2(0.41, 0.82), 0.07));
    vec4 tab = paint(metal, abs(length((p - vec2(0.1, 0.88)) * vec2(1.0, 1.3)) - 0.12) - 0.04);
    vec4 drum = paint(rounded(label, p.x / 0.48) * (1.0 - 0.3 * dent * sat(3.0 * p.x)), box(p, vec2(0.48, 0.71), 0.13));
    return over(drum, over(ends, tab));
}

vec4 bottle(vec2 p) {
    float width = mix(0.36, 0.13, smoothstep(0.15, 0.62, p.y));
    float edge = max(abs(p.x) - width, box(p, vec2(0.36, 1.08), 0.14));
    vec3 glass = rounded(mix(vec3(0.62, 0.36, 0.08), vec3(0.34, 0.17, 0.05), fall(0.0, 0.1, -edge)), p.x / width);
    vec3 paper = mix(vec3(0.98, 0.92, 0.74), vec3(0.2, 0.4, 0.7), fall(0.13, 0.15, length(p + vec2(0.0, 0.36))));
    vec4 label = paint(rounded(paper, p.x / 0.4), box(p + vec2(0.0, 0.36), vec2(0.37, 0.3 - 0.05 * noise(p * 9.0)), 0.02));
    vec4 cap = paint(rounded(vec3(0.95, 0.8, 0.3), p.x / 0.17), box(p - vec2(0.0, 1.06), vec2(0.17, 0.08), 0.04));
    return over(cap, over(label, paint(glass, edge) * 0.95));
}

vec4 bag(vec2 p) {
    p.x += 0.07 * sin(p.y * 3.5 + 3.0 * vLook.x);
    p.y += 0.04 * sin(p.x * 6.0 + 2.0 * vLook.x);
    float crease = noise(vec2(p.x * 6.0 + 1.5 * p.y * p.x, p.y * 1.6) + 11.0);
    float sack = box(p + vec2(0.0, 0.25), vec2(0.66 - 0.1 * p.y, 0.66), 0.2) + 0.05 * (crease - 0.5);
    float handles = abs(length((vec2(abs(p.x), p.y) - vec2(0.36, 0.55)) * vec2(1.0, 0.45)) - 0.18) - 0.06;
    float edge = min(sack, handles);
    vec3 plastic = mix(vec3(0.66, 0.74, 0.82), vec3(1.0), smoothstep(0.25, 0.7, crease));
    plastic *= mix(vec3(1.0), vec3(0.9, 0.35, 0.4), fall(0.05, 0.07, abs(abs(p.y + 0.3) - 0.13)) * step(sack, 0.0));
    return paint(plastic, edge) * (0.78 + 0.2 * fall(0.0, 0.08, -edge));
}

vec4 pellet(vec2 p) {
    float grain = noise(p * 3.5 + 7.0);
    vec3 crumb = mix(vec3(0.55, 0.24, 0.10), vec3(1.0, 0.74, 0.34), sat(0.45 + 0.4 * (p.y - 0.6 * p.x + grain)));
    return over(paint(crumb, length(p) - 0.76 + 0.08 * grain), vec4(SUNLIGHT, 0.35) * 0.6 * bump(length(p) / 1.4));
}

void main() {
    pixel = length(fwidth(vLocal)) * 0.7;
    oColor = vKind == 0 ? can(vLocal) : vKind == 1 ? bottle(vLocal) : vKind == 2 ? bag(vLocal) : pellet(vLocal);
    oColor *= sat(6.0 * vLook.x) * (1.0 - sq(vLook.y));
}
