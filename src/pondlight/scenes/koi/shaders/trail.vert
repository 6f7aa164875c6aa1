// A ribbon through the koi's past places that tapers to a thread.
#include "./pond.glsl"
#include "./swimmer.glsl"
uniform sampler2D uRing;
uniform int uRingRows, uNewest, uStride;
uniform float uLag, uSpan, uTrailSeconds;  // to the newest point drawn; between points; in all
out float vAcross;
out vec4 vColor;

// Point 0 is the koi. A young koi has fewer points than its ribbon, and repeats the last.
vec3 pointAt(int point) {
    point = min(point, int(floor((aLife.x - uLag - 0.02) / uSpan)) + 1);
    ivec2 size = textureSize(uRing, 0);
    int slots = size.y / uRingRows;
    int slot = (uNewest - max(point - 1, 0) * uStride + 4 * slots) % slots;
    ivec2 texel = ivec2(gl_InstanceID % size.x, slot * uRingRows + gl_InstanceID / size.x);
    vec3 kept = (texelFetch(uRing, texel, 0).xyz - vec3(0.5, 0.0, 0.5)) * uPond;
    return point < 1 ? aPlace.xyz : kept;
}

void main() {
    int point = gl_VertexID / 2;
    vec3 p = pointAt(point), newer = pointAt(point - 1), older = pointAt(point + 1);
    float age = point < 1 ? 0.0 : uLag + float(point - 1) * uSpan;
    float lasts = min(uTrailSeconds * (0.7 + 0.3 * fract(aLife.y * 7.0)), aLife.x);
    float life = sat(1.0 - age / max(lasts, 1e-3));

    // Where the koi wrapped, the ribbon pinches to nothing. The streak is drawn apart.
    float whole = step(peak(max(abs(newer - p), abs(older - p)) / uPond), 0.5);

    // Never thinner than about two pixels: below that it dims instead, so it cannot flicker.
    float width = aColor.w * 0.062 * life;
    float drawn = max(width, 1.15 * uPixel * distance(p, uEye));
    vec3 side = safeUnit(cross(newer - older, uEye - p));

    // The light deepens as it ages.
    vec3 own = ownColor();
    vec3 color = mix(own * own * 0.7 + uMoonlight * 0.22, own, smoothstep(0.0, 0.8, life));
    float shine = shineAt(p) * life * (1.5 - 0.5 * life) * pow(width / drawn + 1e-6, 0.75)
        * pow(uThinning, 1.5) * whole;
    vColor = vec4(color * shine * 1.05, 0.4 * min(shine, 1.0));
    vAcross = float(gl_VertexID % 2) * 2.0 - 1.0;
    gl_Position = uCamera * vec4(p + side * drawn * vAcross * whole * step(1e-6, life), 1.0);
}
