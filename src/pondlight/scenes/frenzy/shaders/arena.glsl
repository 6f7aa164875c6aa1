// Places are in the arena's metres, y down, as in arena.py.
const vec2 MIDDLE = vec2(8.0, 4.5);
const float LINE = 2.3, SEA_HORIZON = 3.72, SURFACE = 4.5;
const vec2 SUN_AT = vec2(5.3, 3.2);
const vec3 FOAM = vec3(0.93, 1.0, 0.98);
uniform float uMetre;  // in stage heights
uniform float uPixel;  // in metres

vec2 halfView() { return vec2(uAspect, 1.0) * 0.5 / uMetre; }
vec4 arenaToClip(vec2 p) { return vec4((p - MIDDLE) / halfView() * vec2(1.0, -1.0), 0.0, 1.0); }
float within(float distance) { return sat(0.5 - distance / uPixel); }
