"""Sets Pondlight up in .venv and starts it.

python run.py [ARGUMENTS]         runs `pondlight ARGUMENTS`
python run.py test [ARGUMENTS]    runs the tests
python run.py bench [NAME...]     runs the benchmarks
python run.py download FOLDER     builds the download that needs no Python; `kit` is the same
"""

import hashlib
import importlib.util
import itertools
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = str(VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
GRAPHICS = ["libegl1", "libegl-mesa0", "libgl1", "libglx-mesa0", "libgl1-mesa-dri"]
TEST_TOOLS = ["xvfb", "xauth", "xdotool", "libxext6", "libxrandr2", "liblo-tools", "poppler-utils"]
TEST_TOOLS += ["freenect"]  # for fakenect, which replays a Kinect's frames
TEST_TOOLS += ["glslang-tools", "chromium"]
# Three keep two cores busy, since many tests wait for a window, a browser or a timeout.
SIDE_BY_SIDE = ["--numprocesses=3", "--dist=loadfile", "--no-loadscope-reorder"]
SCRIPTS = {"bench": "benchmarks/run_all.py", "download": "scripts/download/build.py"}
# Messages and the manual name a `pondlight` command, which this set-up puts on no PATH.
HOW_TO_TYPE = (
    'Where a message or the manual says "pondlight", type "python run.py" in its place.\n'
    'For example, "pondlight doctor" is "python run.py doctor".'
)
HAS_DISPLAY = "from pondlight.gfx.context import has_display; raise SystemExit(not has_display())"


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def set_up(*command: str, failure: str) -> None:
    """Run a step of the set-up, keeping its chatter off standard output."""
    quiet = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
    if subprocess.run(command, stdout=sys.stderr, env=quiet).returncode:
        sys.exit(failure)


def is_installed(package: str) -> bool:
    query = ["dpkg-query", "--show", "--showformat=${db:Status-Status}\n", package]
    return "installed" in subprocess.run(query, capture_output=True, text=True).stdout.split()


def install_debian_packages(packages: list[str]) -> None:
    if sys.platform != "linux" or not shutil.which("apt-get"):
        return
    if not importlib.util.find_spec("ensurepip"):
        packages = [*packages, "python3-venv"]
    missing = [package for package in packages if not is_installed(package)]
    if missing and os.geteuid() == 0:
        subprocess.run(["apt-get", "update", "-qq"], stdout=sys.stderr)
        install = ["apt-get", "install", "-qq", "--yes", "--no-install-recommends", *missing]
        set_up(*install, failure=f"Could not install {' '.join(missing)}. See above for why.")
    elif missing:
        say(f"Some system packages are missing. Run:\n  sudo apt-get install {' '.join(missing)}")


def install_pondlight(extras: str) -> None:
    """Install once, and again whenever the project's requirements or its folder change."""
    recipe = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    done = VENV / f"installed{extras}"
    if Path(PYTHON).exists() and done.exists() and done.read_text() == recipe:
        return
    say("Setting Pondlight up. This takes a minute or two, the first time only.")
    set_up(sys.executable, "-m", "venv", str(VENV), failure=f"Could not make {VENV}.")
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--only-binary", ":all:"]
    set_up(*pip, "--editable", f"{ROOT}{extras}", failure="Could not install. Is the network up?")
    if extras != "[test]":  # which prepares on every run
        # If this fails, each scene compiles as it opens, and says what is wrong.
        subprocess.run([PYTHON, "-P", "-m", "pondlight", "prepare"], stdout=sys.stderr)
    done.write_text(recipe)
    (VENV / "installed").write_text(recipe)
    say(HOW_TO_TYPE)


def film_instead(arguments: list[str]) -> list[str]:
    names = (Path(f"pondlight{f'-{n}' if n > 1 else ''}.mp4") for n in itertools.count(1))
    film = next(name for name in names if not name.exists())
    say(f"There is no display, so Pondlight is writing a short film instead: {film}")
    played = [word for word in arguments[1:] if word != "--fullscreen"]
    demo = ["littlefish", "--input", "bot", "--seconds", "16", "--size", "960x540"]
    return ["render", *(played or demo), "--out", str(film)]


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Pondlight needs Python 3.11 or later.")
    if arguments[:1] == ["kit"]:
        arguments = ["download", *arguments[1:]]
    job = arguments[0] if arguments and arguments[0] in ("test", *SCRIPTS) else ""
    if job == "download":
        install_debian_packages(
            ["nsis"] if {"windows", "--platform=windows"} & {*arguments} else []
        )
    else:
        install_debian_packages(GRAPHICS + TEST_TOOLS if job else GRAPHICS)
    install_pondlight(job and f"[{job}]")
    if job in ("test", "bench"):
        os.environ["PONDLIGHT_BODYPIX_URL"] = ""  # tests never try the network for it
    if job in SCRIPTS:
        return subprocess.run([PYTHON, str(ROOT / SCRIPTS[job]), *arguments[1:]]).returncode
    if job == "test":
        set_up(PYTHON, "-m", "pondlight", "models", failure="The tests need the tracking models.")
        set_up(
            PYTHON, "-m", "pondlight", "prepare", failure="The tests need OpenGL and the sandbox."
        )
        pytest = [PYTHON, "-m", "pytest", *(arguments[1:] or SIDE_BY_SIDE)]
        return subprocess.run(pytest, cwd=ROOT).returncode
    wants_window = arguments[:1] in ([], ["play"]) and "--help" not in arguments
    if wants_window and subprocess.run([PYTHON, "-c", HAS_DISPLAY]).returncode:
        arguments = film_instead(arguments)
    with subprocess.Popen([PYTHON, "-P", "-m", "pondlight", *arguments]) as product:
        # Ctrl-C reaches the product too, which needs a moment to finish its files.
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        signal.signal(signal.SIGTERM, lambda *_: product.terminate())
        return product.wait()


if __name__ == "__main__":
    code = main(sys.argv[1:])
    if code and os.name == "nt" and not sys.argv[1:] and sys.stdin and sys.stdin.isatty():
        input(
            "Press Enter to close."
        )  # after a double click, the message would go with the console
    sys.exit(code)
