// One petal of a koi that was brushed: it flies out, slows, and wafts up as it fades.
#include "./pond.glsl"
#include "./petal.glsl"
layout(location = 0) in vec4 aPlace;  // xyz, seed
layout(location = 1) in vec4 aSwim;   // the koi's velocity, season
layout(location = 2) in vec4 aColor;  // rgb, when it began
uniform float uLasts;

void main() {
    float age = since(aColor.w), life = sat(age / uLasts);
    vec4 chance = fract(aPlace.w * vec4(1.0, 31.0, 173.0, 719.0));
    vec3 way = vec3(cos(TAU * chance.x), 0.1 + 1.1 * chance.y, sin(TAU * chance.x))
        * (0.25 + 0.95 * chance.z);
    float spin = chance.w * 20.0 + age * (chance.z - 0.5) * 5.0;
    vec3 p = aPlace.xyz + (way + aSwim.xyz * 0.25) * (1.0 - exp2(-3.2 * age));
    p += age * vec3(0.05 * sin(spin), 0.08 + 0.2 * chance.y, 0.05 * cos(spin));

    vec3 tint = mix(aColor.rgb, uPetal, 0.7 * chance.w * sat(age));
    vColor = vec4(tint * uGlow * (1.4 + 5.0 * exp2(-4.0 * age)),
        fall(0.45, 1.0, life) * clarity(p));
    float size = (0.055 + 0.095 * sq(chance.w)) * (1.0 - exp2(-12.0 * age)) * (1.0 - 0.4 * life);
    placePetal(p, size, aSwim.w, spin, 0.0);
}
