// Bare faces are chalky and hatched. Paint floods out from the touch, with a bright wet lip.
#include "toon/light.glsl"
uniform vec3 uBack;
in vec3 vPlace, vNormal, vLocal, vFacing;
flat in vec4 vColor, vWet, vTouch, vSize;
out vec4 oColor;

const float LAP = 0.19;
const vec3 CHALK = vec3(1.0, 0.97, 0.92), SLATE = vec3(0.93, 0.91, 1.0);

void main() {
    vec3 lean = abs(vFacing);
    // A side's colour laps over the lid's edge, so that its state shows from behind and end on.
    vec2 inset = vSize.xy - abs(vLocal.xy);
    bool lid = vSize.w > 0.5 || min(inset.x, inset.y) > LAP;
    vec2 ends = inset.x < inset.y ? vWet.xy : vWet.zw;
    float wet = lid ? vTouch.w : (inset.x < inset.y ? vLocal.x : vLocal.y) > 0.0 ? ends.x : ends.y;

    vec3 from = vLocal - vTouch.xyz;
    float scallop = abs(fract(0.9 * from.x + 0.7 * from.y + 0.8 * from.z) - 0.5);
    float ahead = length(from) + 0.6 * scallop * scallop - wet * (2.0 * length(vSize.xyz) + 1.0);
    float painted = step(0.001, wet) * fall(-0.03, 0.03, ahead);

    float hatch = smoothstep(0.30, 0.42, abs(fract(1.4 * (vLocal.x + vLocal.y + vLocal.z)) - 0.5));
    vec3 bare = mix(mix(CHALK, SLATE, vSize.w), vColor.rgb, 0.03 + 0.17 * vSize.w + 0.10 * hatch);
    float lip = smoothstep(-0.45, 0.0, ahead) * step(wet, 0.999);
    vec3 paint = mix(bare, mix(vColor.rgb, vec3(1.0), 0.55 * lip), painted);
    vec3 normal = normalize(vNormal);
    float bevel = fall(0.9, 0.99, max(max(lean.x, lean.y), lean.z));  // or whole faces would glare
    oColor = vec4(lit(paint, vColor.a * painted * bevel, vPlace, normal, uBack, 0.14), 1.0);
}
