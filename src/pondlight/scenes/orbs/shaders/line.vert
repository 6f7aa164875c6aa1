// A line of light, as a ribbon that faces the eye.
#include "./lens.glsl"
layout(location = 0) in vec4 aFrom;   // and its half width
layout(location = 1) in vec4 aTo;     // and the length of a dash
layout(location = 2) in vec4 aLight;
out vec2 vAt;  // along it in dashes, and across it
out vec3 vColor;

const float GLOW = 3.5;  // the ribbon's width, over the line's

void main() {
    vec2 corner = stripCoord(gl_VertexID, 1);
    vec3 place = mix(aFrom.xyz, aTo.xyz, corner.x), run = aTo.xyz - aFrom.xyz;
    float width = max(aFrom.w, 0.75 * uPixel * depthOf(place));
    vec3 side = normalize(cross(run, uEye - place) + 1e-9 * uUp);
    vAt = vec2(aTo.w > 0.0 ? corner.x * length(run) / aTo.w - ramp(256.0) : 0.25, corner.y * GLOW);
    vColor = aLight.rgb * aLight.a * aFrom.w / width;
    gl_Position = project(place + side * vAt.y * width);
}
