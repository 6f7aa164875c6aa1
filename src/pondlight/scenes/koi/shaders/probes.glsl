// The koi's light on a figure, as figure_light.py gathers it.
uniform sampler2D uLight;
const float LEVELS = 3.0, TOP = 1.7;

vec3 lightFrom(vec2 bearing, float height, float figure) {
    float row = figure * LEVELS + 0.5 + sat(height / TOP) * (LEVELS - 1.0);
    vec2 uv = vec2(atan(bearing.y, bearing.x + 1e-6) / TAU, row / float(textureSize(uLight, 0).y));
    return textureLod(uLight, uv, 0.0).rgb;
}
