// The child's own colours, rounded a little and lit like the other fish.
#include "tank/water.glsl"
uniform sampler2D uAtlas, uCaustics;
uniform vec2 uCell;
in vec2 vAtlas, vPos;
in vec4 vWater;
flat in float vDepth;
out vec4 oColor;

void main() {
    vec4 paper = texture(uAtlas, vAtlas, -0.4);
    vec2 up = vec2(0.0, -0.035 * uCell.y);
    float above = textureLod(uAtlas, vAtlas + up, 4.0).a, below = textureLod(uAtlas, vAtlas - up, 4.0).a;
    vec3 color = paper.rgb / max(paper.a, 1e-4) * mix(vec3(0.62, 0.70, 0.82), vec3(1.0), below);
    color += SUNLIGHT * (0.10 * sat(below - above) + 0.12 * texture(uCaustics, vPos * vec2(0.9, 0.6)).r);
    oColor = vec4(submerge(color * vWater.a, vWater.rgb, vDepth), 1.0) * paper.a;
}
