"""The whole command under Xvfb, with its show killed and frozen."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack, suppress
from itertools import count
from pathlib import Path

import pytest
from desk import Desk
from exhibit.running import exhibiting, show_pid, status_when
from helpers import ROOT, environment, refusal
from PIL import Image

from pondlight.exhibit.log_file import LogFile, open_log
from pondlight.exhibit.status_file import STATUS
from pondlight.exhibit.watchdog import PLAYING, Watchdog

SHOW = 'inputs = []\ndisplay = 3\nstatus = "status.json"\n[[play]]\nscene = "tank"\n'
BROKEN = """
from pondlight import Scene, World
SCENE = Scene("broken", World, lambda world, gpu: 1 / 0)
"""
HANGING = """
import ctypes, pathlib, subprocess, time
from pondlight import Scene, World
from pondlight.gfx.view import View

class Hanging(World):
    def step(self, inputs):
        if self.steps == 30:
            time.sleep(7)
        elif self.steps == 60:
            child = subprocess.Popen(["sleep", "600"])
            (draft := pathlib.Path(__file__).with_name("draft")).write_text(str(child.pid))
            draft.rename(draft.with_name("child"))
            ctypes.PyDLL(None).sleep(600)  # no other thread runs meanwhile

class Blank(View):
    def draw(self, *arguments):
        pass

SCENE = Scene("hanging", Hanging, Blank)
"""


def kept_tank(home):
    return max(
        (json.loads(it.read_text()) for it in home.rglob("tank-*.json")),
        key=lambda it: it["steps"],
        default=None,
    )


def test_a_killed_or_frozen_show_comes_back_with_its_tank(desk, tmp_path, home):
    with exhibiting(desk, tmp_path, SHOW) as process:
        status = status_when(tmp_path, state="attract")
        assert status["display_missing"] and status["frame_rate"] > 0 and status["camera"] == "off"
        desk.wait_until(lambda screen: screen[0, 0].any() and screen[-1, -1].any())
        desk.wait_until(lambda _: list(home.rglob("tank-*.json")))
        assert "already running" in refusal("exhibit", tmp_path / "show.toml")
        (tmp_path / "show.toml").write_text("half an edit")
        os.kill(show_pid(process), signal.SIGKILL)
        before = kept_tank(home)
        assert "crashed" in status_when(tmp_path, state="attract", restarts=1)["last_failure"]
        os.kill(show_pid(process), signal.SIGSTOP)
        assert "froze" in status_when(tmp_path, state="attract", restarts=2)["last_failure"]
        desk.do("mousemove", 9, 9, "key", "Escape", "ctrl+shift+s", "Up", "Return")
        assert process.wait(60) == 0
    after = kept_tank(home)
    assert after["seed"] == before["seed"] and after["steps"] > before["steps"]
    assert status_when(tmp_path)["state"] == "stopped"
    log = (home / "data/exhibit/show/exhibit.log").read_text()
    assert "again in 0 s" in log and "again in 1 s" in log


def test_a_scene_that_keeps_crashing_is_passed_over(desk, tmp_path, home):
    (tmp_path / "broken.py").write_text(BROKEN)
    text = SHOW.replace("[[play]]", '[[play]]\nscene = "broken.py"\n[[play]]')
    with exhibiting(desk, tmp_path, text) as process:
        assert status_when(tmp_path, scene="tank")["restarts"] == 2
        show = show_pid(process)
        process.terminate()
        assert process.wait(60) == 0 and not Path(f"/proc/{show}").exists()
    log = (home / "data/exhibit/show/exhibit.log").read_text()
    assert "ZeroDivisionError" in log and "twice running in broken" in log


def test_a_foreign_status_file_or_an_impossible_input_is_refused(tmp_path):
    (tmp_path / "show.toml").write_text(SHOW)
    (tmp_path / "status.json").write_text('{"mine": 1}')
    assert "left as it is" in refusal("exhibit", tmp_path / "show.toml")
    (tmp_path / "show.toml").write_text(SHOW.replace("[]", '["osc:port"]'))
    assert "not an OSC address" in refusal("exhibit", tmp_path / "show.toml")


def test_it_outlasts_a_late_display_a_busy_port_a_missing_video_and_no_disk(tmp_path, home, desk):
    late = next(n for n in range(700, 800) if not Path(f"/tmp/.X{n}-lock").exists())
    (home / "data").write_text("not a folder")
    (home / "cache").write_text("not a folder")
    shutil.copy(ROOT / "tests/fixtures/status-1.json", tmp_path / "status.json")
    with socket.socket(type=socket.SOCK_DGRAM) as busy, ExitStack() as stack:
        busy.bind(("127.0.0.1", 0))
        inputs = json.dumps([f"osc:{(port := busy.getsockname()[1])}", "late.png"])
        text = SHOW.replace("[]", inputs).replace("= 3", "= 1") + 'find = "silhouettes"'
        stack.enter_context(exhibiting(Desk(f":{late}"), tmp_path, text))
        assert "no display" in status_when(tmp_path, state="waiting")["faults"][0]
        server = stack.enter_context(subprocess.Popen(["Xvfb", f":{late}", "-nolisten", "tcp"]))
        stack.callback(server.terminate)
        reasons = f"Port {port} is in use", "late.png", "exhibit.log", "tank-1.json"
        status_when(tmp_path, lambda it: all(why in str(it["faults"]) for why in reasons))
        busy.close()
        (home / "data").unlink()
        Image.new("RGB", (64, 48)).save(tmp_path / "late.png")
        status_when(tmp_path, state="attract", faults=[])
    log = (home / "data/exhibit/show/exhibit.log").read_text()
    assert all(why in log for why in (*reasons, "no display"))


def test_a_lost_display_is_not_blamed_on_the_scene(tmp_path, home, desk):
    number = next(n for n in range(800, 900) if not Path(f"/tmp/.X{n}-lock").exists())
    xvfb = ["Xvfb", f":{number}", "-nolisten", "tcp", "-screen", "0", "320x240x24"]
    with ExitStack() as stack:
        stack.callback((server := stack.enter_context(subprocess.Popen(xvfb))).terminate)
        text = SHOW + '[[play]]\nscene = "koi"\n'
        process = stack.enter_context(exhibiting(Desk(f":{number}"), tmp_path, text))
        status_when(tmp_path, state="attract")
        os.kill(show_pid(process), signal.SIGKILL)
        status_when(tmp_path, state="attract", restarts=1)
        server.terminate()
        status_when(tmp_path, state="waiting", last_failure="The display was lost.")
        server.wait()
        stack.callback(stack.enter_context(subprocess.Popen(xvfb)).terminate)
        assert status_when(tmp_path, state="attract")["scene"] == "tank"


def test_a_window_that_nobody_can_see_is_not_playing(desk, tmp_path):
    with exhibiting(desk, tmp_path, SHOW):
        status_when(tmp_path, state="attract")
        desk.do(
            "windowunmap", desk.do("mousemove", 9, 9, "getmouselocation").split(":")[-1].strip()
        )
        assert "minimised" in status_when(tmp_path, state="hidden")["faults"][0]


def test_a_slow_frame_is_borne_and_a_hung_show_dies_with_its_supervisor(desk, tmp_path):
    (tmp_path / "hanging.py").write_text(HANGING)
    with exhibiting(desk, tmp_path, SHOW.replace("tank", "hanging.py")) as process:
        status_when(tmp_path, lambda _: (tmp_path / "child").exists())
        assert status_when(tmp_path)["restarts"] == 0
        doomed = show_pid(process), int((tmp_path / "child").read_text())
    status_when(tmp_path, lambda _: not any(map(is_running, doomed)))


def is_running(pid):
    with suppress(OSError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    return False


def seconds_until_frozen(dog, pulsing):
    for second in count(1):
        if dog.is_frozen_after(1):
            return second
        if pulsing:
            dog.hear_pulse()


def test_patience_grows_with_slow_frames_and_after_a_freeze():
    (dog := Watchdog()).hear_frame()
    assert not dog.is_frozen_after(3600)  # the machine slept
    dog.expect(PLAYING)
    assert seconds_until_frozen(dog, pulsing=False) == 6
    dog.expect(PLAYING)
    assert seconds_until_frozen(dog, pulsing=True) == 31
    dog.allow_longer()
    dog.expect(PLAYING)
    assert seconds_until_frozen(dog, pulsing=True) == 61
    dog.hear_frame()
    assert seconds_until_frozen(dog, pulsing=False) == 4 * 61 + 1


def test_a_released_status_opens():
    assert STATUS.read(ROOT / "tests/fixtures/status-1.json")["state"] == "stopped"


def test_logs_rotate_and_hold_no_control_characters(tmp_path, capsys):
    log = open_log(LogFile(tmp_path))
    for _ in range(70):
        log.info("x" * 100_000)
    log.info("Mia\x1b[2J\nforged")
    sizes = [path.stat().st_size for path in tmp_path.iterdir()]
    assert len(sizes) == 5 and max(sizes) <= 1_000_000
    assert (tmp_path / "exhibit.log").read_text().endswith(" Mia?[2J forged\n")


def test_a_few_days_of_the_year_lose_no_drawing(desk, footage):
    if subprocess.run(["unshare", "--map-root-user", "--mount", "true"]).returncode:
        pytest.skip("needs a mount namespace, for a disk that it can fill")
    command = [sys.executable, ROOT / "scripts/exhibit_year.py", "--days", "3", "--troubles", "1"]
    done = subprocess.run(
        [*command, "--drawings", "60", "--keep-days", "1"],
        env=environment(DISPLAY=desk.display),
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0 and "None was lost" in done.stdout, done.stdout + done.stderr


def test_a_short_soak_leaks_nothing(desk):
    command = [sys.executable, ROOT / "scripts/exhibit_soak.py", "--laps", "8", "--seconds", "0.6"]
    done = subprocess.run(
        [*command, "--scenes", "tank", "littlefish"],
        env=environment(DISPLAY=desk.display),
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0 and "Flat" in done.stdout, done.stdout + done.stderr
