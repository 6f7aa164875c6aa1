// Far stars, and the motes that drift near the stage and show its depth as the head moves.
#include "./lens.glsl"
layout(location = 0) in vec4 aPlace;  // and its radius, as an angle
layout(location = 1) in vec4 aLight;  // rgb, and a seed
out vec2 vAt;
out vec3 vColor;

void main() {
    float turn = TAU * aLight.w;
    vec3 place = aPlace.xyz + 0.25 * sin(cycle(7.0) + turn * vec3(1.0, 3.0, 7.0));
    float radius = max(aPlace.w, 1.5 * uPixel);
    vAt = quadCorner(gl_VertexID);
    vColor = aLight.rgb * aPlace.w / radius * (0.8 + 0.2 * sin(cycle(61.0) + 9.0 * turn));
    gl_Position = project(place + (uRight * vAt.x + uUp * vAt.y) * radius * depthOf(place));
}
