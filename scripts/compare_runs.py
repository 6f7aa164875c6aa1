"""Checks that a change leaves every scene's behaviour as it was.

python scripts/compare_runs.py record FOLDER [SCENE...]     before the change
python scripts/compare_runs.py compare FOLDER [SCENE...]    after it

Each scene is played by its bots, and by made-up people who come, go and press at random on every
kind of device. Their events, states and a few frames are kept, and differences are listed.
"""

import json
import os
import sys
import tempfile
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path

import numpy as np
from PIL import Image

from pondlight.app.run_config import RunConfig
from pondlight.app.session import Session
from pondlight.core.actions import PADS, bound_keys
from pondlight.core.inputs import Hand, Inputs, Person
from pondlight.core.scene import Scene, load
from pondlight.gfx import context
from pondlight.scenes import SCENES

SIZE, FRAMES, DIFFERENT = (640, 360), 8, 12  # out of 255
BOT_SECONDS = {"frenzy": 240, "odd-one-out": 90, "dominion": 540, "cubed": 120, "orbs": 90}
DEVICES = "mouse", "keys", "pads", "bodies", "hands", "keys pads", "mouse pads", "mouse keys"
DEVICES += "bodies keys", "hands pads", "mouse keys pads bodies hands"
BODY = {"nose": (0, -0.1), "shoulder": (0.04, 0), "elbow": (0.07, 0.1), "hip": (0.03, 0.25)}


def people(scene: Scene, devices: str, seed: int) -> Iterator[Inputs]:
    """Yield each step's input."""
    rng, keys = np.random.default_rng(seed), sorted(bound_keys(scene.actions))
    buttons = [*keys] * ("keys" in devices) + ["mouse", "mouse", "right mouse"] * (
        "mouse" in devices
    )
    buttons += [f"{pad}.{it}" for pad in PADS[:3] for it in "aaabxy"] * ("pads" in devices)
    places, goals = rng.random((2, 8, 2))
    held: set[str] = set()
    here, fists, ids = np.zeros(3, bool), np.zeros(3, bool), np.arange(3)
    for step in range(10**9):
        goals = np.where(rng.random((8, 1)) < 0.01, rng.random((8, 2)), goals)
        places = places + 0.06 * (goals - places)
        at = [(round(x, 3), round(y, 3)) for x, y in places.tolist()]
        turned = rng.random(3) < np.where(here, 0.0006, 0.002)
        ids = ids + 3 * (turned & (rng.random(3) < 0.5))
        here, fists = here ^ turned, fists ^ (rng.random(3) < 0.03)
        held = {it for it in sorted(held) if rng.random() > 0.03}
        pressed = [str(rng.choice(buttons))] if buttons and rng.random() < 0.05 else []
        held.update(pressed)
        seen = []
        for n in np.flatnonzero(here).tolist():
            x, hand = 0.2 + 0.3 * n, at[4 + n]
            if "bodies" in devices and (n or "hands" not in devices):
                wrist = x + 0.2 * (hand[0] - 0.3), 0.2 + 0.5 * hand[1]
                joints = {"right_wrist": (*wrist, 1.0), "left_wrist": (x - 0.07, 0.65, 1.0)}
                for side, way in ("left_", -1), ("right_", 1):
                    for part, (out, down) in BODY.items():
                        joints[side * (part != "nose") + part] = x + way * out, 0.4 + down, 1.0
                seen.append(Person(int(ids[n]), hands=(Hand(*wrist),), joints=joints))
            elif "hands" in devices:
                seen.append(Person(int(ids[n]), hands=(Hand(*hand, bool(fists[n])),)))
        pushing = "pads" in devices and step // 40 % 3 == 0
        yield Inputs(
            people=tuple(seen),
            keys=tuple(it for it in pressed if it != "mouse"),
            clicks=(at[0],) * ("mouse" in pressed),
            held=frozenset(held),
            pointer=at[0] if "mouse" in devices else None,
            sticks={
                PADS[n]: (2 * at[n + 1][0] - 1, 2 * at[n + 1][1] - 1) for n in range(3 * pushing)
            },
        )


def play(scene: Scene, devices: str, seed: int) -> tuple[list[str], Image.Image]:
    from pondlight.gfx.gpu import Gpu
    from pondlight.gfx.view import Painter
    from pondlight.ui.canvas import Canvas

    settings, declared = scene.settings(), scene.settings.declarations()
    if devices != "bots" and "time_limit" in declared:  # so that there are rematches
        settings = settings.changed({"time_limit": declared["time_limit"].low})
    bots = max(scene.seats, 1) * (devices == "bots")
    session = Session(RunConfig(scene, settings, seed, bots=bots), SIZE[0] / SIZE[1])
    seconds = BOT_SECONDS.get(scene.name, 20) if bots else 150 if scene.seats else 10
    inputs, lines = people(scene, devices, seed), []
    with Gpu() as gpu, Painter(scene, session.world) as painter:
        target, canvas, pictures = gpu.layer(SIZE), Canvas(gpu), []
        overlay = load(scene.overlay)(session.world) if scene.overlay else None
        moments = np.geomspace(40, 60 * seconds - 1, FRAMES).astype(int).tolist()
        for step in range(60 * seconds):
            painter.observe(events := session.step(next(inputs)))
            lines += [event.to_json() for event in events]
            moments += [step + 200 for it in events if it.name == "result" and len(moments) < 10]
            if step % 300 == 0:
                lines.append(json.dumps(session.state()))
            if step in moments:
                painter.draw(target)
                if overlay:
                    canvas.begin(target)
                    overlay.draw(canvas, session.inputs.pointer)
                pictures.append(target.read())
        strip = Image.fromarray(np.concatenate(pictures))
    return [*lines, json.dumps(session.state())], strip


def rounded(line: str) -> object:
    """The last digits of a number change with the order of a sum."""
    return line and json.loads(line, parse_float=lambda it: round(float(it), 8))


def differences(before: Path, lines: list[str], strip: Image.Image) -> Iterator[str]:
    pairs = zip_longest(before.with_suffix(".jsonl").read_text().splitlines(), lines, fillvalue="")
    for number, (old, new) in enumerate(pairs, 1):
        if rounded(old) != rounded(new):
            start = max(next(n for n, (a, b) in enumerate(zip_longest(old, new)) if a != b) - 90, 0)
            yield f"line {number}\n    was {old[start:][:200]}\n    now {new[start:][:200]}"
            break
    old_strip = Image.open(before.with_suffix(".png"))
    if old_strip.size != strip.size:
        yield "another number of frames"
    elif (
        changed := np.abs(np.subtract(old_strip, strip, dtype=int)).max(axis=2) > DIFFERENT
    ).any():
        shares = changed.reshape(-1, SIZE[0] * SIZE[1]).mean(axis=1)
        strip.save(before.with_suffix(".now.png"))
        yield f"frames differ in {' '.join(f'{100 * it:.2f}' for it in shares)}% of their pixels"


def main(job: str, folder: str, *names: str) -> int:
    Path(folder).mkdir(parents=True, exist_ok=True)
    different = 0
    for scene in [SCENES[name] for name in names] or SCENES.values():
        cases = ["bots", "bots", *(DEVICES if scene.seats else DEVICES[-1:])]
        for seed, devices in enumerate(cases, 1):
            path = Path(folder, f"{scene.name} {seed} {devices}")
            lines, strip = play(scene, devices, seed)
            if job == "record":
                path.with_suffix(".jsonl").write_text("\n".join(lines))
                strip.save(path.with_suffix(".png"))
            else:
                found = list(differences(path, lines, strip))
                print(f"{path.name}: {'; '.join(found) or 'the same'}", flush=True)
                different += bool(found)
    return bool(different)


if __name__ == "__main__":
    if sys.argv[1:2] not in (["record"], ["compare"]) or len(sys.argv) < 3:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as home, context.offscreen():
        os.environ["PONDLIGHT_HOME"] = home  # with nobody's drawings in it
        sys.exit(main(*sys.argv[1:]))
