"""Measure how well Odd One Out hides its players: `python scripts/odd_one_out_hiding.py [SEEDS]`.

The people and the measures are the tests'. Real people come from ../shared/footage, if it is there.
It exits 1 if a measure tells players from computer characters.
"""

import sys
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from statistics import median

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT / "tests"))

from helpers import start  # noqa: E402
from scenes.odd_one_out import people as odd_people  # noqa: E402

from pondlight.core.inputs import Inputs  # noqa: E402
from pondlight.core.stage import to_stage  # noqa: E402
from pondlight.inputs.vision.capture.media import read_frames  # noqa: E402
from pondlight.inputs.vision.interpolation import interpolate  # noqa: E402
from pondlight.inputs.vision.tracking.tracker import Tracker  # noqa: E402

People = Callable[[float], Inputs]
FIRST_SEED = 1000  # clear of those that the game's constants were fitted on
LOWEST, HIGHEST = 0.3, 0.7
CLIPS = ROOT.parent / "shared/footage/hands"


def signers() -> Callable[[int], People]:
    """Four tracked people, each playing one of the signing clips forwards and back."""
    takes = []
    for name in "walk", "want", "milk":
        frames = [rgb for _, rgb in read_frames(CLIPS / f"{name}.mkv")]
        there_and_back, tracker = (frames + frames[::-1]) * 2, Tracker(["bodies"])
        takes.append([tracker.track(rgb, n / 10) for n, rgb in enumerate(there_and_back[::3])])

    def four(seed: int) -> People:
        def at(time: float) -> Inputs:
            people = []
            for n in range(4):
                take = takes[(seed + n) % len(takes)]
                frame, share = divmod(10 * time + 7 * n + seed, 1)
                pair = (take[int(frame + ahead) % len(take)] for ahead in (0, 1))
                seen = to_stage(interpolate(*pair, share), odd_people.ASPECT)
                people += [replace(person, id=n) for person in seen[:1]]
            return Inputs(people=tuple(people))

        return at

    return four


def main(seeds: range) -> int:
    pairs = [pair for seed in seeds for pair in enumerate(odd_people.found_by_cursor(seed))]
    own = sum(seat == found for seat, found in pairs)
    others = sum(found not in (seat, None) for seat, found in pairs)
    print(f"Of {len(pairs)} cursors, {own} were most like their own character's wrist,", end=" ")
    print(f"and {others / 3:.1f} like any one other player's; chance is one in ten")
    casts = {"Made-up people": odd_people.dancers}
    if CLIPS.is_dir():
        casts["Tracked footage"] = signers()
    telling = []
    for name, cast in casts.items():
        films = [film for seed in (101, 102, 103) for film in odd_people.filmed(seed, cast(seed))]
        for against, given in ("generated motion", []), ("12 films", films):
            rounds = (odd_people.watch(seed, cast(seed), films=given) for seed in seeds)
            measured = odd_people.separation(rounds)
            shares = (f"{k} {v:.2f}" for k, v in measured.items())
            print(f"{name} against {against}: {', '.join(shares)}; chance is 0.50", flush=True)
            outside = (k for k, v in measured.items() if not LOWEST <= v <= HIGHEST)
            telling += [f"{name} against {against}: {measure}" for measure in outside]
    winners, lengths = Counter[str](), []
    for seed in seeds:
        session = start("odd-one-out", seed, bots=4)
        odd_people.until(session, "result", seconds=200)
        winners[session.state()["stats"]["winner"]] += 1
        lengths.append(session.world.spent)
    print(f"Bots: {dict(winners)}; the median round is {median(lengths):.0f} s")
    for line in telling:
        print(f"{line} is outside {LOWEST} to {HIGHEST}", file=sys.stderr)
    return 1 if telling else 0


if __name__ == "__main__":
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 30
    sys.exit(main(range(FIRST_SEED, FIRST_SEED + count)))
