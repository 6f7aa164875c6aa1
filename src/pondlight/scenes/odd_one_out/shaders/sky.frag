// The painted backcloth: a sunburst, clouds and hills.
uniform vec2 uHalf;      // of the screen, in the set's units
uniform float uHorizon;  // above the screen's middle
in vec2 vUv;
out vec4 oColor;

float cloud(vec2 p) {
    float puffs = min(length(p - vec2(-0.25, 0.15)) - 0.42, length(p - vec2(0.3, 0.08)) - 0.32);
    return max(min(puffs, length(vec2(max(abs(p.x) - 0.6, 0.0), p.y + 0.05)) - 0.22), -p.y - 0.27);
}

void main() {
    vec2 p = (vUv * 2.0 - 1.0) * uHalf - vec2(0.0, uHorizon);
    float sharp = 1.0 / fwidth(p.y);
    vec3 color = mix(vec3(0.86, 0.95, 0.88), vec3(0.36, 0.73, 0.85), sat(p.y * 0.24 + 0.006 * p.x * p.x));
    float rays = abs(fract(p.x / (abs(p.x) + abs(p.y + 1.5) + 0.1) * 6.0 + ramp(8.0)) - 0.5);
    color = mix(color, vec3(1.0, 0.98, 0.86), 0.16 * smoothstep(0.23, 0.27, rays));

    float band = floor(p.y / 3.0);
    vec2 cell = vec2(mod(p.x + 5.2 * ramp(3.0) + 2.3 * band, 5.2) - 2.6, mod(p.y, 3.0) - 2.2);
    vec3 white = mix(vec3(0.94, 0.86, 0.93), vec3(1.0, 0.99, 0.96), sat(cell.y * 3.0 + 0.8));
    color = mix(color, white, 0.9 * sat(-cloud(cell) * sharp) * step(0.0, band));

    vec2 wave = abs(fract(p.x * vec2(0.13, 0.19) + vec2(0.2, 0.55)) * 2.0 - 1.0);
    vec2 below = smoothstep(0.0, 1.0, wave) * vec2(0.8, 0.5) + vec2(0.5, 0.3) - p.y;
    color = mix(color, vec3(0.60, 0.80, 0.86), 0.8 * sat(below.x * sharp));
    color = mix(color, vec3(0.62, 0.86, 0.74), sat(below.y * sharp));
    oColor = vec4(color, 1.0);
}
