// One round-ended line for each row, in pixels from the top left. With equal ends it is a circle.
layout(location = 0) in vec4 aEnds;
layout(location = 1) in vec4 aColor;
layout(location = 2) in vec4 aShape;  // radius, glow
uniform vec2 uScreen;
out vec2 vOffset;  // along and across, from its middle
flat out vec4 vColor;
flat out vec3 vShape;  // radius, glow, half its length

void main() {
    vec2 way = aEnds.zw - aEnds.xy;
    float span = length(way), reach = aShape.x * (aShape.y > 0.0 ? 4.0 : 1.0) + 1.0;
    vec2 along = span > 1e-4 ? way / span : vec2(1.0, 0.0);
    vOffset = quadCorner(gl_VertexID) * vec2(0.5 * span + reach, reach);
    vColor = aColor;
    vShape = vec3(aShape.xy, 0.5 * span);
    vec2 pixel = aEnds.xy + 0.5 * way + vOffset.x * along + vOffset.y * vec2(-along.y, along.x);
    gl_Position = vec4((pixel / uScreen * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
