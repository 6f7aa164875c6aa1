"""Install Pondlight as strangers would, and render every scene from each install. Linux only.

One is the school kit's wheel, installed and run with no network. The other is the last commit, from
a git URL. Each has a clean environment and a new home, outside the checkout.
"""

import os
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from PIL import Image, ImageStat

from pondlight.scenes import SCENES

ROOT = Path(__file__).parents[1]
NO_NETWORK = "unshare", "--map-current-user", "--net"
PLAIN = 12  # the least spread of a picture that has anything in it


def run(home: Path, *command: object, **more: str) -> str:
    ours = ("PONDLIGHT", "XDG_CACHE", "XDG_DATA", "PYTHON", "NUMBA", "DISPLAY")
    env = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    env |= {"PONDLIGHT_BODYPIX_URL": ""} | more
    done = subprocess.run([*map(str, command)], cwd=home, env=env, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{shlex.join(done.args)} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def use(home: Path, *pondlight: object) -> None:
    """Reach every kind of file that the package must carry."""
    for name in SCENES:
        film = "--seconds", 0.5, "--size", "320x180", "--out", f"{name}.png"
        run(home, *pondlight, "render", name, *film, HOME=str(home))
        if max(ImageStat.Stat(Image.open(home / f"{name}.png")).stddev) < PLAIN:
            sys.exit(f"{name} drew a plain picture.")
    for words in "lab new", "exhibit new", "learn":
        run(home, *pondlight, *words.split(), HOME=str(home))
    run(home, *pondlight, "learn", "copy", 5, "lesson", HOME=str(home))
    run(home, *pondlight, "learn", "check", 5, "lesson/solution.py", HOME=str(home))


def from_the_kit(folder: Path) -> str:
    (home := folder / "Zoë's 100% home").mkdir()
    run(home, sys.executable, ROOT / "scripts/kit/build.py", folder / "kit")
    run(home, *NO_NETWORK, sys.executable, folder / "kit/install.py", HOME=str(home))
    entry = (home / "Desktop/Pondlight.desktop").read_text(encoding="utf-8")
    pondlight = *NO_NETWORK, *shlex.split(entry.partition("Exec=")[2].replace("%%", "%"))
    if not any(home.glob(".local/pondlight-program/**/sandbox-*.cwasm")):
        sys.exit("The kit's installer did not build the lessons' sandbox.")
    use(home, *pondlight)
    find = "--find", "hands,faces,bodies", "--out", "people.jsonl"
    run(home, *pondlight, "track", "koi.png", *find, HOME=str(home))
    return f"The kit installs, tracks and renders {len(SCENES)} scenes with no network."


def from_git(folder: Path) -> str:
    (home := folder / "git").mkdir()
    run(home, sys.executable, "-m", "venv", "env")
    run(
        home,
        "env/bin/pip",
        "install",
        "--only-binary=:all:",
        "--no-compile",
        f"git+{ROOT.as_uri()}",
    )
    use(home, "env/bin/pondlight")
    return f"The last commit installs from git and renders {len(SCENES)} scenes."


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor() as pool:
        for said in pool.map(lambda way: way(Path(scratch)), (from_the_kit, from_git)):
            print(said)
