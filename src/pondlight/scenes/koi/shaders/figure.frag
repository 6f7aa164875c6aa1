// Pale silk in the moonlight, dyed on each side by the koi that pass on that side.
#include "./pond.glsl"
#include "./probes.glsl"
uniform float uMirrored;
in vec3 vPlace, vNormal;
in vec2 vPleat;
flat in vec4 vFoot;
flat in float vPresence;
out vec4 oColor;

void main() {
    vec3 eye = uEye * vec3(1.0, 1.0 - 2.0 * uMirrored, 1.0);
    vec3 normal = safeUnit(vNormal), toEye = normalize(eye - vPlace), body = vPlace - vFoot.xyz;
    float facing = abs(dot(normal, toEye)), grazing = 1.0 - facing;
    float cover = sat(sq(facing) / (fwidth(sq(facing)) + 1e-4) + 0.35);

    vec3 dye = lightFrom(normal.xz * 0.35 + body.xz, body.y, vFoot.w);
    dye *= smoothstep(0.0, 0.25, length(normal.xz * 0.35 + body.xz));
    float pleats = 1.0 + 4.0 * vPleat.y * sin(vPleat.x * 11.0);
    float low = fall(0.0, 1.7, body.y), dyed = peak(dye);
    vec3 color = dye * pleats * (0.25 + 1.3 * low * low + 1.6 * grazing * grazing) * (1.0 - 0.4 * normal.y);

    vec3 pearl = mix(uMoonlight / peak(uMoonlight), vec3(1.0), 0.55);
    float key = sat(0.45 + 0.55 * dot(normal, normalize(uUp * 0.7 - uRight * 0.7 + uBack * 0.3)));
    float moon = (0.12 + 1.7 * key * key * key + 2.2 * grazing * sq(grazing)) * (1.0 - 0.8 * low);
    color += pearl * pleats * moon * (1.0 - dyed * (0.15 + 0.8 * low));

    float seen = mix(1.0, 0.3 * sq(fall(0.0, 1.5, vPlace.y)), uMirrored) * sqrt(clarity(vPlace));
    // It forms from the ground up, as a line of light.
    float formed = vPresence * 2.4 - body.y;
    if (formed < 0.0) discard;
    color += pearl * 2.0 * fall(0.0, 0.2, formed) * (1.0 - vPresence);
    oColor = vec4(color, 1.0) * cover * seen;
}
