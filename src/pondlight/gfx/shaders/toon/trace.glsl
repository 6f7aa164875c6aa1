// Where this pixel's ray meets its blob, or passes it.
uniform mat4 uCamera;
uniform vec3 uEye;
in vec3 vPlace, vInside;
flat in vec3 vX, vY, vZ;
flat in vec4 vShape, vColor;
flat in float vPixel;

struct Hit {
    vec3 ray, place, normal;
    float gap;  // outside the blob's edge as the eye sees it; negative within
};

float radiusAt(float y) { return mix(1.0, vShape.x, 0.5 + 0.5 * y / max(vShape.z, 1e-4)); }

Hit trace() {
    mat3 inward = mat3(vX, vY, vZ);
    vec3 ray = normalize(vPlace - uEye), way = ray * inward;
    float stretch = inversesqrt(dot(way, way));
    way *= stretch;

    // A capsule is a row of spheres. Find the one that the ray passes deepest through.
    float slant = inversesqrt(max(1.0 - way.y * way.y, 1e-4));
    vec3 side = vInside - way * dot(vInside, way);
    float level = side.y * slant * slant;
    float wide = sqrt(max(dot(side, side) - level * side.y, 0.0));
    float narrowing = clamp((vShape.x - 1.0) / max(2.0 * vShape.z, 1e-4) * slant, -0.9, 0.9);
    float lean = narrowing * inversesqrt(1.0 - narrowing * narrowing) * slant;
    float y = clamp(level + lean * wide, -vShape.z, vShape.z);
    vec3 past = side - y * (vec3(0.0, 1.0, 0.0) - way * way.y);
    float miss = length(past) + 1e-6, radius = radiusAt(y);
    float gap = (miss - radius) * miss / (length(inward * past) + 1e-6);

    // Then the one that it meets first.
    float chord = sqrt(max(radius * radius - miss * miss, 0.0));
    y = clamp(level + lean * length(vec2(wide, chord)) - chord * way.y * slant, -vShape.z, vShape.z);
    vec3 from = vInside - vec3(0.0, y, 0.0);
    float ahead = dot(from, way);
    float travel = -ahead - sqrt(max(sq(radiusAt(y)) - dot(from, from) + ahead * ahead, 0.0));
    return Hit(ray, vPlace + ray * travel * stretch, normalize(inward * (from + way * travel)), gap);
}

float depthOf(vec3 place) {
    vec4 seen = uCamera * vec4(place, 1.0);
    return seen.z / seen.w * 0.5 + 0.5;
}
