// Places one corner of a blossom, firefly, leaf or snowflake.
out vec2 vUv;
flat out vec4 vColor;  // rgb, how much of it shows

// `lying` is 0 while it tumbles and 1 once it floats.
void placePetal(vec3 p, float size, float season, float spin, float lying) {
    vec2 corner = quadCorner(gl_VertexID), turned = rotation(spin) * corner;
    float firefly = bump(season - 1.0);
    turned.y *= mix(0.68 + 0.32 * sin(spin * 2.0), 1.0, max(firefly, lying));
    vec3 up = mix(uUp, vec3(uRight.z, 0.0, -uRight.x), lying * (1.0 - firefly));
    vUv = vec2((season + 0.5 + 0.5 * corner.x) / 4.0, 0.5 + 0.5 * corner.y);
    gl_Position = uCamera * vec4(p + (uRight * turned.x + up * turned.y) * size, 1.0);
}
