// Lays the sharp layer over the soft one, then tone maps, encodes and dithers.
uniform sampler2D uSharp;  // full size, premultiplied
uniform sampler2D uSoft;   // any size
uniform float uVignette;
in vec2 vUv;
out vec4 oColor;

// The curve acts on the brightest channel, so piled-up light keeps its hue instead of going white.
vec3 filmic(vec3 color) {
    float peak = max(max(color.r, color.g), max(color.b, 1e-5));
    float mapped = peak * (peak + 0.10) / (peak * (peak + 0.24) + 0.13);
    return mix(color / peak, vec3(1.0), 0.45 * sq(peak / (peak + 3.0))) * mapped;
}

void main() {
    vec4 sharp = texelFetch(uSharp, ivec2(gl_FragCoord.xy), 0);
    vec3 color = max(sharp.rgb + texture(uSoft, vUv).rgb * (1.0 - sharp.a), 0.0);
    vec2 edge = vUv - 0.5;
    color *= 1.0 - uVignette * dot(edge, edge);
    oColor = vec4(sqrt(filmic(color)) + dither(gl_FragCoord.xy), 1.0);
}
