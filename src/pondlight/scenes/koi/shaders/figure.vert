// One part of a figure: a tube that runs through three points, with a profile of its own.
#include "./pond.glsl"
layout(location = 0) in vec4 aStart;   // xyz, which profile (0 is the sash)
layout(location = 1) in vec4 aMiddle;  // xyz, the way that the figure faces
layout(location = 2) in vec4 aEnd;     // xyz, presence
layout(location = 3) in vec4 aFoot;    // xyz, which figure
uniform sampler2D uProfiles;
uniform vec2 uGrid;  // sides, rings
uniform float uMirrored;
out vec3 vPlace, vNormal;
out vec2 vPleat;  // radians round the part, depth
flat out vec4 vFoot;
flat out float vPresence, vSash;

vec4 profileAt(float along) {
    vec2 size = vec2(textureSize(uProfiles, 0));
    return textureLod(uProfiles, (vec2(along * (size.x - 1.0), aStart.w) + 0.5) / size, 0.0);
}

vec3 surface(float along, vec2 round) {
    vec3 first = aMiddle.xyz - aStart.xyz, bend = aEnd.xyz - aMiddle.xyz - first;
    float past = 2.0 * along - 1.0, eased = sqrt(past * past + 0.05);
    vec3 centre = aStart.xyz + first * 2.0 * along + bend * 0.5 * (past + eased);
    vec3 way = safeUnit(first + bend * 0.5 * (1.0 + past / eased));

    // Carry the figure's own right and front from straight down round to the part's direction.
    vec3 right = vec3(cos(aMiddle.w), 0.0, -sin(aMiddle.w));
    vec3 pole = vec3(0.0, first.y < 0.0 ? -1.0 : 1.0, 0.0);
    right = safeUnit(right - dot(right, way) * (pole + way) / max(1.0 + dot(pole, way), 0.05));
    vec3 front = cross(way, right);

    vec4 shape = profileAt(along);
    vec3 p = centre + right * round.x * shape.x + front * round.y * shape.y;
    p.y -= shape.z * sq(sat(0.5 - 0.5 * (right.y * round.x + front.y * round.y)));
    return p;
}

void main() {
    int pair = gl_VertexID / 2, columns = int(uGrid.x) + 1;
    float along = float(pair / columns + gl_VertexID % 2) / uGrid.y;
    along = mix(along, smoothstep(0.0, 1.0, along), 0.8);  // more rings where the ends round off
    float angle = TAU * float(pair % columns) / uGrid.x;
    vec2 round = vec2(cos(angle), sin(angle));
    vPlace = surface(along, round);
    vec3 lengthways = surface(along + (along < 0.5 ? 0.02 : -0.02), round) - vPlace;
    vec3 sideways = surface(along, round + 0.05 * vec2(-round.y, round.x)) - vPlace;
    vNormal = safeUnit(cross(sideways * 100.0, lengthways * 100.0)) * (along < 0.5 ? 1.0 : -1.0);
    vPlace.y = max(vPlace.y, 0.004);
    vPleat = vec2(angle + 0.06 * sin(along * 5.0 + cycle(50.0)), profileAt(along).w);
    vFoot = aFoot;
    vPresence = aEnd.w;
    vSash = float(aStart.w == 0.0);

    vec3 p = vPlace;
    p += uMirrored * (uRight * 0.05 * p.y * sin(p.y * 15.0 + cycle(90.0))
        - vec3(0.0, 2.0 * p.y, 0.0));
    gl_Position = uCamera * vec4(p, 1.0);
}
