// A picture with rounded corners. Four taps keep it smooth when it is shown small.
#include "ui/rounded.glsl"
uniform sampler2D uPicture;
uniform vec4 uRect;
uniform vec2 uShape;  // corner radius, opacity
in vec2 vPixel;
out vec4 oColor;

vec3 tap(float x, float y) { return texture(uPicture, (vPixel + vec2(x, y)) / uRect.zw).rgb; }

void main() {
    vec3 color = 0.25 * (tap(0.1, 0.3) + tap(0.3, -0.1) + tap(-0.1, -0.3) + tap(-0.3, 0.1));
    oColor = vec4(color, 1.0) * uShape.y * sat(0.5 - outside(vPixel, uRect.zw, uShape.x));
}
