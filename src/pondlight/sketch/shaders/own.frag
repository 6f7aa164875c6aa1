// A user's own shader follows this, and says what `shade` is.
uniform float time;
uniform vec2 size;
in vec2 vUv;
out vec4 oColor;

vec4 shade(vec2 at);

void main() {
    vec4 color = clamp(shade(vec2(vUv.x, 1.0 - vUv.y) * size), 0.0, 1.0);
    oColor = vec4(color.rgb * color.a, color.a);
}
