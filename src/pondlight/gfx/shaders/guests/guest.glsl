// A drawn fish's row. Its cell of the atlas holds the drawing, facing right, over its name.
#include "tank/water.glsl"
layout(location = 0) in vec4 aPlace;  // stage x, stage y, length in stage heights, depth
layout(location = 1) in vec4 aPose;   // yaw, pitch (down is positive), tail phase, bend
layout(location = 2) in vec4 aCell;   // which cell, and the drawing's height in lengths
uniform vec2 uCell;   // a cell's share of the atlas
uniform vec3 uShape;  // the heights of a cell's drawing and name, in lengths; cells in a row

// `at` is in lengths from the cell's top left.
vec2 inAtlas(vec2 at) {
    int cell = int(aCell.x), columns = int(uShape.z);
    return (vec2(cell % columns, cell / columns) + at / vec2(1.0, uShape.x + uShape.y)) * uCell;
}
