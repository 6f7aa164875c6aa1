// One round-ended line for each row, measured from the top left.
layout(location = 0) in vec4 aEnds;
layout(location = 1) in vec4 aColor;
uniform vec2 uScreen;
uniform float uRadius;
out vec2 vPlace;
flat out vec4 vEnds, vColor;

void main() {
    vec2 corner = quadCorner(gl_VertexID);
    vec2 low = min(aEnds.xy, aEnds.zw), high = max(aEnds.xy, aEnds.zw);
    vPlace = mix(low, high, corner * 0.5 + 0.5) + corner * (uRadius + 2.0);
    vEnds = aEnds;
    vColor = aColor;
    gl_Position = vec4((vPlace / uScreen * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
