#include "./trace.glsl"
#include "./light.glsl"
out vec4 oColor;

void main() {
    Hit hit = trace();
    float cover = sat((vShape.y - hit.gap) / vPixel + 0.5);
    if (cover < 0.03) discard;
    float outlined = step(1e-6, vShape.y);
    vec3 color = lit(vColor.rgb, vShape.w, hit.place, hit.normal, -hit.ray, 0.38 * outlined);
    color = mix(color, vColor.rgb, vColor.a);
    color = mix(color, inked(vColor.rgb), outlined * sat(hit.gap / vPixel + 0.5));
    oColor = vec4(color, 1.0) * cover;
    // An outline lies a little behind, so that shapes which join show no seam.
    gl_FragDepth = depthOf(hit.place + hit.ray * 2.0 * max(hit.gap, 0.0));
}
