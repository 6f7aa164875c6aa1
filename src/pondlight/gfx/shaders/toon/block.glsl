// A rounded box: a sphere split into octants and pulled apart.
layout(location = 0) in vec4 aCentre;  // and the radius of its edges
layout(location = 1) in vec4 aX;       // half extents inside the rounding
layout(location = 2) in vec4 aY;
layout(location = 3) in vec4 aZ;       // and its gloss
layout(location = 4) in vec4 aColor;   // and how deep its -z end is sunk into something else
uniform mat4 uCamera;
uniform int uSteps;
uniform float uInk;  // 0 except for the outline, which is the back of a larger box
out vec3 vPlace, vNormal;
flat out vec4 vColor;

void placeBlock() {
    // A single strip winds from pole to pole; the first and last rows close the flat caps.
    int points = uSteps + 1, columns = 4 * points + 1;
    int column = gl_VertexID / 2 % columns % (columns - 1);
    int row = gl_VertexID / 2 / columns + gl_VertexID % 2 - 1;
    int ring = clamp(row, 0, 2 * points - 1), quadrant = column / points, lower = ring / points;

    vec2 angle = vec2(column - quadrant, ring - lower) / float(uSteps) * TAU / 4.0;
    vec3 normal = vec3(cos(angle.x) * sin(angle.y), cos(angle.y), -sin(angle.x) * sin(angle.y));
    vec3 octant = vec3(quadrant == 0 || quadrant == 3 ? 1 : -1, 1 - 2 * lower, quadrant < 2 ? -1 : 1);
    if (row != ring) octant.xz = vec2(0.0);

    vNormal = mat3(normalize(aX.xyz), normalize(aY.xyz), normalize(aZ.xyz)) * normal;
    vPlace = aCentre.xyz + mat3(aX.xyz, aY.xyz, aZ.xyz) * octant + vNormal * (aCentre.w + uInk);
    if (uInk > 0.0 && aColor.a > 0.0) {  // keep the outline out of the ground, so that it rings the foot
        vec3 up = normalize(aZ.xyz);
        vPlace += up * max(aColor.a - length(aZ.xyz) - aCentre.w - dot(vPlace - aCentre.xyz, up), 0.0);
    }
    vColor = vec4(aColor.rgb, aZ.w);
    gl_Position = uCamera * vec4(vPlace, 1.0);
}
