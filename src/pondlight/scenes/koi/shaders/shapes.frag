// What falls in each season, painted once, side by side. Red is its colour, and green its white.
in vec2 vUv;
out vec4 oColor;

// The distance along, and from, the nearest of `count` spokes.
vec2 spoke(vec2 p, float count) {
    float angle = (fract(atan(p.x, p.y) * count / TAU + 0.5) - 0.5) * TAU / count;
    return length(p) * vec2(cos(angle), abs(sin(angle)));
}
float inside(float edge) { return sat(edge * 40.0 + 0.5); }

vec3 blossom(vec2 p) {
    vec2 s = spoke(p, 5.0);
    float petal = 0.33 * (1.0 - length((s - vec2(0.5, 0.0)) / vec2(0.42, 0.28)));
    float cover = inside(max(min(petal, 0.78 + s.y * 1.3 - s.x), 0.15 - s.x));
    return vec3(1.1 - 0.4 * s.x, 0.3 * s.x * s.x + bump(length(p) * 7.0), 1.0) * cover;
}

vec3 firefly(vec2 p) {
    float r = length(p);
    return vec3(0.35 * sq(bump(r * 1.05)) + bump(r * 3.2), bump(r * 6.0), 0.0);
}

vec3 maple(vec2 p) {
    p.y += 0.22;
    float angle = atan(abs(p.x), p.y), lobe = min(round(angle / 0.68), 3.0);
    vec2 s = length(p) * vec2(cos(angle - lobe * 0.68), abs(sin(angle - lobe * 0.68)));
    float along = s.x / (1.12 - 0.04 * lobe - 0.055 * lobe * lobe);
    float leaf = min(0.36 * s.x, 0.36 * (1.0 - along)) + 0.015 - s.y;
    float cover = inside(max(leaf, min(0.02 - abs(p.x), min(p.y + 0.62, -p.y))));
    return vec3(1.05 - 0.55 * along, 0.16 * fall(0.0, 0.035, s.y), 1.0) * cover;
}

vec3 snowflake(vec2 p) {
    vec2 s = spoke(p, 6.0);
    float root = s.x - 0.65 * s.y;
    float barb = min(0.034 - abs(fract(root * 4.2) - 0.5) / 4.2, 0.36 * (1.0 - root) - s.y);
    float cover = inside(min(max(0.04 - s.y, barb), 0.92 - s.x));
    return vec3(cover * 0.9 + 0.15 * bump(length(p)), 0.2 * cover, 0.3 * cover);
}

void main() {
    vec2 p = vec2(fract(vUv.x * 4.0), vUv.y) * 2.2 - 1.1;
    vec3 shape = vUv.x < 0.25 ? blossom(p) : vUv.x < 0.5 ? firefly(p) : vUv.x < 0.75 ? maple(p)
        : snowflake(p);
    oColor = vec4(shape.rg, 0.0, shape.b);
}
