// The sky that the island floats in: teal above, peach below, with far hills.
in vec2 vUv;
out vec4 oColor;

void main() {
    vec2 p = (vUv - 0.5) * vec2(uAspect, 1.0);
    vec3 color = mix(vec3(1.0, 0.82, 0.75), vec3(0.74, 0.80, 0.86), smoothstep(0.0, 0.5, vUv.y));
    color = mix(color, vec3(0.36, 0.73, 0.82), smoothstep(0.4, 1.0, vUv.y));
    color = mix(color, vec3(0.90, 0.96, 0.84), 0.55 * fall(0.0, 0.75, length(p - vec2(0.0, 0.25))));
    float below = 0.42 + 0.05 * sin(4.0 * p.x + 1.0) + 0.02 * sin(9.0 * p.x) - vUv.y;
    color = mix(color, vec3(0.64, 0.68, 0.85), 0.5 * smoothstep(0.0, 0.003, below) * fall(0.0, 0.3, below));
    oColor = vec4(color + dither(gl_FragCoord.xy), 1.0);
}
