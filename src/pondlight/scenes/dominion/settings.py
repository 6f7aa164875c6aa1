from pondlight.core.settings import Settings, setting

ARMIES = ("clones", "undead", "robots", "bugs")


class DominionSettings(Settings):
    goal: int = setting(900, "The hoard that wins", 200, 3000, "crystals")
    time_limit: float = setting(600.0, "When the goal has shrunk to nothing", 180, 1200, "s")
    shields: float = setting(240.0, "How long the labs cannot be attacked", 0, 600, "s")
    guide: bool = setting(True, "Whether the first match teaches the controls")
    first_army: str = setting("clones", "Orange's army, if nobody chooses", choices=ARMIES)
