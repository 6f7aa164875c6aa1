from pondlight.core.settings import Settings, setting

MAX_FISH = 100_000


class LittlefishSettings(Settings):
    fish: int = setting(300, "How many fish there are", 0, MAX_FISH)
    speed: float = setting(4.0, "How fast a calm fish swims", 0.5, 10, "body lengths/s")
    separation: float = setting(1.0, "How firmly a fish keeps its distance", 0, 3, "times normal")
    alignment: float = setting(1.0, "How closely it heads the same way", 0, 3, "times normal")
    cohesion: float = setting(1.0, "How tightly the school holds together", 0, 3, "times normal")
    flee_radius: float = setting(1.0, "How far off people frighten fish", 0.2, 3, "times normal")
    bolt_speed: float = setting(22.0, "How fast a startled fish bolts", 5, 40, "body lengths/s")
    contagion: float = setting(0.9, "The share of a fright that passes to a neighbour", 0, 0.98)
    fright_time: float = setting(2.5, "How long a fright takes to fade", 0.5, 15, "s")
    curiosity: float = setting(0.25, "The share of fish bold enough to visit a still mouth", 0, 1)
