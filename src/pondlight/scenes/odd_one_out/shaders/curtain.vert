// The two halves of the curtain, tied back or drawn across.
layout(location = 0) in vec4 aSide;
uniform int uSegments;
uniform vec2 uHalf;
uniform float uShut;
out vec2 vCloth;   // from the screen's edge, and from the top, in the set's units
out float vWidth;

void main() {
    vec2 at = stripCoord(gl_VertexID, uSegments);
    float tied = at.x < 0.66 ? 1.0 - sq(at.x / 0.66) : 0.35 * sqrt((at.x - 0.66) / 0.34);
    float late = smoothstep(0.0, 1.0, sat(uShut * 1.3 - 0.3 * at.x));
    vWidth = mix(0.42 + 0.85 * tied, uHalf.x + 0.2, late);
    vCloth = vec2((at.y * 0.5 + 0.5) * vWidth, at.x * 2.0 * uHalf.y);
    gl_Position = vec4(aSide.x * (1.0 - vCloth.x / uHalf.x), 1.0 - 2.0 * at.x, 0.0, 1.0);
}
