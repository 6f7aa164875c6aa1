in vec2 vLocal;
flat in vec4 vLook;
flat in vec2 vBar;
out vec4 oColor;

void main() {
    float pixel = fwidth(vLocal.y);
    float edge = length(vec2(max(abs(vLocal.x) - vBar.x + 1.0, 0.0), vLocal.y)) - 1.0;
    float end = (vBar.x - 0.3) * (2.0 * vBar.y - 1.0);
    float filled = sat(0.5 - max(edge + 0.3, vLocal.x - end) / pixel);
    vec3 color = mix(vLook.rgb * (1.0 + 0.2 * vLocal.y), vec3(1.0), vLook.w);
    vec4 track = vec4(0.016, 0.11, 0.18, 0.8) * sat(0.5 - edge / pixel);
    oColor = mix(track, vec4(color, 1.0), filled);
}
