uniform vec4 uClip;  // left, top, right, bottom
uniform float uRadius, uShade;
in vec2 vPlace;
flat in vec4 vEnds, vColor;
out vec4 oColor;

void main() {
    vec2 way = vEnds.zw - vEnds.xy, from = vPlace - vEnds.xy;
    float edge = length(from - way * sat(dot(from, way) / max(dot(way, way), 1e-4))) - uRadius;
    vec2 inside = step(uClip.xy, vPlace) * step(vPlace, uClip.zw);
    float cover = sat(0.5 - edge / fwidth(vPlace.x)) * inside.x * inside.y;
    oColor = vec4(vColor.rgb * uShade, 1.0) * vColor.a * cover;
}
