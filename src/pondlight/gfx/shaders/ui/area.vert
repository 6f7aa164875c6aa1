// One slice of an area chart.
layout(location = 0) in vec4 aSlice;  // across and height (0..1) at its left, then at its right
uniform vec4 uRect;
uniform vec2 uScreen;
out float vInside;  // pixels under the line

void main() {
    vec2 corner = quadCorner(gl_VertexID), at = corner.x < 0.0 ? aSlice.xy : aSlice.zw;
    vInside = corner.y < 0.0 ? at.y * uRect.w : -1.0;
    vec2 pixel = uRect.xy + vec2(at.x * uRect.z, (1.0 - at.y) * uRect.w + vInside);
    gl_Position = vec4((pixel / uScreen * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
