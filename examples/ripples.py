"""Rings of light spread from your hands. It is all one shader."""

from pondlight import run

WATER = """
vec4 shade(vec2 at) {
    float swell = noise(at / 140.0 + 0.2 * time) + 0.5 * noise(at / 60.0 - 0.3 * time);
    float light = 0.45 * swell * (1.2 - at.y / size.y);
    vec3 color = mix(vec3(0.01, 0.07, 0.2), vec3(0.02, 0.36, 0.48), light);
    for (int n = 0; n < hands_count; n++) {
        float away = distance(at, hands[n]) + 26.0 * swell;
        float ring = pow(0.5 + 0.5 * sin(away / 18.0 - 5.0 * time), 5.0);
        color += vec3(0.45, 0.95, 0.9) * ring * exp(-away / 230.0);
    }
    return vec4(color, 1.0);
}
"""


def draw(screen, world):
    screen.shader(WATER, hands=world.pointers)
    if not len(world.pointers):
        screen.text("Show me a hand", (960, 540), size=72, color="lightcyan")


run()
