// The eye, on the stage: x is across, y is ahead and z is up.
uniform vec3 uEye, uRight, uUp, uBack;
uniform vec4 uEdges;   // tangents to the left, right, bottom and top
uniform float uPixel;  // a pixel's width, one unit from the eye

const float NEAREST = 0.05;

float depthOf(vec3 place) { return dot(uEye - place, uBack); }

vec4 project(vec3 place) {
    vec3 from = place - uEye;
    float depth = depthOf(place);
    vec2 seen = vec2(dot(from, uRight), dot(from, uUp));
    vec2 clip = (2.0 * seen - (uEdges.xz + uEdges.yw) * depth) / (uEdges.yw - uEdges.xz);
    return vec4(clip, depth - 2.0 * NEAREST, depth);
}

// Towards the eye from a place, and two directions square to that, which keep the stage's up.
mat3 facingFrom(vec3 place) {
    vec3 back = normalize(uEye - place);
    vec3 right = normalize(cross(vec3(0.0, 0.6, 0.8), back) + 1e-5 * uRight);
    return mat3(right, cross(back, right), back);
}
