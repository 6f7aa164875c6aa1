// One small icon or box of the interface, measured in points from the top left.
layout(location = 0) in vec4 aRect;   // middle, size
layout(location = 1) in vec4 aColor;
layout(location = 2) in vec4 aShape;  // icon (or -1 for a box), corner radius, turn
uniform vec2 uScreen;
uniform float uScale, uOpacity;
out vec2 vPixel;  // from its top left
flat out vec4 vColor, vShape;  // the second: size and corner radius in pixels, and icon

void main() {
    vec2 size = aRect.zw * uScale, offset = quadCorner(gl_VertexID) * (0.5 * size + 1.0);
    vPixel = offset + 0.5 * size;
    vColor = vec4(aColor.rgb, 1.0) * aColor.a * uOpacity;
    vShape = vec4(size, min(aShape.y * uScale, 0.5 * min(size.x, size.y)), aShape.x);
    vec2 pixel = aRect.xy * uScale + rotation(aShape.z) * offset;
    gl_Position = vec4((pixel / uScreen * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
