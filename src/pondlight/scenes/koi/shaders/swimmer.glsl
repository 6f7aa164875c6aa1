// One koi, shared by its body, its trail and its pool of light.
layout(location = 0) in vec4 aPlace;  // xyz, glow
layout(location = 1) in vec4 aSwim;   // velocity, tail phase
layout(location = 2) in vec4 aColor;  // rgb, length
layout(location = 3) in vec4 aLife;   // age, quirk, turn, fright
uniform float uThinning;              // a crowd's koi are smaller, by this much

// No two are quite the same shade.
vec3 ownColor() { return pow(aColor.rgb + 1e-4, vec3(0.82 + 0.5 * fract(aLife.y * 17.0))); }
float shineAt(vec3 p) {
    return uGlow * aPlace.w * (0.5 + 0.9 * sq(fract(aLife.y * 41.0))) * clarity(p) * inPond(p.xz);
}
