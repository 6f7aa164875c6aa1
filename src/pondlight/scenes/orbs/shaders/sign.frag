// Orbs, goals and the other round things. The kinds are sketch.Sign.
#include "./marks.glsl"
in vec2 vAt;
flat in vec4 vKind;
flat in vec4 vLight;
out vec4 oColor;

const int GLOW = 0, ORB = 1, RING = 2, MIST = 3, HEXAGON = 4, CLOCK = 5, SWIRL = 6, SUN = 7,
          PRISM = 8, KNOB = 9, RIPPLE = 10;

void main() {
    int kind = int(vKind.x);
    float r = length(vAt), pixel = 1.2 * length(dFdy(vAt)), angle = atan(vAt.x, vAt.y + 1e-6);
    float full = vKind.z, aura = sq(sat((vKind.w - r) / max(vKind.w - 0.6, 1.0)));
    float ball = cover(r - 1.0, pixel), mark = markDistance(vAt / 0.42, vKind.y) * 0.42;
    float light = 0.0, white = 0.0, solid = 0.0;  // its own colour, white light, and cover
    if (kind == GLOW) {
        light = bump(r);
    } else if (kind == ORB) {
        float z = sqrt(sat(1.0 - r * r)), stamp = cover(mark - 0.06, pixel);
        solid = ball;
        light = mix(0.62 * aura * aura, 0.74 + 0.3 * z + 0.14 * vAt.y, ball) * (1.0 - 0.7 * stamp);
        white = ball * (0.45 * pow(1.0 - z, 3.0) + 0.5 * bump(length(vAt - vec2(-0.3, 0.45)) / 0.5));
        white *= 1.0 - stamp;
    } else if (kind == RING) {
        float beads = stroke(r - 0.8, 0.022, pixel) * sat(3.0 * sin(12.0 * angle - cycle(70.0)));
        float heart = cover(r - 0.62 * full, pixel) * full;
        float rays = full * aura * (0.75 + 0.25 * sin(10.0 * angle + cycle(30.0)));
        light = stroke(r - 1.0, 0.05, pixel) + 0.4 * halo(r - 1.0, 0.9) + 0.6 * beads * (1.0 - full);
        light += 0.9 * stroke(mark, 0.035, pixel) + 0.08 * ball + 0.55 * rays + 0.6 * heart;
        white = 0.3 * stroke(r - 1.0, 0.02, pixel) + 0.5 * heart * bump(r / 0.75);
        solid = 0.3 * ball;
    } else if (kind == MIST) {
        float curl = sin(3.0 * angle + 4.0 * r - cycle(30.0)) + sin(5.0 * angle - 3.0 * r + cycle(21.0));
        light = 1.0 * bump(r / (1.62 + 0.09 * curl)) * (1.0 + 0.12 * curl * r);
        light *= 1.0 - 0.75 * cover(mark, pixel);
        solid = 0.4 * bump(r / 1.4);
    } else if (kind == HEXAGON || kind == CLOCK) {
        vec2 a = abs(vAt);
        float hexagon = max(a.x, 0.5 * a.x + 0.866 * a.y) - 0.9;
        float share = kind == CLOCK ? step(fract(angle / TAU), full - 1e-4) : full;
        float face = cover(hexagon + 0.2, pixel);
        light = stroke(hexagon, 0.05, pixel) + (0.3 + 0.3 * sign(full)) * halo(hexagon, 0.8);
        light += face * (0.12 + 0.75 * share) + stroke(mark, 0.04, pixel) * (1.0 - 1.6 * share);
        if (kind == CLOCK && vKind.y < 0.5) {  // an hourglass
            float glass = max(0.8 * a.x - 0.6 * a.y - 0.03, a.y - 0.4);
            light += cover(glass, pixel) * (0.8 - 1.4 * share);
        } else if (vKind.y < 0.5) {
            light += cover(r - 0.2, pixel) * 0.8;
        }
        solid = 0.5 * cover(hexagon, pixel);
    } else if (kind == SWIRL) {
        float arms = sq(0.5 + 0.5 * sin(3.0 * angle + 8.0 * r + cycle(100.0)));
        light = ball * r * (0.15 + 0.7 * arms) + stroke(r - 1.0, 0.035, pixel) + 0.4 * halo(r - 1.0, 0.8);
        solid = 0.92 * ball;
    } else if (kind == SUN) {
        light = (1.0 - ball) * (0.8 * aura * aura + 0.6 * halo(r - 1.0, 0.7)) + 0.5 * ball * pow(r, 5.0);
        white = 0.6 * stroke(r - 1.0, 0.05, pixel);
        solid = ball;
    } else if (kind == PRISM) {
        float gem = (abs(vAt.x) * 1.25 + abs(vAt.y) - 1.15) * 0.62, inside = cover(gem, pixel);
        vec2 ridge = vec2(vAt.x, vAt.y + 0.25 - 0.27 * abs(vAt.x));
        light = inside * (0.32 + 0.13 * sign(ridge.x) + 0.12 * sign(ridge.y)) + 0.3 * halo(gem, 0.4);
        white = 0.8 * stroke(gem, 0.03, pixel) + 0.4 * inside * stroke(min(abs(ridge.x), abs(ridge.y)), 0.015, pixel);
        solid = 0.6 * inside;
    } else if (kind == KNOB) {
        light = stroke(r - 0.9, 0.16, pixel) + cover(r - 0.36, pixel) + 0.25 * aura * aura;
        solid = 0.7 * ball;
    } else if (kind == RIPPLE) {
        light = stroke(r - 1.0, 0.025, pixel) + 0.35 * halo(r - 1.0, 0.5);
    } else {  // a flame: round at its foot, and swaying at its tip
        float up = (vAt.y * 0.5 + 0.5) * (1.1 + 0.1 * sin(full * 1.7 + cycle(83.0)));
        float x = vAt.x - 0.2 * up * up * sin(full + 3.0 * up - cycle(120.0));
        float width = 1.45 * sqrt(sat(up)) * sat(1.0 - up) * (1.0 - 0.25 * up) + 1e-4;
        float body = sat((width - abs(x)) / 0.14), core = bump(x / (0.7 * width)) * bump((up - 0.25) / 0.4);
        oColor = vec4(vLight.rgb * (body * (0.72 - 0.4 * up) + 0.1 * bump(r)) + vec3(0.3, 0.4, 0.2) * core, 0.55 * body);
        oColor *= vLight.a;
        return;
    }
    oColor = vec4(vLight.rgb * max(light, 0.0) + white, solid) * vLight.a;
}
