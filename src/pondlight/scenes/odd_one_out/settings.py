from pondlight.core.settings import Settings, setting


class OddSettings(Settings):
    time_limit: float = setting(180.0, "When a round is a draw", 10, 600, "s")
    solo_limit: float = setting(45.0, "The time that a player alone has", 10, 180, "s")
    finds: int = setting(3, "How often a player alone must find themself", 1, 8, "times")
    hold: float = setting(1.6, "How long a hand rests on an animal to accuse it", 0.8, 4, "s")
    filming: bool = setting(True, "Whether players' moves are kept as films for later rounds")
