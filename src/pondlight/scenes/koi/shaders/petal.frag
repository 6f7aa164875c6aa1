uniform sampler2D uShapes;
in vec2 vUv;
flat in vec4 vColor;
out vec4 oColor;

void main() {
    vec4 shape = texture(uShapes, vUv);
    vec3 white = vec3(max(vColor.r, max(vColor.g, vColor.b))) * vec3(1.0, 0.9, 0.7);
    oColor = vec4(vColor.rgb * shape.r + white * shape.g, shape.a * 0.85) * vColor.a;
}
