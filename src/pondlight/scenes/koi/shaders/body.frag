// A lantern in the shape of a koi: glowing from the back, with pearl patches and veil fins.
in vec2 vFish;
flat in vec4 vColor;
flat in vec2 vLook;
out vec4 oColor;

void main() {
    float x = vFish.x, y = abs(vFish.y), pixel = vLook.x * 1.2;
    float t = sat(x / 0.84), girth = 0.23 * sqrt(t) * (1.0 - t * (0.75 + 0.25 * t)) + 0.008;
    float body = sat((girth - y) / pixel + 0.5) * sat(x / pixel + 0.3) * fall(0.78, 0.9, x);

    vec2 pectoral = rotation(-0.85) * vec2(x - 0.31, y - 0.15) / vec2(0.14, 0.062);
    vec2 tail = rotation(-0.55) * vec2(x - 0.91, y - 0.075) / vec2(0.19, 0.068);
    float fins = sat(2.0 - 2.0 * min(dot(pectoral, pectoral), dot(tail, tail))) * (1.0 - body);

    vec2 spots = abs(fract(vec2(x * 2.7 + vFish.y * 1.5, x * 1.3 - vFish.y * 4.0)
        + vLook.y * vec2(1.0, 3.7)) - 0.5);
    float pearl = fall(0.26, 0.36, length(spots));
    vec3 skin = mix(vColor.rgb * 2.2, vColor.rgb * 1.6 + 1.1, pearl);
    skin *= (0.25 + 1.05 * bump(y / (girth + 0.03))) * (0.5 + 2.6 * bump((x - 0.25) * 2.0));
    vec2 aura = vec2(x - 0.28, y) / vec2(0.38, 0.27);
    vec3 halo = vColor.rgb * 0.3 * sq(sq(sat(1.0 - dot(aura, aura))));
    skin += (vColor.rgb + 0.5) * 5.0 * sq(bump(length(vec2(x - 0.17, y * 1.7)) * 5.5));
    vec3 veil = (vColor.rgb + 0.05) * 0.75 * fins * (1.25 - 2.6 * y);
    oColor = vec4((skin * body + veil + halo) * vColor.a, body * 0.8 * sat(vColor.a * 2.0));
}
