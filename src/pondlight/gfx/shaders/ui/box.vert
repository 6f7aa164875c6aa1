// One rectangle of the interface, in pixels from the top left.
uniform vec4 uRect;  // x, y, width, height
uniform vec2 uScreen;
uniform float uMargin;
out vec2 vPixel;  // from the rectangle's top left

void main() {
    vec2 corner = quadCorner(gl_VertexID);
    vPixel = (corner * 0.5 + 0.5) * uRect.zw + corner * uMargin;
    gl_Position = vec4(((uRect.xy + vPixel) / uScreen * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
