from pondlight.core.settings import Settings, setting

MAX_KOI = 20_000
LONGEST_TRAIL = 6  # seconds
SEASONS = ("spring", "summer", "autumn", "winter")


class KoiSettings(Settings):
    fish: int = setting(500, "How many koi there are", 0, MAX_KOI)
    separation: float = setting(1.0, "How firmly a koi keeps its distance", 0, 3, "times normal")
    alignment: float = setting(1.0, "How closely it heads the same way", 0, 3, "times normal")
    cohesion: float = setting(1.0, "How tightly a shoal holds together", 0, 3, "times normal")
    separation_radius: float = setting(1.0, "Koi nearer than this push apart", 0, 4, "koi lengths")
    neighbor_radius: float = setting(2.5, "Koi nearer than this swim together", 0, 8, "koi lengths")
    speed: float = setting(1.3, "The top speed of a calm koi", 0.1, 5, "m/s")
    force: float = setting(2.4, "How hard a koi can steer", 0.1, 12, "m/s²")
    flee_radius: float = setting(1.0, "How near a figure koi turn away", 0.4, 4, "m")
    trail_length: float = setting(3.6, "How long a trail lasts", 0, LONGEST_TRAIL, "s")
    glow: float = setting(1.0, "How brightly the koi shine", 0.2, 3, "times normal")
    season: str = setting("autumn", "The colours of the pond", choices=SEASONS)
    season_length: float = setting(90.0, "How long a season lasts; 0 holds it", 0, 900, "s")
    streaks: bool = setting(True, "A koi that wraps leaves a faint streak across the pond")
    caustics: bool = setting(True, "A web of light moves over the floor")
    fog: bool = setting(True, "Mist lies on the pond and softens the distance")
    top_down: bool = setting(False, "Look straight down, for projecting on a floor")
    drift: bool = setting(True, "The camera drifts while nobody plays")
    player: bool = setting(True, "There is a figure for the keys and pads to move")
