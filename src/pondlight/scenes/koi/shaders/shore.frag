// The view all round, painted once. Red is the sky's light, green the moon's, and blue lit foliage.
#include "./pond.glsl"
in vec2 vUv;
out vec4 oColor;

const float PIXEL = TAU / 4096.0, MOON_HEIGHT = 0.092, MOON_RADIUS = 0.046;

// Noise that meets itself after one turn.
float ridge(float turns, float seed) {
    float x = vUv.x * NOISE_PERIOD;
    return 0.62 * noise(vec2(x * turns, seed)) + 0.26 * noise(vec2(x * turns * 3.0, seed + 3.0))
         + 0.08 * noise(vec2(x * turns * 8.0, seed + 6.0));
}

void main() {
    vec2 at = vec2(fract(vUv.x + 0.5) - 0.5, vUv.y / 16.0) * TAU;
    vec2 face = (at - vec2(MOON_BEARING, MOON_HEIGHT)) / MOON_RADIUS;
    float disc = sat((1.0 - length(face)) * MOON_RADIUS / PIXEL * 0.6 + 0.5);
    float seas = 0.62 * noise(face * 1.7 + 4.0) + 0.38 * noise(face * 4.3);
    float halo = 0.30 / (1.0 + 0.5 * dot(face, face)) * fall(0.25, 0.38, at.y);
    float moon = mix(halo, 0.92 - 0.3 * smoothstep(0.4, 0.8, seas), disc);
    moon += 0.6 * pow(hash(ivec2(gl_FragCoord.xy)), 900.0) * smoothstep(0.04, 0.2, at.y)
        * fall(0.3, 0.38, at.y) * (1.0 - disc);

    float sky = 0.66;
    for (int range = 0; range < 3; range++) {
        float far = float(2 - range);
        float top = (0.035 + 0.04 * far) * ridge(1.0 + step(far, 0.5), 1.0 + 9.0 * far)
            + 0.006 * far;
        float hill = sat((top - at.y) / PIXEL * 0.7 + 0.5);
        sky = mix(sky, 0.16 + 0.13 * far + 0.3 * fall(0.0, 1.0, at.y / top), hill);
        moon = mix(moon, halo * 0.25 * far, hill);
    }

    // Trees stand in groves along the water, lit from below. Each crown is clouds of leaves.
    float leaves = 0.0;
    for (int tree = -3; tree <= 3; tree++) {
        int cell = int(floor(vUv.x * 128.0)) + tree;
        float seed = hash(ivec2(cell & 127, 5));
        float x = (vUv.x * 128.0 - float(cell) - seed) * TAU / 128.0;
        float grove = smoothstep(0.3, 0.75, noise(vec2(float(cell & 127) * 0.25, 21.0)));
        float open = smoothstep(0.06, 0.25, abs(at.x - x - MOON_BEARING));
        float size = (0.016 + 0.05 * grove * open) * (0.6 + 0.6 * fract(seed * 19.0));
        vec2 crown = vec2(x / 1.15, at.y - size * 0.85) / vec2(size, size * 0.62);
        float clouds = noise(vUv * vec2(384.0, 52.0) + seed * 20.0);
        float grain = noise(vUv * vec2(2048.0, 128.0) + seed * 9.0);
        float cover = sat((0.45 + 0.6 * clouds + 0.35 * grain - length(crown)) * 7.0);
        float trunk = sat((size * 0.05
            - abs(x - 0.12 * size * sin(at.y / size * 4.0 + seed * 9.0))) / PIXEL + 0.5)
                * step(at.y, size * 0.8);
        float lit = (0.16 + 0.6 * clouds * (0.45 + 0.75 * grain)) * (0.9 - 0.3 * crown.y)
            * (0.55 + 0.6 * fract(seed * 7.0));
        leaves = mix(leaves * (1.0 - trunk), lit, cover);
        sky = mix(sky, 0.12, max(cover, trunk));
        moon *= 1.0 - max(cover, trunk);
    }
    oColor = vec4(sky + dither(gl_FragCoord.xy), moon + dither(gl_FragCoord.yx), leaves, 1.0);
}
