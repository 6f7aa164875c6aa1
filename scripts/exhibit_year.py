"""Play a year of a real exhibit on a fast clock, and check that nothing is lost and nothing grows.

xvfb-run -s "-screen 0 320x180x24" python scripts/exhibit_year.py

Linux only. It mounts a small disk of its own in memory, in a namespace, so that it can fill that.
Each day has a drawing from a phone and each week a scan. The rest are put where the cutter puts
them, since cutting 150,000 would take days. All are approved through the staff's page. The kills
come in the first third, so that the rest of the year is one pair of processes to measure.
"""

import argparse
import os
import random
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import date, datetime, timedelta
from pathlib import Path

from exhibit_tools import Refused, StaffPhone, megabytes, post
from PIL import Image

from pondlight.core import drawings
from pondlight.core.drawings import waiting
from pondlight.core.folders import models_folder, staff_pages_folder
from pondlight.drawing.page.pictures import png_of

ROOT = Path(__file__).parents[1]
sys.path.append(str(ROOT / "tests"))
from drawing_tools import painted  # noqa: E402
from ports import free_port  # noqa: E402

FIRST_DAY, PATIENCE = date(2031, 1, 2), 180.0
FEWEST_DAYS = 60  # caches are still filling in a shorter run
ALLOWED_MB = {"supervisor": 15, "show": 40}
FISH = Image.new("RGBA", (24, 16), "orange")
SHOW = """inputs = ["camera"]
staff_page = "127.0.0.1:{staff}"
[drawings]
scanner = "scans"
phones = "127.0.0.1:{visitors}"
keep_days = {keep_days}
[hours]
daily = "10:00-17:00"
monday = "closed"
"24 december to 26 december" = "closed"
"1 july to 31 august" = "09:00-19:00"
[[play]]
scene = "littlefish"
minutes = 0.2
settings = {{ fish = 50 }}
find = "silhouettes"
[[play]]
scene = "tank"
minutes = 0.2
find = "silhouettes"
"""
# Every process of the exhibit runs this first. Its clock is a link, which changes all at once.
SITE = """import os, time
time.time = lambda real=time.time: real() + float(os.readlink(os.environ["FAST_CLOCK"]))
from inputs.vision import pretend_camera
pretend_camera.jobs.track_camera = pretend_camera.track_pretend_camera
"""


def hours_on(day: date) -> tuple[int, int] | None:
    """What SHOW says, worked out apart from the exhibit."""
    if day.month in (7, 8):
        return 9, 19
    return None if day.weekday() == 0 or (day.month == 12 and 24 <= day.day <= 26) else (10, 17)


class Venue:
    def __init__(self, folder: Path, video: Path, keep_days: int) -> None:
        self._folder, self._visitors_port, self._offset = folder, free_port(), 0.0
        self._file, staff_port = folder / "year.toml", free_port()
        ports = {"staff": staff_port, "visitors": self._visitors_port}
        self._file.write_text(SHOW.format(**ports, keep_days=keep_days))
        (folder / "scans").mkdir()
        (folder / "sitecustomize.py").write_text(SITE)
        self._camera_fault = folder / "fault"
        self._camera_fault.write_text("")
        paths = folder, ROOT / "tests", *filter(None, [os.environ.get("PYTHONPATH")])
        self._environment = os.environ | {
            "PYTHONPATH": os.pathsep.join(map(str, paths)),
            "FAST_CLOCK": str(folder / "clock"),
            "PRETEND_CAMERA": str(video.absolute()),
            "PRETEND_FAULT": str(self._camera_fault),
            "SDL_AUDIODRIVER": "dummy",
        }
        real = time.time
        self._real_time, time.time = real, lambda: real() + self._offset
        self.phone, self.dice = StaffPhone(staff_port), random.Random(1)
        self.tally: Counter[str] = Counter()

    def set_clock(self, day: date, hour: float) -> None:
        moment = datetime.combine(day, datetime.min.time()) + timedelta(hours=hour)
        self._offset = moment.timestamp() - self._real_time()
        (self._folder / "next").symlink_to(str(self._offset))
        (self._folder / "next").replace(self._folder / "clock")

    def start(self) -> None:
        command = [sys.executable, "-m", "pondlight", "exhibit", str(self._file)]
        self.process = subprocess.Popen(command, env=self._environment, stderr=subprocess.DEVNULL)

    def wait(self, what: str, condition: Callable[[], object]) -> None:
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, f"{what} never came: {self.status}"
            time.sleep(0.02)

    @property
    def status(self) -> dict:
        return self.phone.state.get("status", {"state": "", "faults": [], "camera": ""})

    def wait_until(self, is_open: bool) -> None:
        states = ("attract", "playing") if is_open else ("closed",)
        self.wait(states[0], lambda: self.status["state"] in states)

    def wait_for_fault(self, words: str, there: bool) -> None:
        self.wait(f"{words}: {there}", lambda: (words in str(self.status["faults"])) == there)

    def pid_of(self, which: str) -> int:
        """The show leads a session of its own, and the scanner's watcher does not."""

        def look() -> bool:
            with suppress(OSError):  # a thread or a child has just ended
                tasks = Path(f"/proc/{self.process.pid}/task").iterdir()
                for pid in (it for task in tasks for it in (task / "children").read_text().split()):
                    if "spawn_main" in Path(f"/proc/{pid}/cmdline").read_text():
                        found["show" if os.getsid(int(pid)) == int(pid) else "watcher"] = int(pid)
            return which in found

        found = {"supervisor": self.process.pid}
        self.wait(which, look)
        return found[which]

    def scan(self) -> str:
        name = "Ada " + "".join(self.dice.choices("bcdfghjklm", k=8))
        colour = 255, *self.dice.choices(range(120), k=2)
        painted(colour=colour).save(self._folder / "scans" / f"{name}.png")
        self.tally["scans"] += 1
        return name

    def send_from_a_phone(self, name: str) -> None:
        key = (staff_pages_folder() / "visitors-key.txt").read_text()
        self.tally["phones"] += 1
        post(
            self._visitors_port,
            key,
            "drawing",
            self.tally["phones"] % 200 + 1,
            name=name,
            png=png_of(FISH),
        )

    def approve_all(self) -> None:
        """Be staff who tap again, for as long as anything is still shown as waiting."""
        deadline = time.monotonic() + PATIENCE
        while names := waiting.names():
            assert time.monotonic() < deadline, "some could not be approved"
            try:
                for name in names:
                    self.phone.ask("approve", id=name)
            except (OSError, ValueError, Refused):
                time.sleep(0.1)

    @contextmanager
    def killing(self, which: str) -> Iterator[None]:
        """Kill a process a moment into the block."""

        def kill() -> None:
            os.kill(pid, signal.SIGKILL)
            if which == "supervisor":
                self.process.wait()
                self.start()

        pid, restarts = self.pid_of(which), self.status["restarts"]
        disconnections = self.phone.disconnections
        (timer := threading.Timer(self.dice.uniform(0.02, 1.0), kill)).start()
        yield
        timer.join()
        if which == "show":
            self.wait("a restart", lambda: self.status.get("restarts") == restarts + 1)
        elif which == "supervisor":  # until then, the phone shows what the dead one last said
            self.wait("the page's loss", lambda: self.phone.disconnections > disconnections)
        self.tally[f"kills of the {which}"] += 1

    def lose_the_camera(self) -> None:
        self.wait("the camera", lambda: self.status["camera"] == "on")
        self._camera_fault.write_text("unplugged")
        self.wait_for_fault("Reconnecting", True)
        self._camera_fault.write_text("")
        self.wait("the camera's return", lambda: self.status["camera"] == "on")
        self.tally["lost cameras"] += 1

    def fill_the_disk(self, home: Path) -> str:
        """Return the name on a scan that came while it was full."""
        with suppress(OSError), (home / "ballast").open("wb", buffering=0) as ballast:
            while True:
                ballast.write(bytes(2**20))
        self.wait_for_fault("nearly full", True)
        held, name = len(waiting.names()), self.scan()
        # An old save that is cleared away may leave just enough room for it.
        self.wait(
            "word of the scan",
            lambda: name in str(self.phone.state.get("scanNotes")) or len(waiting.names()) > held,
        )
        with suppress(Refused):
            self.phone.ask("approve", id=waiting.names()[0])
        assert self.status["state"] in ("attract", "playing")
        (home / "ballast").unlink()
        self.wait_for_fault("nearly full", False)
        self.tally["full disks"] += 1
        return name


def artists(numbers: list[int]) -> Counter[str]:
    return Counter(drawings.names(numbers).values())


def play_a_day(venue: Venue, home: Path, day: date, count: int, troubles: set[str]) -> list[str]:
    """Return the names on its drawings, having checked that each is in the tank just once."""
    [highest], names = drawings.newest(1), [f"{day} {n}" for n in range(count)]
    for name in names[1:]:
        waiting.hold(drawings.Drawing(name, FISH))
    venue.send_from_a_phone(names[0])
    if "full disk" in troubles:
        names.append(venue.fill_the_disk(home))
    if "lost camera" in troubles:
        venue.lose_the_camera()
    for which in sorted(troubles & {"show", "watcher", "supervisor"}):
        names.append(venue.scan())
        with venue.killing(which):
            venue.approve_all()
        venue.wait_until(is_open=True)
    if day.weekday() == 5:
        names.append(venue.scan())

    def today() -> list[int]:
        venue.approve_all()
        return [it for it in drawings.newest(2 * len(names)) if it > highest]

    venue.wait("the last drawing", lambda: len(today()) >= len(names))
    assert artists(today()) == Counter(names), f"{day} lost or doubled a drawing"
    return names


def play_the_year(venue: Venue, home: Path, asked: argparse.Namespace) -> bool:
    days = [FIRST_DAY + timedelta(n) for n in range(asked.days)]
    open_days = list(filter(hours_on, days))
    troubles: dict[date, set[str]] = {day: set() for day in open_days}
    for which in ("show", "watcher", "supervisor") * asked.troubles:
        troubles[venue.dice.choice(open_days[: -(-len(open_days) // 3)])].add(which)
    for what in ("full disk", "lost camera") * asked.troubles:
        troubles[venue.dice.choice(open_days)].add(what)
    drawings.keep(drawings.Drawing("Our own", FISH))
    made, memory, started = {}, [], time.monotonic()
    venue.set_clock(FIRST_DAY, 0)
    venue.start()
    for day in days:
        opens, closes = hours_on(day) or (12.1, 12.1)
        venue.set_clock(day, opens - 0.1)
        venue.wait("the day", lambda day=day: venue.phone.state.get("today") == str(day))
        venue.wait_until(is_open=False)
        if day in troubles:
            venue.set_clock(day, opens)
            venue.wait_until(is_open=True)
            count = -(-asked.drawings // len(open_days))
            made[day] = play_a_day(venue, home, day, count, troubles[day])
            venue.set_clock(day, closes)
            venue.wait_until(is_open=False)
            venue.tally["openings and closings"] += 2
        pids = {it: venue.pid_of(it) for it in ALLOWED_MB}
        memory.append({name: (pid, megabytes(pid)) for name, pid in pids.items()})
        if day.day == 1:
            print(f"{(time.monotonic() - started) / 60:5.1f} min  {day}  {memory[-1]}", flush=True)

    oldest = days[-1] - timedelta(asked.keep_days)
    wanted = Counter(["Our own", *(it for day in made if day >= oldest for it in made[day])])
    venue.wait("the last deletions", lambda: len(drawings.newest(10**9)) <= wanted.total())
    assert artists(drawings.newest(10**9)) == wanted, "the tank does not hold just what it should"
    counted = {line[:10] for line in venue.phone.ask("visitors.csv").splitlines()[1:]}
    assert counted >= {str(it) for it in open_days if "supervisor" not in troubles[it]}
    assert venue.phone.pictures, "the staff's page never had a picture"
    total, young = sum(map(len, made.values())), wanted.total() - 1
    print(f"Drawings: {total}, of which {young} are young enough to keep")
    print(f"None was lost or doubled, through: {dict(venue.tally)}")
    if asked.days < FEWEST_DAYS:
        print("That is too few days to judge memory by")
        return True
    return is_flat(memory[2 * len(memory) // 5 :])


def is_flat(memory: list[dict[str, tuple[int, int]]]) -> bool:
    """Compare the floors of the first and last quarters, since a busy moment raises neither."""
    flat, quarter = True, max(len(memory) // 4, 1)
    for name, allowed in ALLOWED_MB.items():
        pids, sizes = zip(*(it[name] for it in memory), strict=True)
        first, last = min(sizes[:quarter]), min(sizes[-quarter:])
        print(f"The {name}: {first} MB, then {last} MB, in {len(set(pids))} process(es)")
        flat &= last - first <= allowed and len(set(pids)) == 1
    return flat


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--days", type=int, default=365)
    parser.add_argument("--drawings", type=int, default=150_000)
    parser.add_argument("--keep-days", type=int, default=300)
    parser.add_argument("--troubles", type=int, default=6, help="of each kind")
    parser.add_argument("--video", type=Path, default=ROOT.parent / "shared/footage/hands/walk.mkv")
    asked = parser.parse_args()
    if not os.environ.get("IN_OWN_NAMESPACE"):
        again = ["unshare", "--map-root-user", "--mount", sys.executable, *sys.argv]
        os.execvpe(again[0], again, os.environ | {"IN_OWN_NAMESPACE": "1"})
    with tempfile.TemporaryDirectory() as name:
        (home := Path(name, "home")).mkdir()
        size = f"size={100 + asked.drawings // 125}M,nr_inodes=2m"
        subprocess.run(["mount", "-t", "tmpfs", "-o", size, "none", home], check=True)
        os.environ |= {"PONDLIGHT_MODELS": str(models_folder()), "PONDLIGHT_HOME": str(home)}
        venue = Venue(Path(name), asked.video, asked.keep_days)
        try:
            return not play_the_year(venue, home, asked)
        except AssertionError:
            print(
                *(home / "data/exhibit/year/exhibit.log").read_text().splitlines()[-30:], sep="\n"
            )
            raise
        finally:
            venue.process.terminate()
            venue.process.wait()
            subprocess.run(["umount", "--lazy", home], check=True)


if __name__ == "__main__":
    sys.exit(main())
