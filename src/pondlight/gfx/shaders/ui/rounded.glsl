// Pixels outside a box with rounded corners, from a pixel measured from its top left.
float outside(vec2 pixel, vec2 size, float radius) {
    vec2 beyond = abs(pixel - 0.5 * size) - 0.5 * size + radius;
    return length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - radius;
}
