// 1 inside a shape and 0 outside it, from a distance and a pixel's width.
float cover(float distance, float pixel) { return sat(0.5 - distance / pixel); }
float stroke(float distance, float width, float pixel) {
    float drawn = max(width, 0.6 * pixel);
    return cover(abs(distance) - drawn, pixel) * width / drawn;
}
float halo(float distance, float reach) { return sq(sq(sat(1.0 - abs(distance) / reach))); }

// The distance to a colour's shape, about 1 across: none, a triangle, a square or a cross.
float markDistance(vec2 p, float mark) {
    vec2 a = abs(p);
    if (mark < 0.5) return 9.0;
    if (mark < 1.5) return max(0.866 * a.x + 0.5 * p.y, -p.y) - 0.56;
    if (mark < 2.5) return max(a.x, a.y) - 0.72;
    return max(min(a.x, a.y) - 0.3, max(a.x, a.y) - 0.92);
}
