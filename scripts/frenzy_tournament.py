"""Play Frenzy's bots against each other over 20 seeds: `python scripts/frenzy_tournament.py`.

Exits with 1 if a target is missed.
"""

import sys
from collections import Counter
from statistics import median

from pondlight.app.run_config import RunConfig
from pondlight.app.session import Session
from pondlight.core.inputs import Inputs
from pondlight.core.world import SEAT_NAMES, STEPS_PER_SECOND
from pondlight.scenes import SCENES

SEEDS = range(1, 21)
LONGEST = 500  # seconds: three full rounds, with their countdowns and breaks
JOIN_KEYS = "space", "return"


def play(seed: int, levels: tuple[str, str]) -> tuple[str | None, list[dict]]:
    """Return the winner and the rounds. An "idle" player joins and then does nothing."""
    scene, idle = SCENES["frenzy"], "idle" in levels
    chosen = zip(("orange_bot", "bot"), levels, strict=True)
    settings = scene.settings().changed({n: "easy" if v == "idle" else v for n, v in chosen})
    session, rounds = Session(RunConfig(scene, settings, seed, bots=0 if idle else 2)), []
    session.step(Inputs(keys=(JOIN_KEYS[levels.index("idle")],) if idle else ()))
    for _ in range(LONGEST * STEPS_PER_SECOND):
        rounds += [event.details for event in session.step() if event.name == "round_over"]
        if session.world.finished:
            break
    return session.state()["stats"]["winner"], rounds


def series(first: str, second: str) -> tuple[Counter, int, float]:
    """The two change sides from seed to seed. Return wins by side, `first`'s wins, and a median."""
    sides, won, rounds = Counter(), 0, []
    for seed in SEEDS:
        winner, played = play(seed, (second, first) if seed % 2 else (first, second))
        sides[winner] += 1
        won += winner == SEAT_NAMES[seed % 2]
        rounds += played
    seconds = [one["seconds"] for one in rounds]
    knockouts = sum(one["cause"] == "knockout" for one in rounds)
    print(
        f"{first} against {second}: the first wins {won} of {len(SEEDS)}; by side {dict(sides)}; "
        f"median round {median(seconds):.0f} s ({min(seconds):.0f} to {max(seconds):.0f}); "
        f"{knockouts} knockouts in {len(rounds)} rounds",
        flush=True,
    )
    return sides, won, median(seconds)


def main() -> bool:
    even, _, seconds = series("medium", "medium")
    uneven, hard_wins, _ = series("hard", "easy")
    idle, easy_wins, _ = series("easy", "idle")
    targets = {
        "every match ends": None not in even + uneven + idle,
        "both sides win some": all(even[name] for name in SEAT_NAMES[:2]),
        "the median round lasts one to two minutes": 60 <= seconds <= 120,
        "hard beats easy in at least 80%": hard_wins >= 0.8 * len(SEEDS),
        "an idle player always loses": easy_wins == len(SEEDS),
    }
    for target, met in targets.items():
        print(f"{target}: {'met' if met else 'MISSED'}")
    return all(targets.values())


if __name__ == "__main__":
    sys.exit(not main())
