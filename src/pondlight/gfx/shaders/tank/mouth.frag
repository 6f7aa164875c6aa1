// Glossy lips with a halo, which breathes once the mouth is calm. x is -1..1 from corner to corner.
#include "tank/water.glsl"
uniform sampler2D uCaustics;
in vec2 vLocal, vPos;
flat in vec4 vState, vColor;
out vec4 oColor;

float covers(float distance) { return sat(distance / (fwidth(distance) + 1e-5) + 0.5); }

void main() {
    float gap = vState.x, agape = smoothstep(0.0, 0.5, gap);
    vec2 p = vLocal;
    p.x += 0.012 * sin(p.y * 4.0 + cycle(90.0));  // seen through moving water
    float x = abs(p.x), rim = max(1.0 - x * x, 1e-4), within = max(1.0 - sq(x / 0.84), 0.0);

    float seam = (1.0 - agape) * (0.15 * x * x - 0.04 + 0.035 * bump((x - 0.28) / 0.3));
    float parted = gap * pow(within + 1e-5, 0.55), stretched = gap * sqrt(rim);
    float bow = 1.0 - 0.26 * sq(max(1.0 - x / 0.3, 0.0));
    float top = 0.8 * stretched + mix(0.40, 0.27, agape) * pow(rim, mix(1.25, 0.6, agape)) * bow;
    float bottom = 1.2 * stretched + mix(0.47, 0.33, agape) * pow(rim, mix(0.95, 0.6, agape));
    float y = p.y - seam;
    bool upper = y > 0.0;
    float inner = parted * (upper ? 0.8 : 1.2), outer = upper ? top : bottom;
    float cover = covers(min(top - y, bottom + y)) * covers(1.0 - x);

    // Each lip is a roll from its inner edge (0) to its outer edge (1).
    float roll = sat((abs(y) - inner) / max(outer - inner, 1e-3));
    float slope = (roll * 2.0 - 1.0) * (upper ? 1.0 : -1.0);
    float crease = noise(vec2(p.x * 17.0 / (1.0 + 0.5 * abs(y)), y * 2.0));
    vec3 normal = normalize(vec3(0.75 * p.x * x + 0.12 * (crease - 0.5), slope, sqrt(1.05 - slope * slope)));
    float lit = sat(0.45 + 0.62 * dot(normal, vec3(-0.2, 0.5, 0.84)));
    vec3 lip = mix(vColor.rgb * vec3(0.55, 0.26, 0.48), vColor.rgb * 1.06, lit);
    lip *= mix(vec3(0.5, 0.3, 0.45), vec3(1.0), smoothstep(0.0, 0.2, roll + 0.1 * agape));
    lip += SUNLIGHT * 0.55 * pow(sat(dot(normal, vec3(-0.16, 0.42, 0.893))), 36.0) * rim;
    lip += SUNLIGHT * 0.16 * lit * texture(uCaustics, vPos * 1.2).r + SHALLOW * 0.22 * smoothstep(0.8, 1.0, roll);

    vec3 throat = mix(vec3(0.09, 0.02, 0.13), vec3(0.33, 0.06, 0.22), sq(length(vec2(x, y / (gap + 0.1)))));
    float tongue = gap * (-0.42 - 1.2 * x * x - 0.07 * bump(x * 7.0)) - y;
    throat = mix(throat, vec3(0.92, 0.36, 0.48) * (0.62 + 0.5 * sat(tongue * 3.0) - 0.4 * x), smoothstep(0.0, 0.05, tongue) * agape);
    float teeth = y - 0.8 * gap + 0.21 + (0.5 * gap - 0.2) * x * x - 0.025 * pow(abs(fract(p.x * 4.2) * 2.0 - 1.0), 6.0);
    vec3 enamel = vec3(0.98, 0.98, 0.94) * (1.0 - 0.6 * x * x) * (0.7 + 0.3 * smoothstep(0.0, 0.1, inner - y));
    throat = mix(throat, enamel, covers(teeth) * smoothstep(0.03, 0.12, gap));
    float hole = covers(min(0.8 * parted - y, 1.2 * parted + y)) * sat(parted / (fwidth(y) + 1e-5));

    float away = length(vec2(p.x, p.y + 0.2 * gap) / vec2(1.0, 0.8 + 0.2 * agape));
    float halo = bump(away / 1.95) * (0.26 + 0.1 * agape + vState.z * (0.12 + 0.08 * sin(cycle(80.0))));
    vec4 glow = vec4(mix(vColor.rgb, SUNLIGHT, 0.5), 0.3) * halo;
    oColor = mix(glow, vec4(mix(lip, throat, hole), 1.0), cover) * vState.y;
}
