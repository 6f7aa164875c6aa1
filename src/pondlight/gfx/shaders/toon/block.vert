#include "./block.glsl"

void main() { placeBlock(); }
