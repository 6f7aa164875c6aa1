#include "./pond.glsl"
in vec2 vLocal;
flat in float vShade;
out vec4 oColor;

void main() {
    oColor = vec4(uNight * 2.0 + uMoonlight * 0.03, 1.0) * 0.92 * fall(0.3, 1.0, length(vLocal))
        * vShade;
}
