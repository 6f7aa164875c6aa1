// Lights a rod and gives it a skin. aquarium/corals.py fixes SKIN, and the pupils' page does not.
in vec2 vPos;
flat in vec4 vEnds, vShape, vPaint;
flat in float vSeed;
out vec4 oColor;

#ifndef SKIN
#define SKIN int(vShape.w + 0.5)
#endif

// Waves of one length from all sides add up to a labyrinth.
float maze(vec2 p) {
    float total = 0.0;
    for (int i = 0; i < 14; i++) {
        float way = float(i) * TAU / 28.0;
        total += sin(dot(p, vec2(cos(way), sin(way))) + 60.0 * fract(vSeed * float(i * i + 7) * 3.7));
    }
    return total / 2.6;
}

void main() {
    int skin = SKIN;
    vec2 axis = vEnds.zw - vEnds.xy;
    float t = sat(dot(vPos - vEnds.xy, axis) / (dot(axis, axis) + 1e-8));
    vec2 q = (vPos - vEnds.xy - axis * t) / (mix(vShape.x, vShape.y, t) * vec2(1.0, vShape.z));
    float coarse = noise(vPos * 7.0 + vSeed * 20.0), fine = noise(rotation(0.6) * vPos * 42.0);
    float turn = atan(q.y, q.x + 1e-6);
    if (skin == 3) q *= 1.0 + 0.05 * sin(turn * 9.0 + vSeed * 40.0) + 0.03 * sin(turn * 23.0);
    if (skin == 5) q *= 0.82 + 0.3 * coarse + 0.1 * noise(vPos * 19.0);
    float r = length(q), cover = sat((1.0 - r) / fwidth(r) + 0.5);
    vec3 normal = vec3(q, sqrt(max(1.0 - r * r, 0.0)));
    float light = 0.36 + 0.68 * sat(0.15 + dot(normal, vec3(-0.3, 0.68, 0.6))), tip = mix(vPaint.z, vPaint.w, t);

    if (skin == 1) {         // polyps
        light *= 0.86 + 0.28 * fine;
        tip += 0.25 * smoothstep(0.65, 0.85, fine);
    } else if (skin == 2) {  // a brain coral's ridges
        float ridge = smoothstep(0.1, 0.9, abs(maze(q * 26.0 * vShape.x / (0.6 + 0.6 * normal.z))));
        light *= 0.6 + 0.5 * ridge;
        tip = 0.85 * ridge;
    } else if (skin == 3) {  // a plate, ribbed from its middle
        light = (0.5 + 0.45 * r - 0.2 * q.y) * (0.9 + 0.07 * sin(turn * 44.0) + 0.06 * sin(r * 24.0) + 0.14 * fine);
        tip = smoothstep(0.72, 1.0, r);
    } else if (skin == 4) {  // the mouth of a tube
        light = mix(0.14 + 0.2 * sat(q.y), 1.05, smoothstep(0.55, 0.78, r));
        tip = smoothstep(0.5, 0.8, r);
    } else if (skin == 5) {  // pitted stone, crusted in patches
        light *= (0.8 + 0.3 * fine) * (0.65 + 0.35 * smoothstep(0.15, 0.4, noise(vPos * 23.0 + 5.0)));
        tip = smoothstep(0.52, 0.75, noise(vPos * 4.5 + 9.0) * 0.8 + 0.2 * fine + 0.1 * q.y);
    } else if (skin == 6) {  // wood, with moss on top
        vec2 way = normalize(axis);
        float across = way.x * q.y - way.y * q.x;
        light = 0.4 + 0.6 * sat(0.1 + 0.6 * across * (0.68 * way.x + 0.3 * way.y) + 0.6 * sqrt(max(1.0 - across * across, 0.0)));
        light *= 0.7 + 0.5 * noise(vec2(across * 4.0 + 8.0, dot(vPos, vec2(3.0, 4.0))));
        tip = smoothstep(0.62, 0.85, 0.7 * noise(vPos * 6.0) + 0.35 * across * way.x + 0.35 * fine);
    } else if (skin == 7) {  // a soft shadow
        cover = 0.65 * bump(r);
    }
    oColor = vec4(sat(0.85 * light * mix(vPaint.x, vPaint.y, t)), sat(tip), 0.0, 1.0) * cover;
}
