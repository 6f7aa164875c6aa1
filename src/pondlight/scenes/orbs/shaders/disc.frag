// Light that lies flat. The kinds are draw_list.Disc.
#include "./marks.glsl"
in vec2 vAt;
flat in vec4 vShape;
flat in vec4 vLight;
out vec4 oColor;

const int POOL = 0, CIRCLE = 1, WELL = 2;

void main() {
    int kind = int(vShape.z);
    float r = length(vAt), pixel = fwidth(r), light = bump(r) * (1.0 - 0.5 * r);
    if (kind == CIRCLE) {
        light = stroke(r - 0.94, 0.008 / vShape.x, pixel);
    } else if (kind >= WELL) {  // ripples run in where it pulls, and out where it pushes
        float ripple = fract(5.0 * r + (kind == WELL ? 1.0 : -1.0) * ramp(80.0)) - 0.5;
        light = (0.4 * stroke(ripple, 0.02, 5.0 * pixel) + 0.3 * sq(1.0 - r)) * fall(0.7, 1.0, r);
        light += 0.2 * stroke(r - 0.98, 0.003, pixel);
    }
    oColor = vec4(vLight.rgb * vLight.a * light, 0.0);
}
