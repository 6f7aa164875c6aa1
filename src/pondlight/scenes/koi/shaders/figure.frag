// Pale silk in the moonlight, dyed on each side by the koi that pass on that side.
#include "./pond.glsl"
#include "./probes.glsl"
uniform float uMirrored;
in vec3 vPlace, vNormal;
in vec2 vPleat;
flat in vec4 vFoot;
flat in float vPresence, vSash;
out vec4 oColor;

void main() {
    vec3 eye = uEye * vec3(1.0, 1.0 - 2.0 * uMirrored, 1.0);
    vec3 normal = safeUnit(vNormal), toEye = normalize(eye - vPlace), body = vPlace - vFoot.xyz;
    float facing = dot(normal, toEye), grazing = 1.0 - abs(facing);
    // Fading out over the last pixel before the silhouette smooths it, with no multisampling.
    float edge = facing * abs(facing), cover = sat((edge - 0.006) / (fwidth(edge) + 1e-4));
    cover = max(cover, step(facing, -0.3) * (1.0 - uMirrored));  // a folded sleeve shows its lining

    vec3 dye = lightFrom(normal.xz * 0.35 + body.xz, body.y, vFoot.w);
    dye *= smoothstep(0.0, 0.25, length(normal.xz * 0.35 + body.xz));
    float pleats = 1.0 + 4.0 * vPleat.y * sin(vPleat.x * 11.0);
    float low = fall(0.0, 1.7, body.y), dyed = peak(dye);
    vec3 color = dye * pleats * (0.25 + 1.3 * low * low + 1.6 * grazing * grazing)
        * (1.0 - 0.4 * normal.y);

    vec3 pearl = mix(uMoonlight / peak(uMoonlight), vec3(1.0), 0.5);
    float key = sat(0.45 + 0.55 * dot(normal, normalize(uUp * 0.7 - uRight * 0.7 + uBack * 0.3)));
    float moon = (0.2 + 2.4 * key * key * key + 2.2 * grazing * sq(grazing)) * (1.0 - 0.88 * low);
    color += pearl * pleats * moon * (1.0 - dyed * (0.15 + 0.75 * low));

    color = mix(color, (uFlower * 0.8 + dye * 0.4) * (0.35 + key + grazing), vSash);

    float seen = mix(1.0, 0.3 * sq(fall(0.0, 1.5, vPlace.y)), uMirrored) * sqrt(clarity(vPlace));
    // It forms from the ground up, as a line of light.
    float formed = vPresence * 2.4 - body.y;
    if (formed < 0.0 || cover == 0.0) discard;
    color += pearl * 2.0 * fall(0.0, 0.2, formed) * (1.0 - vPresence);
    oColor = vec4(color, 1.0) * cover * seen;
}
