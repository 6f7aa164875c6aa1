"""Running a show, one frame at a time or as the whole command."""

import json
import subprocess
import time
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

import cv2
import numpy as np
import pygame
from helpers import COMMAND, environment
from playing import send

NOON, NIGHT = datetime(2030, 1, 7, 12), datetime(2030, 1, 7, 23)
TANK = '[[play]]\nscene = "tank"\n'
FISH = '[[play]]\nscene = "littlefish"\nsettings = { fish = 10 }\n'


def run(exhibit, frames=1, now=NOON, elapsed=0.05):
    for _ in range(frames):
        exhibit.frame(elapsed, now)
    return exhibit


def wait(exhibit, condition, now=NOON):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        run(exhibit, now=now)


def staff_key(exhibit):
    send(exhibit.kiosk, pygame.KEYDOWN, key=pygame.K_s, mod=pygame.KMOD_LCTRL | pygame.KMOD_RSHIFT)


@contextmanager
def exhibiting(desk, folder, text):
    (folder / "show.toml").write_text(text)
    command, env = [*COMMAND, "exhibit", folder / "show.toml"], environment(DISPLAY=desk.display)
    with subprocess.Popen(command, env=env, stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.kill()


def status_when(folder, fits=lambda status: True, **wanted):
    deadline = time.monotonic() + 120
    while time.monotonic() < deadline:
        path = folder / "status.json"
        status = json.loads(path.read_text()) if path.exists() else {}
        if status and wanted.items() <= status.items() and fits(status):
            return status
        time.sleep(0.05)
    raise AssertionError(path.read_text())


def show_pid(process):
    children = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
    return next(
        int(it) for it in children if "spawn_main" in Path(f"/proc/{it}/cmdline").read_text()
    )


def link_on_the_wall(desk, port):
    """Read a QR code off the screen, as a phone would."""

    def has_code(screen):
        large = cv2.resize(screen.astype(np.uint8), None, fx=3, fy=3, interpolation=cv2.INTER_CUBIC)
        found.append(cv2.QRCodeDetectorAruco().detectAndDecode(large)[0])
        return f":{port}/#" in found[-1]

    found = []
    desk.wait_until(has_code)
    return found[-1]
