// Teal above and peach below, with a halo behind the cube. It turns to dusk as guards close in.
uniform float uYaw, uTension;
in vec2 vUv;
out vec4 oColor;

float ridge(float x) { return abs(fract(x) - 0.5) * 2.0; }

// A bank of round clouds, whose top is at `level`.
float bank(vec2 p, float level, float count) {
    float x = p.x * count, puff = ridge(x), small = ridge(2.0 * x + 0.37);
    float top = 0.34 * max(sqrt(1.0 - puff * puff), 0.45 + 0.4 * sqrt(1.0 - small * small)) / count;
    return (level + top + 0.05 * smoothstep(0.0, 1.0, ridge(0.2 * x)) - p.y);
}

void main() {
    vec2 p = (vUv - 0.5) * vec2(uAspect, 1.0);
    vec3 high = mix(vec3(0.33, 0.71, 0.82), vec3(0.47, 0.42, 0.76), uTension);
    vec3 middle = mix(vec3(0.72, 0.84, 0.87), vec3(0.88, 0.66, 0.80), uTension);
    vec3 low = mix(vec3(1.0, 0.82, 0.75), vec3(1.0, 0.68, 0.62), uTension);
    vec3 color = mix(mix(low, middle, smoothstep(0.05, 0.55, vUv.y)), high, smoothstep(0.4, 1.05, vUv.y));
    color = mix(color, vec3(0.97, 0.98, 0.88), 0.6 * fall(0.1, 0.75, length(p - vec2(0.0, 0.08))));
    float far = bank(p + vec2(-0.16 * uYaw + ramp(1.0), 0.0), -0.32, 5.0);
    color = mix(color, vec3(0.72, 0.70, 0.90), 0.55 * smoothstep(0.0, 0.004, far) * fall(0.0, 0.26, far));
    float near = bank(p + vec2(-0.3 * uYaw + 0.4, 0.0), -0.5, 3.0);
    color = mix(color, vec3(1.0, 0.95, 0.92), 0.8 * smoothstep(0.0, 0.004, near) * fall(0.0, 0.3, near));
    oColor = vec4(color + dither(gl_FragCoord.xy), 1.0);
}
