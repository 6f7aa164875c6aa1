const vec3 GOLD = vec3(1.0, 0.82, 0.38), SEAM = vec3(0.42, 0.11, 0.28);

vec3 velvet(float light) {
    vec3 color = mix(vec3(0.66, 0.17, 0.34), vec3(0.93, 0.30, 0.35), smoothstep(0.15, 0.55, light));
    return mix(color, vec3(1.0, 0.50, 0.44), 0.8 * smoothstep(0.78, 0.95, light));
}
