// Mist: drifting banks that glow where koi swim in them. Alpha is what gets through.
#include "./pond.glsl"
uniform sampler2D uBloom;
in vec2 vUv;
out vec4 oColor;

void main() {
    vec3 ray = normalize(rayThrough(vUv));
    float dip = max(-ray.y, 0.02), reach = min(uEye.y / dip, SHORE * 1.5);
    vec3 light = vec3(0.0);
    float banks = 0.0;
    for (int layer = 0; layer < 3; layer++) {
        float height = 0.25 + 0.55 * float(layer);
        float away = min(max(uEye.y - height, 0.3) / dip, SHORE * 1.5);
        vec2 at = uEye.xz + ray.xz * away;
        float bank = sq(noise(at * 0.27 + vec2(drift(1.0), 7.3 * float(layer))))
            * fall(SHORE * 0.7, SHORE * 1.5, away);
        vec3 koi = koiLight(at) * inPond(at);
        light += koi / (1.5 + peak(koi)) * (0.3 + bank) * 0.022;
        banks += bank * smoothstep(2.0, 11.0, length(at - uFocus.xz));
    }
    float depth = max(reach - uFocus.w, 0.0) / SHORE;
    float aboveShore = max(ray.y + uEye.y / SHORE, 0.0);
    float thick = (0.55 * (1.0 - exp2(-2.5 * depth * depth)) + 0.2 * banks)
        * exp2(-aboveShore * 30.0);
    light += uMist * thick * 0.42;
    oColor = vec4(light * uFog + texture(uBloom, vUv).rgb * 0.30, 1.0 - sat(thick) * 0.8 * uFog);
}
