"""Install the Windows download under Wine, and check it. It needs Debian, with xvfb and xdotool.

Wine, the install and what it has compiled stay in the work folder, so later runs can name only the
checks that they want. On two idle ARM cores the whole run takes 40 minutes.
"""

import argparse
import json
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from PIL import Image, ImageGrab, ImageStat
from wine import EMULATED, SETTINGS, Wine

from pondlight.core.folders import cache_folder
from pondlight.scenes import SCENES

ROOT = Path(__file__).parents[2]
PATIENCE = 3600 if EMULATED else 300  # seconds for one step; it only keeps a failure from hanging
SLOWER = 30  # about how much slower emulation is
MANY_COLORS = 3000  # a scene has more, and the screen that comes before it has far fewer
PLAIN = 12  # the least spread of a picture that has anything in it
FLOCK_TESTS = (
    "test_exact.py",
    "test_fast_math.py",
    "test_flock.py::test_any_number_of_threads_gives_the_same_run",
)
SAVES_WHEN_STOPPED = """
import pathlib, sys, threading, time
from pondlight.app.stop_signals import stopping_by
from pondlight.app.window.sticky_keys import allow_shortcuts

stopped, file = threading.Event(), pathlib.Path(sys.argv[1])
with stopping_by(stopped.set):
    allow_shortcuts(False)
    time.sleep(5)
    file.write_text("playing")
    while not stopped.wait(0.1):
        pass
    allow_shortcuts(True)
    time.sleep(1)
    file.write_text("saved")
"""
UNINSTALL_KEY = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\Pondlight"


class Failed(Exception):
    pass


def need(true: object, otherwise: str) -> None:
    if not true:
        raise Failed(otherwise)


def has_picture(image: Image.Image) -> bool:
    return max(ImageStat.Stat(image.convert("RGB")).stddev) >= PLAIN


def xdotool(*words: str) -> str:
    return subprocess.run(["xdotool", *words], capture_output=True, text=True).stdout.strip()


def window_named(title: str) -> str:
    return xdotool("search", "--onlyvisible", "--name", title).partition("\n")[0]


class Checks:
    """Each public method is a check. It returns what it found, or raises Failed."""

    def __init__(self, wine: Wine, installer: Path | None, clip: Path) -> None:
        self._wine, self._installer, self._clip = wine, installer, clip
        self._user = wine.drive / "users" / SETTINGS["USER"]
        self._program = self._user / "AppData/Local/Programs/Pondlight"
        self._data = self._user / "AppData/Local/pondlight"
        self._python = self._program / "python/python.exe"
        self._icon = self._python.with_name("pythonw.exe"), "-I", "-m", "pondlight.desktop"
        self._work = wine.drive / "work"
        self._work.mkdir(exist_ok=True)

    def install(self) -> str:
        need(self._installer, "Name the installer with --installer.")
        setup = shutil.copyfile(str(self._installer), self._work / "setup.exe")
        self._run(setup, "/S")
        need(self._python.exists(), f"There is no {self._python}.")
        links = list(self._user.rglob("Pondlight.lnk"))
        need(len(links) == 2, f"The shortcuts are {links}.")
        need("Uninstall.exe" in self._run("reg", "query", UNINSTALL_KEY), "It is not in Apps.")
        return f"in {self._wine.path(self._program)}, with two shortcuts"

    def prepare(self) -> str:
        """A silent install leaves this out. It is what the installer otherwise runs."""
        self._run(*self._icon, "--prepare")
        need((self._data / "Cache/prepared").exists(), self._newest_log())
        kernels = list(self._program.rglob("*.nbi"))
        need(kernels and any(self._data.rglob("*.cwasm")), "It did not keep what it compiled.")
        return f"{len(kernels)} kernels and the sandbox"

    def doctor(self) -> str:
        said = self._run("cmd", "/c", "call", self._program / "pondlight.cmd", "doctor")
        found = {line.split()[0]: line.split()[1:] for line in said.splitlines() if line.strip()}
        for name in "display", "graphics", "models", "saves":
            need(found[name][0] == "ok", said)
        return " ".join(found["graphics"][1:])

    def runtime(self) -> str:
        """With the C++ runtime hidden, it is like a pip install on a fresh Windows."""
        python = self._python.parent
        libraries = [python / "msvcp140.dll", python / "Library/bin/msvcp140.dll"]
        hidden = [it.rename(it.with_suffix(".hidden")) for it in libraries]
        try:
            said = self._pondlight("simulate", "koi", check=False)
        finally:
            for it in hidden:
                it.rename(it.with_suffix(".dll"))
        need("vc_redist" in said and "Traceback" not in said, said)
        return "its absence is told with the cure"

    def scenes(self) -> str:
        for name in SCENES:
            (out := self._work / f"{name}.png").unlink(missing_ok=True)
            self._pondlight("render", name, "--seconds", 0.5, "--size", "480x270", "--out", out)
            need(has_picture(Image.open(out)), f"{out} is a plain picture.")
        return f"{len(SCENES)} pictures in {self._work}"

    def window(self) -> str:
        """Start it as its icon does, and close it as a user does."""
        with self._started(*self._icon, "play", "koi", "--input", "bot", "--size", "640x360") as it:
            self._wait(it, lambda: not ImageGrab.grab().getcolors(MANY_COLORS))
            need(window_named("Koi Pond"), "The window has the wrong title.")
            ImageGrab.grab().save(self._work / "window.png")
            for child in self._processes("python.exe"):
                self._run("taskkill", "/PID", child, check=False)  # without /F, it asks the window
            self._wait(None, lambda: it.poll() is not None or window_named("^Pondlight$"))
            need(it.poll() == 0, self._newest_log())
        return f"see {self._work / 'window.png'}"

    def dialog(self) -> str:
        with self._started(*self._icon, "play", "no-such-scene") as it:
            self._wait(it, lambda: window_named("^Pondlight$"))
            time.sleep(5)
            ImageGrab.grab().save(self._work / "dialog.png")
            xdotool("windowfocus", "--sync", window_named("^Pondlight$"), "key", "Return")
            need(it.wait(PATIENCE) == 1, "It hid the failure.")
        need("no-such-scene" in self._newest_log(), "The log does not give the cause.")
        return f"see {self._work / 'dialog.png'}"

    def track(self) -> str:
        (out := self._work / "people.jsonl").unlink(missing_ok=True)
        find = "--find", "hands,faces,bodies", "--seconds", 0.4
        self._pondlight("track", self._copy_clip(), *find, "--out", out)
        frames = [json.loads(line) for line in out.read_bytes().splitlines()[1:]]
        seen = [it for it in frames if any(one.get("hands") for one in it.get("people", []))]
        need(2 * len(seen) > len(frames), f"Only {len(seen)} of {len(frames)} frames have hands.")
        return f"a person with hands in {len(seen)} of {len(frames)} frames"

    def lesson(self) -> str:
        shutil.rmtree(folder := self._work / "lesson", ignore_errors=True)
        self._pondlight("learn", "copy", 1, folder)
        self._pondlight("learn", "check", 1, folder / "solution.py")
        (spy := folder / "spy.py").write_text(f"open({self._wine.path(spy)!r})\n")
        said = self._pondlight("learn", "check", 1, spy, check=False)
        need("line 1" in said, f"A pupil's code read a file:\n{said}")
        return "the solution passes, and a pupil's code cannot read a file"

    def exhibit(self) -> str:
        """A show starts in its attract mode, and plays only once it has seen someone."""
        (status := self._work / "status.json").unlink(missing_ok=True)
        lines = f'inputs = ["{self._copy_clip().name}"]', 'status = "status.json"', "[[play]]"
        lines += 'scene = "littlefish"', "minutes = 600", "settings = { fish = 50 }"
        (show := self._work / "show.toml").write_text("\n".join(lines))
        now: dict[str, object] = {}

        def sees_someone() -> bool:
            now.update(json.loads(status.read_bytes()) if status.exists() else {})
            return now.get("state") == "playing"

        with self._patient_tracker(), self._started(*self._icon, "exhibit", show) as it:
            self._wait(it, sees_someone)
            ImageGrab.grab().save(self._work / "exhibit.png")
            for child in self._processes("python.exe"):
                self._run("taskkill", "/F", "/PID", child, check=False)
        limits = f", and the tracker's time limits {SLOWER} times as long" if EMULATED else ""
        return f"it saw the person, with {now['restarts']} restarts, faults {now['faults']}{limits}"

    def flock(self) -> str:
        tests = self._work / "tests"
        shutil.copytree(ROOT / "tests/flock", tests / "flock", dirs_exist_ok=True)
        # The suite's own conftest.py needs X11 tools. This keeps its seeds and its strictness.
        shutil.copyfile(Path(__file__).with_name("flock_conftest.py"), tests / "conftest.py")
        paths = ";".join(map(self._wine.path, (tests, self._wine.drive / "pytest")))
        words = "-m", "pytest", "-q", "-p", "no:cacheprovider", "--import-mode=importlib"
        chosen = (tests / "flock" / name for name in FLOCK_TESTS)
        return self._run(self._python, *words, *chosen, PYTHONPATH=paths).splitlines()[-1]

    def shutdown(self) -> str:
        (said := self._work / "stopped.txt").unlink(missing_ok=True)
        (script := self._work / "stopping.py").write_text(SAVES_WHEN_STOPPED)
        with self._started(self._python, script, said) as it:
            self._wait(it, said.exists)
            self._run("wineboot", "--end-session", "--shutdown", check=False)
            it.wait(60)
        need(said.read_text() == "saved", "It was ended before it had saved.")
        return "a program had time to save when the session ended"

    def uninstall(self) -> str:
        (mine := self._data / "mine.txt").parent.mkdir(exist_ok=True)
        mine.touch()
        before = set(self._data.rglob("*"))
        self._run(self._program / "Uninstall.exe", "/S")  # it goes on as a copy of itself
        self._wait(None, lambda: not self._processes("Un.exe", "Un_A.exe"))
        need(not self._program.exists(), f"It left {list(self._program.rglob('*'))[:5]}.")
        need(not list(self._user.rglob("Pondlight.lnk")), "It left a shortcut.")
        listed = self._run("reg", "query", UNINSTALL_KEY, check=False)
        need("Uninstall.exe" not in listed, "It is still in Apps.")
        need(set(self._data.rglob("*")) == before, "It changed the user's data.")
        return "the program is gone, and the user's data is not"

    def _command(self, *words: object, **more: str) -> list[str]:
        named = (self._wine.path(it) if isinstance(it, Path) else it for it in words)
        return self._wine.command(*named, **more)

    def _run(self, *words: object, check: bool = True, **more: str) -> str:
        done = subprocess.run(
            self._command(*words, **more),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            timeout=PATIENCE,
        )
        said = done.stdout.decode(errors="replace").strip()
        need(not (check and done.returncode), f"It ended with {done.returncode}:\n{said}")
        return said

    def _pondlight(self, *words: object, check: bool = True) -> str:
        return self._run(self._python, "-P", "-m", "pondlight", *words, check=check)

    @contextmanager
    def _started(self, *words: object) -> Iterator["subprocess.Popen[bytes]"]:
        quiet = subprocess.DEVNULL  # Pondlight has its log, and Wine complains of no sound card
        with subprocess.Popen(self._command(*words), stdin=quiet, stderr=quiet) as process:
            try:
                yield process
            finally:
                process.kill()

    @contextmanager
    def _patient_tracker(self) -> Iterator[None]:
        """Under emulation one frame takes longer than the product waits, so stretch its limits."""
        stretch = self._python.parent / "Lib/site-packages/emulated.pth"
        module = "import pondlight.inputs.vision.worker.tracking_thread as it"
        limits = (f"it.{name} *= {SLOWER}" for name in ("STALE", "STUCK", "SLOW_START"))
        if EMULATED:
            stretch.with_name("emulated.py").write_text("\n".join([module, *limits]))
            only_in_children = "'--multiprocessing-fork' in sys.argv and __import__('emulated')"
            stretch.write_text(f"import sys; {only_in_children}\n")
        try:
            yield
        finally:
            stretch.unlink(missing_ok=True)

    def _wait(self, process: "subprocess.Popen[bytes] | None", done: Callable[[], object]) -> None:
        deadline = time.monotonic() + PATIENCE
        while not done():
            if (process and process.poll() is not None) or time.monotonic() > deadline:
                raise Failed(f"It ended, or took too long. Its log:\n{self._newest_log()}")
            time.sleep(2)

    def _processes(self, *names: str) -> list[str]:
        rows = (line.split(",") for line in self._run("tasklist", "/FO", "CSV", "/NH").splitlines())
        return [row[1].strip('"') for row in rows if row[0].strip('"') in names]

    def _newest_log(self) -> str:
        logs = sorted(self._data.glob("Cache/logs/*.txt"))
        return logs[-1].read_text("utf-8", "replace") if logs else "There is no log."

    def _copy_clip(self) -> Path:
        need(self._clip.exists(), "Name a video of someone waving, with --clip.")
        return shutil.copyfile(self._clip, self._work / f"clip{self._clip.suffix}")


def fetch_pytest(folder: Path) -> None:
    command = [sys.executable, "-m", "uv", "pip", "install", "--quiet", "--system-certs"]
    command += ["--python", sys.executable, "--python-platform=windows", "--python-version=3.13"]
    subprocess.run([*command, "--target", folder, "pytest", "hypothesis"], check=True)
    # Without its own NumPy, so that the tests use the download's.
    subprocess.run([*command, "--target", folder, "--no-deps", "scipy"], check=True)


def main() -> int:
    names = [name for name in vars(Checks) if not name.startswith("_")]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checks", nargs="*", help=f"the default is all: {', '.join(names)}")
    parser.add_argument("--installer", type=Path, help="from run.py download --platform windows")
    parser.add_argument("--clip", type=Path, default=ROOT.parent / "shared/footage/hands/walk.mkv")
    parser.add_argument("--folder", type=Path, default=cache_folder() / "wine", help="to work in")
    asked = parser.parse_args()
    if unknown := set(asked.checks) - set(names):
        parser.error(f"there is no check called {', '.join(unknown)}")
    wine = Wine(asked.folder.absolute())
    if not wine.entered and not (wine.folder / "pytest").exists():  # while there is a network
        fetch_pytest(wine.folder / "pytest")
    wine.enter()
    shutil.copytree(wine.folder / "pytest", wine.drive / "pytest", dirs_exist_ok=True)
    checks, failures = Checks(wine, asked.installer, asked.clip), 0
    try:
        for name in asked.checks or names:
            started = time.monotonic()
            try:
                result = f"ok: {getattr(checks, name)()}"
            except (Failed, subprocess.TimeoutExpired) as error:
                result, failures = f"FAILED: {error}", failures + 1
            print(f"{name:<10}{time.monotonic() - started:5.0f} s  {result}", flush=True)
    finally:
        wine.leave()
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
