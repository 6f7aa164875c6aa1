"""The score of a match: best of three rounds, any of which may be drawn."""

from dataclasses import dataclass, field

ROUNDS = 3
COMBO_SECONDS = 1.5  # between two knockouts of one combo


def leader(scores: tuple[int, int]) -> int | None:
    return None if scores[0] == scores[1] else int(scores[1] > scores[0])


@dataclass
class Tally:
    """What one player has done in a match."""

    punches: int = 0
    knockouts: int = 0
    own_fish: int = 0
    best_combo: int = 0
    combo: int = 0
    last_knockout: float = -COMBO_SECONDS

    def knock_out(self, time: float) -> int:
        """Count one of the rival's fish, and return the length of the combo."""
        self.combo = self.combo + 1 if time - self.last_knockout < COMBO_SECONDS else 1
        self.knockouts, self.last_knockout = self.knockouts + 1, time
        self.best_combo = max(self.best_combo, self.combo)
        return self.combo


@dataclass
class Match:
    rounds: list[int | None] = field(default_factory=list)  # who won each
    tallies: tuple[Tally, Tally] = field(default_factory=lambda: (Tally(), Tally()))

    @property
    def wins(self) -> tuple[int, int]:
        return self.rounds.count(0), self.rounds.count(1)

    @property
    def decided(self) -> bool:
        return len(self.rounds) == ROUNDS or max(self.wins) > ROUNDS / 2
