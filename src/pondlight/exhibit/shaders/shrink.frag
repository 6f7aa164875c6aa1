// Averages the stage down, so that even a small fish leaves its mark.
uniform sampler2D uStage;
in vec2 vUv;
out vec4 oColor;

void main() {
    vec2 pixel = fwidth(vUv);
    vec3 sum = vec3(0.0);
    for (int tap = 0; tap < 9; tap++) {
        sum += texture(uStage, vUv + pixel * (vec2(tap % 3, tap / 3) - 1.0) / 3.0).rgb;
    }
    oColor = vec4(sum / 9.0, 1.0);
}
