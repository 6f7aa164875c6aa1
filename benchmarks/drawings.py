"""What drawings cost with 100 stored and with 150,000: python benchmarks/drawings.py [COUNT]

Each data folder is written as the first release left it, with as many taken scans in the watched
folder, half of them in subfolders. The two sizes are timed in turn, and the target is that no
median is over twice as long with the larger. The stored pictures are tiny, to spare the disk.
"""

import os
import statistics
import subprocess
import sys
import time
from collections import defaultdict
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from drawing_tools import filled_sheet, released_folder
from helpers import COMMAND, succeeds
from playing import press

from pondlight.app.window.app import App, backdrop
from pondlight.app.window.display import Display
from pondlight.core import drawings
from pondlight.core.folders import inbox_folder
from pondlight.drawing.launcher_entry import DRAWINGS
from pondlight.drawing.scan_files import settled_versions
from pondlight.gfx import context

SMALL, LARGE = 100, int(sys.argv[1]) if sys.argv[1:] else 150_000
ROUNDS, TARGET = 5, 2.0
seconds = defaultdict(lambda: defaultdict(list))
shades = iter(range(255, 0, -1))


@contextmanager
def timed(what, count):
    started = time.perf_counter()
    yield
    seconds[what][count].append(time.perf_counter() - started)


def new_scan(path):
    filled_sheet((next(shades), 0, 0)).save(path)
    return path


@contextmanager
def watching():
    command = [*COMMAND, "drawing", "watch", inbox_folder()]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
    with subprocess.Popen(command, **pipes) as watcher:

        def next_fish():
            assert "is in the tank" in (line := watcher.stdout.readline()), line

        try:
            yield next_fish
        finally:
            watcher.terminate()


def fill(count):
    scans = [inbox_folder() / (f"{n // 800}" * (n % 2)) / f"Scan {n}.jpg" for n in range(count)]
    for scan in scans:
        scan.parent.mkdir(parents=True, exist_ok=True)
        scan.write_text(scan.name)
    released_folder(count, scans)
    with timed("once: index the numbers, as the tank first starts", count):
        drawings.newest()
    with timed("once: index the names, in the background", count):
        drawings.find("Child 1")
    new_scan(inbox_folder() / "Scan first.png")
    with watching() as next_fish:
        with timed("once: a waiting scan, while the old ones are first read", count):
            next_fish()
        while not all(settled_versions(map(str, scans))):
            time.sleep(1)


def play_round(count, turn, window):
    with timed("start the tank", count):
        succeeds("render", "tank", "--seconds", 0.1, "--out", Path(home, f"{count}-{turn}.png"))
    scan = new_scan(Path(home, "scan.png"))
    with timed("drawing add", count):
        succeeds("drawing", "add", scan)
    with timed("drawing remove NUMBER", count):
        succeeds("drawing", "remove", 10 + turn)
    with timed("drawing remove NAME", count):
        succeeds("drawing", "remove", f"Child {30 + turn}")
    new_scan(inbox_folder() / f"Scan while off {turn}.png")
    with watching() as next_fish:
        with timed("a scan that came while nothing watched", count):
            next_fish()
        with timed("a scan that comes into the watched folder", count):
            new_scan(inbox_folder() / "0" / f"Scan new {turn}.png")
            next_fish()
    with timed("open the launcher", count):
        app = App(backdrop(), display := Display(window), True, [DRAWINGS])
        app.frame(0.02)
    with closing(display), closing(app):
        DRAWINGS.open(app.menus)
        newest = drawings.newest(1)
        with timed("remove from the launcher's menu", count):
            for place in 4, 1, 1:  # Remove a drawing; the newest; Yes
                app.menus.top.menu.focus = place
                press(app, "return")
        assert drawings.newest(1) < newest


with TemporaryDirectory() as home, context.offscreen((640, 360)) as window:
    home = os.path.realpath(home)
    for turn in range(-1, ROUNDS):
        for count in SMALL, LARGE:
            os.environ["PONDLIGHT_HOME"] = str(Path(home, str(count)))
            if turn < 0:
                fill(count)
            else:
                play_round(count, turn, window)

missed = False
print(f"{'Median seconds':58}{SMALL:>8}{LARGE:>8}   ratio")
for what, times in seconds.items():
    small, large = (statistics.median(times[count]) for count in (SMALL, LARGE))
    over = large > TARGET * small and not what.startswith("once")
    missed |= over
    print(f"{what:58}{small:8.2f}{large:8.2f}{large / small:8.2f}{'  MISSED' * over}")
sys.exit(missed)
