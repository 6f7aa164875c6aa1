// Something round that faces the eye. Its radius is 1.
#include "./lens.glsl"
layout(location = 0) in vec4 aPlace;  // and its radius
layout(location = 1) in vec4 aLight;
layout(location = 2) in vec4 aKind;   // its kind, its mark, and how full it is
out vec2 vAt;
flat out vec4 vKind;  // and how far its glow reaches
flat out vec4 vLight;

const int GLOW = 0, FLAME = 11;
const float FLAME_WIDTH = 0.15;

void main() {
    int kind = int(aKind.x);
    float glow = kind == GLOW || kind == FLAME ? 1.0 : aPlace.w < 0.2 ? 3.0 : 1.9;
    vAt = glow * quadCorner(gl_VertexID);
    vKind = vec4(aKind.xyz, glow);
    vLight = aLight;
    vec3 offset = facingFrom(aPlace.xyz) * vec3(vAt * aPlace.w, 0.0);
    if (kind == FLAME) {  // it stands upright, and each has its own beat
        vec3 side = normalize(cross(vec3(0.0, 1e-4, 1.0), uEye - aPlace.xyz));
        offset = side * vAt.x * FLAME_WIDTH + vec3(0.0, 0.0, vAt.y * aPlace.w);
        vKind.z = dot(aPlace.xy, vec2(9.7, 12.3));
    }
    gl_Position = project(aPlace.xyz + offset);
}
