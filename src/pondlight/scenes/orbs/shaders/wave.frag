#include "./plate.glsl"
uniform vec4 uWave;  // where it spreads from, how far it has got, and its strength

void main() {
    float wave = bump((distance(vAt + uPlate.xy, uWave.xy) - uWave.z) / 0.9) * uWave.w;
    float light = wave * (0.18 + grid(fwidth(vAt))) * step(plateDistance(), 0.0);
    oColor = vec4(vec3(0.5, 0.72, 1.0) * light, 0.0);
}
