// A quad that faces the eye and just covers a blob: a tapering capsule, stretched along its axes.
layout(location = 0) in vec4 aCentre;  // and the radius at its tip, over that at its root
layout(location = 1) in vec4 aX;       // and whether it has an outline
layout(location = 2) in vec4 aY;       // and half its length, in radii
layout(location = 3) in vec4 aZ;       // and its gloss
layout(location = 4) in vec4 aColor;   // and how much it glows
uniform mat4 uCamera;
uniform vec3 uEye, uRight;
uniform float uInk, uPixel;
out vec3 vPlace, vInside;     // a point of the quad, in the world and in the blob's own space
flat out vec3 vX, vY, vZ;     // the rows of the matrix from the one to the other
flat out vec4 vShape, vColor; // taper, outline's width, half length, gloss
flat out float vPixel;

void main() {
    mat3 axes = mat3(aX.xyz, aY.xyz, aZ.xyz);
    vec3 toEye = normalize(uEye - aCentre.xyz), spine = aY.xyz * aY.w;
    vec3 across = normalize(cross(aY.xyz + 1e-4 * uRight, toEye)), along = cross(toEye, across);
    vPixel = uPixel * distance(uEye, aCentre.xyz);
    float ink = aX.w * max(uInk, 0.8 * vPixel);
    vec2 reach = max(aCentre.w, 1.0) * vec2(length(across * axes), length(along * axes));
    reach = (reach + vec2(0.0, abs(dot(spine, along)))) * 1.03 + ink + vPixel;
    vec2 corner = quadCorner(gl_VertexID).yx * reach;
    vec3 offset = across * corner.x + along * corner.y;

    vX = aX.xyz / dot(aX.xyz, aX.xyz);
    vY = aY.xyz / dot(aY.xyz, aY.xyz);
    vZ = aZ.xyz / dot(aZ.xyz, aZ.xyz);
    vPlace = aCentre.xyz + offset;
    vInside = offset * mat3(vX, vY, vZ);
    vShape = vec4(aCentre.w, ink, aY.w, aZ.w);
    vColor = aColor;
    gl_Position = uCamera * vec4(vPlace, 1.0);
}
