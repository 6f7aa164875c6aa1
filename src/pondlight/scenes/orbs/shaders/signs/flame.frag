// Round at its foot, and swaying at its tip.
in vec2 vAt;
flat in float vBeat;
flat in vec4 vLight;
out vec4 oColor;

void main() {
    float up = (vAt.y * 0.5 + 0.5) * (1.1 + 0.1 * sin(1.7 * vBeat + cycle(83.0)));
    float x = vAt.x - 0.2 * up * up * sin(vBeat + 3.0 * up - cycle(120.0));
    float width = 1.45 * sqrt(sat(up)) * sat(1.0 - up) * (1.0 - 0.25 * up) + 1e-4;
    float body = sat((width - abs(x)) / 0.14);
    float core = bump(x / (0.7 * width)) * bump((up - 0.25) / 0.4);
    vec3 fire = vLight.rgb * (body * (0.72 - 0.4 * up) + 0.1 * bump(length(vAt)));
    oColor = vec4(fire + vec3(0.3, 0.4, 0.2) * core, 0.55 * body) * vLight.a;
}
