// The artist's name, level and the right way round, under the drawing.
#include "./guest.glsl"
out vec2 vAtlas;

const float WIDTH = 0.33;  // in stage heights, at most

void main() {
    vec2 corner = quadCorner(gl_VertexID), size = min(WIDTH, 0.12 + aPlace.z) * vec2(1.0, uShape.y);
    vAtlas = inAtlas(vec2(0.5 + 0.5 * corner.x, uShape.x + uShape.y * (0.5 - 0.5 * corner.y)));
    gl_Position = toClip(fromStage(aPlace.xy) - vec2(0.0, aCell.y * aPlace.z + size.y) + corner * size);
}
