"""Play 40 matches of Dominion between bots: `python scripts/dominion_tournament.py [MATCHES]`.

The armies move round one corner from each match to the next. Exits with 1 if a target is missed.
"""

import sys
from collections import Counter
from statistics import median

from pondlight.core.inputs import Controls, Inputs
from pondlight.core.world import BOT, STEPS_PER_SECOND
from pondlight.scenes.dominion.bot import DominionBot
from pondlight.scenes.dominion.settings import ARMIES, DominionSettings
from pondlight.scenes.dominion.world import Dominion

LONGEST = 620  # seconds: the time limit, with the lobby and countdown
SEATED = Inputs(seats=(Controls(held=frozenset({BOT})),) * 4)


def play(seed: int, playing: tuple[int, ...] = (0, 1, 2, 3)) -> Dominion:
    """Return a match at its end. The seats that are not `playing` never touch a button."""
    world = Dominion(DominionSettings().changed({"first_army": ARMIES[seed % 4]}), seed)
    bots = [DominionBot(seat, seed) if seat in playing else None for seat in range(4)]
    world.advance(SEATED)
    while not world.finished and world.steps < LONGEST * STEPS_PER_SECOND:
        world.advance(Inputs(seats=tuple(bot.play(world) if bot else Controls() for bot in bots)))
    return world


def main(matches: int) -> bool:
    ways, corners, armies, seconds = Counter(), Counter(), Counter(), []
    for seed in range(1, matches + 1):
        stats = play(seed).state()["stats"]
        army = stats["players"].get(stats["winner"], {}).get("army")
        ways[stats["way"]] += 1
        corners[stats["winner"]] += 1
        armies[army] += 1
        seconds.append(stats["match_time"])
        print(
            f"{seed}: {stats['winner']} ({army}) by {stats['way']} in {seconds[-1]:.0f} s",
            flush=True,
        )
    against_idle = [play(seat + 1, (seat,)).arena.winner == seat for seat in range(4)]
    print(f"ways {dict(ways)}\ncorners {dict(corners)}\narmies {dict(armies)}")
    print(f"median {median(seconds):.0f} s ({min(seconds):.0f} to {max(seconds):.0f})")
    targets = {
        "every match ends": None not in ways,
        "each way to win occurs": {"stars", "crystals", "labs"} <= set(ways),
        "no corner wins over half": max(corners.values()) <= matches / 2,
        "no army wins over half": max(armies.values()) <= matches / 2,
        "every match lasts 5 to 10 minutes": min(seconds) >= 300 and max(seconds) <= 601,
        "a bot beats idle seats, from each corner": all(against_idle),
    }
    for target, met in targets.items():
        print(f"{target}: {'met' if met else 'MISSED'}")
    return all(targets.values())


if __name__ == "__main__":
    sys.exit(not main(int(sys.argv[1]) if sys.argv[1:] else 40))
