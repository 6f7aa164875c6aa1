// A banded giant, lit from behind so that only its rim is bright.
#include "./marks.glsl"
uniform vec3 uNear, uFar;
in vec2 vAt;
out vec4 oColor;

void main() {
    float r = length(vAt), solid = cover(r - 1.0, fwidth(r));
    vec3 normal = vec3(vAt, sqrt(sat(1.0 - r * r)));
    float day = smoothstep(-0.35, 0.9, dot(normal, vec3(0.85, 0.1, -0.2)));
    float latitude = dot(normal, vec3(-0.36, 0.88, 0.3));
    float bands = 0.5 + 0.5 * sin(17.0 * latitude + 2.2 * sin(7.0 * latitude + 1.2 * normal.x));
    vec3 air = mix(uNear, vec3(1.0), 0.4);
    vec3 ground = mix(mix(uNear, uFar, 0.45 * bands), vec3(1.0), 0.35 * day) * (0.13 + 0.75 * day);
    float rim = halo(r - 1.0, 0.2) * (0.12 + 0.6 * smoothstep(-0.4, 1.0, dot(vAt, vec2(0.98, 0.15))));
    oColor = vec4(ground * solid + air * rim, solid);
}
