in vec3 vColor;
out vec4 oColor;

void main() { oColor = vec4(vColor + dither(gl_FragCoord.xy), 1.0); }
