"""Redraw the launcher's cards and the scenes' pictures. screenshots.py takes the guides'.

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
    "dominion": "--seed 6 --seconds 236",
    "cubed": "--seed 3 --seconds 154",
    "orbs": "--set stage=32 --seconds 16.2",
}
HABITATS = (  # of Little Fish, side by side in docs/pictures/habitats.jpg
    "--set habitat=ocean --seed 1 --seconds 21.1",
    "--set habitat=reef --seed 8 --seconds 20",
    "--set habitat=reef --set hour=0 --seed 3 --seconds 10 --input bot",
)
# A card is shown in every language, so it leaves out the scene's words.
WITHOUT_WORDS = """
from dataclasses import replace
from pondlight.cli import main
from pondlight.scenes import SCENES
SCENES |= {name: replace(scene, overlay=None) for name, scene in SCENES.items()}
main()
"""


def still_of(name: str, options: str, words: bool = True) -> Image.Image:
    with tempfile.TemporaryDirectory() as folder:
        still = Path(folder) / "still.png"
        program = ("-m", "pondlight") if words else ("-c", WITHOUT_WORDS)
        render = [sys.executable, *program, "render", name, "--out", str(still)]
        subprocess.run([*render, *options.split()], check=True)
        return Image.open(still).convert("RGB")


def draw_habitats() -> None:
    sheet = Image.new("RGB", (1920, 720))
    ocean, day, night = (still_of("littlefish", options) for options in HABITATS)
    for picture, corner in (
        (ocean, (0, 0)),
        (day.reduce(2), (1280, 0)),
        (night.reduce(2), (1280, 360)),
    ):
        sheet.paste(picture, corner)
    sheet.save(ROOT / "docs/pictures/habitats.jpg", quality=88)


def main(names: list[str]) -> None:
    for name in names or SHOTS:
        if name == "littlefish":
            draw_habitats()
        still_of(name, SHOTS[name]).save(ROOT / f"docs/pictures/{name}.jpg", quality=88)
        card = still_of(name, SHOTS[name], words=False).resize((800, 450), Image.Resampling.LANCZOS)
        card.save(ROOT / f"src/pondlight/scenes/{name.replace('-', '_')}/card.jpg", quality=88)


if __name__ == "__main__":
    main(sys.argv[1:])
