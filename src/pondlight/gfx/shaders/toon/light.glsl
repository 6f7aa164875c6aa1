// Warm sun with a soft terminator, lilac shade, a rim and a small highlight. Display values.
uniform sampler2DShadow uShadows;
uniform mat4 uSunCamera;
uniform vec3 uSun;
uniform float uShadowTexel;  // in the world's units

const vec3 SUNLIGHT = vec3(1.04, 1.01, 0.95);
const vec3 SKY_SHADE = vec3(0.76, 0.76, 0.93);
const vec3 GROUND_SHADE = vec3(0.90, 0.72, 0.79);

float sunlit(vec3 place, vec3 normal) {
    vec4 seen = uSunCamera * vec4(place + (1.5 * normal + uSun) * uShadowTexel, 1.0);
    vec3 at = seen.xyz / seen.w * 0.5 + 0.5;
    float inside = step(max(abs(at.x - 0.5), abs(at.y - 0.5)), 0.5);
    return mix(1.0, textureLod(uShadows, at, 0.0), inside);
}

vec3 lit(vec3 paint, float gloss, vec3 place, vec3 normal, vec3 toEye, float rimmed) {
    float facing = dot(normal, uSun);
    float sun = smoothstep(0.02, 0.26, facing) * sunlit(place, normal);
    vec3 shade = mix(GROUND_SHADE, SKY_SHADE, normal.y * 0.5 + 0.5);
    vec3 color = paint * mix(shade, SUNLIGHT, sun * (0.66 + 0.40 * facing));
    float rim = smoothstep(0.5, 0.85, 1.0 - dot(normal, toEye)) * sat(0.45 + 0.7 * normal.y);
    color = mix(color, vec3(1.0, 0.97, 0.90), rimmed * rim);
    return color + gloss * smoothstep(0.90, 0.94, dot(normal, normalize(uSun + toEye)));
}

// An outline is a deep plum shade of its own shape, never black.
vec3 inked(vec3 paint) { return paint * paint * 0.36 + vec3(0.15, 0.07, 0.19); }
