// A bubble is a thin ring with a catchlight and a crescent below. `p` is in radii.
float bubble(vec2 p, float pixel) {
    float r = length(p);
    float shell = sat((1.0 - r) / pixel + 0.5) * (0.08 + sq(r * r) * (0.50 + 0.28 * abs(p.y)));
    return shell + bump(length(p - vec2(-0.34, 0.42)) / (0.26 + 0.5 * pixel));
}
