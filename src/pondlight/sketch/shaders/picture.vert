// One picture for each row, in pixels from the top left.
layout(location = 0) in vec4 aRect;  // middle, size
layout(location = 1) in vec4 aTint;
layout(location = 2) in vec4 aTurn;
uniform vec2 uScreen;
out vec2 vUv;
flat out vec4 vTint;

void main() {
    vec2 corner = quadCorner(gl_VertexID), pixel = aRect.xy + rotation(aTurn.x) * (0.5 * corner * aRect.zw);
    vUv = corner * 0.5 + 0.5;
    vTint = vec4(aTint.rgb, 1.0) * aTint.a;
    gl_Position = vec4((pixel / uScreen * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
