// The face of a wall, mirror, gate or door. The kinds are draw_list.Pane.
#include "./marks.glsl"
in vec2 vAt;
flat in vec4 vShape;
flat in vec4 vLight;
out vec4 oColor;

const int GLASS = 0, SILVER = 1, VEIL = 2;

// Where a point lies within repeats of about `pitch` that fit the pane's length exactly.
float repeated(float pitch) {
    float count = max(floor(2.0 * vShape.x / pitch), 1.0);
    return (fract((vAt.x * 0.5 + 0.5) * count) - 0.5) * 2.0 * vShape.x / count;
}

void main() {
    int kind = int(vShape.z);
    vec2 at = vAt * vShape.xy;
    float pixel = length(fwidth(at)) * 0.8, up = vAt.y * 0.5 + 0.5, light, solid;
    vec3 color = vLight.rgb;
    if (kind == GLASS) {
        float sheen = bump((fract(0.45 * (at.x + 0.7 * at.y) + 0.3) - 0.5) * 4.0);
        light = 0.17 + 0.2 * up * up + 0.07 * sheen;
        solid = 0.45;
    } else if (kind == SILVER) {
        float sheen = sin(7.0 * (at.x + 0.8 * at.y) + cycle(24.0));
        light = 0.46 + 0.2 * up + 0.16 * smoothstep(0.3, 0.9, sheen);
        color *= mix(vec3(0.72, 0.8, 1.0), vec3(1.0), up);
        solid = 0.8;
    } else if (kind == VEIL) {
        float mark = markDistance(vec2(repeated(0.5), at.y) / 0.14, vShape.w) * 0.14;
        light = 0.17 + 0.05 * sin(26.0 * at.x + 2.0 * sin(4.0 * at.y + cycle(60.0)));
        light += 0.75 * stroke(mark, 0.012, pixel);
        solid = 0.2;
    } else {  // bars
        light = 0.16 + 0.7 * stroke(repeated(0.15), 0.016, pixel);
        solid = 0.35;
    }
    oColor = vec4(color * light, solid) * vLight.a;
}
