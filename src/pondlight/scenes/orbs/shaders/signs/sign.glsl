// What every sign shares. Each has a `shade`, which returns how much light of its own colour and
// how much white light a point gives, and how much it hides.
#include "./../marks.glsl"
in vec2 vAt;
flat in vec4 vState;
flat in vec4 vLight;
out vec4 oColor;

float angle() { return atan(vAt.x, vAt.y + 1e-6); }  // clockwise from the top
float aura(float r) { return sq(sat((vState.z - r) / (vState.z - 0.6))); }
float mark() { return markDistance(vAt / 0.42, vState.x) * 0.42; }
float fullness() { return vState.y; }

vec3 shade(float r, float pixel);

void main() {
    vec3 shaded = shade(length(vAt), 1.2 * length(dFdy(vAt)));
    oColor = vec4(vLight.rgb * max(shaded.x, 0.0) + shaded.y, shaded.z) * vLight.a;
}
