"""Redraw the launcher's cards and the manual's pictures.

`python scripts/pictures.py [SCENE...]`
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image

ROOT = Path(__file__).parents[1]
SHOTS = {
    "littlefish": "--input bot --seconds 12 --seed 3",
    "tank": "--seconds 130 --seed 1 --set statistics=off",
    "koi": "--seed 2 --seconds 6",
    "frenzy": "--seed 3 --seconds 26.53 --set bot=hard",
    "odd-one-out": "--seed 1 --seconds 9",
    "dominion": "--seed 6 --seconds 320",
    "cubed": "--seed 3 --seconds 154",
    "orbs": "--set stage=20 --seconds 2.9",
}


def main(names: list[str]) -> None:
    for name in names or SHOTS:
        with tempfile.TemporaryDirectory() as folder:
            still = Path(folder) / "still.png"
            render = [sys.executable, "-m", "pondlight", "render", name, "--out", str(still)]
            subprocess.run([*render, *SHOTS[name].split()], check=True)
            picture = Image.open(still).convert("RGB")
        picture.save(ROOT / f"docs/{name}.jpg", quality=88)
        card = picture.resize((800, 450), Image.Resampling.LANCZOS)
        card.save(ROOT / f"src/pondlight/scenes/{name.replace('-', '_')}/card.jpg", quality=88)


if __name__ == "__main__":
    main(sys.argv[1:])
