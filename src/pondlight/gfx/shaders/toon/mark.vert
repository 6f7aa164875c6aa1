// A disc, ring or sector that lies on the ground.
layout(location = 0) in vec4 aCentre;  // and its radius
layout(location = 1) in vec4 aColor;
layout(location = 2) in vec4 aShape;   // hole and blur, as shares of the radius; heading, half angle
uniform mat4 uCamera;
uniform vec3 uBack;
out vec2 vPlace;
flat out vec4 vColor, vShape;

const float BIAS = 0.3;  // towards the eye, so that steps and slopes do not cut it

void main() {
    vec2 corner = quadCorner(gl_VertexID);
    bool sector = aShape.w > 0.0;
    vPlace = sector ? (corner.y * 0.5 + 0.5) * vec2(corner.x * tan(aShape.w), 1.0) : corner;
    vec2 offset = rotation(-aShape.z) * vPlace * aCentre.w;
    vColor = aColor;
    vShape = aShape;
    gl_Position = uCamera * vec4(aCentre.xyz + vec3(offset.x, 0.0, offset.y) + BIAS * uBack, 1.0);
}
