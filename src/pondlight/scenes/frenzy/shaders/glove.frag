// A boxing glove. Its badge has the shape of its school's fish: round, or a triangle.
in vec2 vLocal;
flat in vec4 vColor, vState;
flat in float vPixel;
out vec4 oColor;

float box(vec2 p, vec2 size, float corner) {
    vec2 d = abs(p) - size + corner;
    return length(max(d, 0.0)) + min(max(d.x, d.y), 0.0) - corner;
}
float inside(float distance) { return sat(0.5 - distance / vPixel); }

vec3 leather(vec3 dye, vec2 p) {
    vec3 normal = normalize(vec3(p, sqrt(max(1.05 - dot(p, p), 0.02))));
    float lit = dot(normal, vec3(-0.35, 0.6, 0.72));
    vec3 color = mix(dye * dye * vec3(0.72, 0.5, 0.72), dye * 1.04, smoothstep(-0.1, 0.85, lit));
    return mix(color, vec3(1.0), 0.75 * smoothstep(0.955, 0.985, lit));
}

void main() {
    vec2 p = vLocal, thumbAt = rotation(-0.42) * (p - vec2(-0.78, -0.3));
    float fist = box(p * vec2(1.0 - 0.12 * p.y, 1.0) - vec2(0.06, 0.0), vec2(0.88, 1.0), 0.74);
    float thumb = box(thumbAt, vec2(0.33, 0.56), 0.33);
    float cuff = box(p - vec2(0.05, -1.2), vec2(0.62, 0.36), 0.16);
    float whole = min(min(fist, thumb), cuff);
    vec3 dye = vColor.rgb, ink = dye * dye * vec3(0.25, 0.12, 0.3);

    vec3 color = mix(vec3(1.0, 0.98, 0.93), vec3(0.66, 0.74, 0.84), sat(0.3 + 0.8 * p.x));
    color = mix(color, dye, inside(abs(p.y + 1.27) - 0.08));
    color = mix(color, ink, inside(fist - 0.05));
    color = mix(color, leather(dye, p * vec2(0.98, 0.92)), inside(fist));
    vec2 b = p - vec2(0.16, -0.08);
    float badge = vColor.w < 0.5 ? length(b) - 0.3 : max(0.866 * abs(b.x) + 0.5 * b.y, -b.y) - 0.21;
    color = mix(color, vec3(1.0, 0.98, 0.93), inside(badge));
    color = mix(color, ink, inside(thumb - 0.05) * smoothstep(-0.45, -0.1, thumbAt.y));
    color = mix(color, leather(dye, thumbAt / vec2(0.42, 0.7)), inside(thumb));
    color = mix(ink, color, inside(whole));

    // The halo shows its strength, and the streaks its speed.
    float halo = 0.5 * vState.y * bump(max(whole, 0.0) * 1.7);
    float behind = sat((-p.y - 0.6) / (1.6 + 4.0 * vState.x));
    float streak = vState.x * step(p.y, 0.0) * (1.0 - behind) * bump(p.x / (1.15 - 0.6 * behind)) * (0.65 + 0.35 * cos(p.x * 13.0));
    vec4 glow = vec4(mix(dye, vec3(1.0), 0.55), 0.6) * sat(halo + 1.2 * streak);
    glow = mix(glow, vec4(1.0), 0.9 * inside(whole - 0.15));
    oColor = mix(glow, vec4(color, 1.0), inside(whole - 0.06)) * vState.w;
}
