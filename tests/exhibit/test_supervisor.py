"""The whole command under Xvfb, with its show killed and frozen."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

from helpers import COMMAND, ROOT, environment, refusal

from pondlight.exhibit import supervisor

SHOW = 'inputs = []\ndisplay = 3\nstatus = "status.json"\n[[play]]\nscene = "tank"\n'
BROKEN = """
from pondlight import Scene, World
SCENE = Scene("broken", World, lambda world, gpu: 1 / 0)
"""


@contextmanager
def exhibiting(desk, folder, text):
    (folder / "show.toml").write_text(text)
    command, env = [*COMMAND, "exhibit", folder / "show.toml"], environment(DISPLAY=desk.display)
    with subprocess.Popen(command, env=env, stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.kill()


def status_when(folder, **wanted):
    deadline = time.monotonic() + 120
    while time.monotonic() < deadline:
        path = folder / "status.json"
        if path.exists() and wanted.items() <= (status := json.loads(path.read_text())).items():
            return status
        time.sleep(0.05)
    raise AssertionError(path.read_text())


def performer(process):
    return int(Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()[0])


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
        os.kill(performer(process), signal.SIGKILL)
        before = kept_tank(home)
        assert "crashed" in status_when(tmp_path, state="attract", restarts=1)["last_failure"]
        os.kill(performer(process), signal.SIGSTOP)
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
        show = performer(process)
        process.terminate()
        assert process.wait(60) == 0 and not Path(f"/proc/{show}").exists()
    assert "ZeroDivisionError" in (home / "data/exhibit/show/exhibit.log").read_text()


def test_what_cannot_start_is_refused_and_a_foreign_status_file_is_kept(tmp_path):
    (tmp_path / "show.toml").write_text(SHOW)
    assert "no display" in refusal("exhibit", tmp_path / "show.toml")
    (tmp_path / "status.json").write_text('{"mine": 1}')
    assert "left as it is" in refusal("exhibit", tmp_path / "show.toml")


def test_logs_rotate(tmp_path, capsys):
    log = supervisor.open_log(tmp_path)
    for _ in range(70):
        log.info("x" * 100_000)
    sizes = [path.stat().st_size for path in tmp_path.iterdir()]
    assert len(sizes) == 5 and max(sizes) <= 1_000_000


def test_a_short_soak_leaks_nothing(desk):
    command = [sys.executable, ROOT / "scripts/exhibit_soak.py", "--laps", "4", "--seconds", "0.6"]
    done = subprocess.run(
        [*command, "--scenes", "tank", "littlefish"],
        env=environment(DISPLAY=desk.display),
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0 and "Flat" in done.stdout, done.stdout + done.stderr
