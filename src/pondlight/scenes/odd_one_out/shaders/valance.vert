// A band along the top of the screen.
uniform vec2 uHalf;
out vec2 vCloth;  // from the middle, and from the top, in the set's units

void main() {
    vec2 corner = quadCorner(gl_VertexID);
    vCloth = vec2(corner.x * uHalf.x, 0.55 + 0.55 * corner.y);
    gl_Position = vec4(corner.x, 1.0 - vCloth.y / uHalf.y, 0.0, 1.0);
}
