"""Cycle a show through every scene, with input, and check that nothing grows. Linux only.

The staff's page is open on a phone all the while, and the video goes out. What the supervisor runs
beside the show is in the same process here, so that it is measured too.

xvfb-run -s "-screen 0 1280x720x24" python scripts/exhibit_soak.py [--video F]
"""

import argparse
import gc
import json
import logging
import math
import os
import queue
import random
import socket
import sys
import tempfile
import threading
import time
from contextlib import closing, suppress
from pathlib import Path

import pygame
from exhibit_tools import StaffPhone, megabytes
from pythonosc.udp_client import SimpleUDPClient

from pondlight.core.actions import bound_keys
from pondlight.exhibit.exhibit import Exhibit, ResumePoint
from pondlight.exhibit.messages import Order
from pondlight.exhibit.programme import read_programme
from pondlight.exhibit.services import Services
from pondlight.exhibit.worker import frames, open_exhibit, reports
from pondlight.scenes import SCENES

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from ports import UDP, free_port

KINDS = "Texture", "Buffer", "Framebuffer", "Renderbuffer", "VertexArray", "Program", "Shader"
PATIENCE = 120  # seconds for the page and the video to start, before which no lap counts
WARMING = 2  # laps that fill caches
# How much each may grow after that. An effect makes its GL objects when it is first seen.
ALLOWED = {"MB": 40, "tracker MB": 40, "GL objects": 10, "threads": 0, "files": 0}


def gl_objects() -> int:
    """Ask the driver, not our own books, about every name up to well past a new one's."""
    from OpenGL import GL as gl  # only after Pondlight has set it up

    names = [gl.glGenTextures(1), gl.glGenBuffers(1), gl.glCreateProgram()]
    gl.glDeleteTextures([names[0]])
    gl.glDeleteBuffers(1, [names[1]])
    gl.glDeleteProgram(names[2])
    tests = [getattr(gl, f"glIs{kind}") for kind in KINDS]
    return sum(bool(test(name)) for test in tests for name in range(1, int(max(names)) + 2000))


def measure(exhibit: Exhibit) -> dict[str, int]:
    for _frame in range(2):  # with no words, after which the canvas should hold none
        exhibit.kiosk.display.canvas.begin(exhibit.kiosk.display.target)
    gc.collect()
    tasks = list(Path("/proc/self/task").iterdir())
    children = [pid for task in tasks for pid in (task / "children").read_text().split()]
    counts = gl_objects(), len(tasks), len(list(Path("/proc/self/fd").iterdir()))
    return dict(
        zip(ALLOWED, (megabytes("self"), sum(map(megabytes, children)), *counts), strict=True)
    )


def thread_names() -> dict[int, str]:
    """Python knows its own threads' names, and the system those of libraries."""
    names = {}
    for task in Path("/proc/self/task").iterdir():
        with suppress(OSError):  # it has just ended
            names[int(task.name)] = (task / "comm").read_text().strip()
    return names | {it.native_id: it.name for it in threading.enumerate() if it.native_id}


def visit(exhibit: Exhibit, dice: random.Random, osc: SimpleUDPClient) -> None:
    """Be a crowd: a face, a mouse and any key that the scene listens to."""
    sway, (width, height) = math.sin(time.monotonic()), exhibit.equipment.projector.window.size
    osc.send_message("/found", 1)
    osc.send_message("/pose/position", [320 + 200 * sway, 240.0])
    osc.send_message("/pose/scale", 4.0)
    at = dice.randrange(width), dice.randrange(height)
    pygame.event.post(pygame.Event(pygame.MOUSEMOTION, pos=at, rel=(1, 1)))
    pygame.event.post(
        pygame.Event(dice.choice((pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)), pos=at, button=1)
    )
    if keys := sorted(bound_keys(exhibit.kiosk.runner.scene.actions)):
        key = pygame.key.key_code(dice.choice(keys))
        pygame.event.post(pygame.Event(dice.choice((pygame.KEYDOWN, pygame.KEYUP)), key=key))


def serve(exhibit: Exhibit, services: Services) -> None:
    """Do what the supervisor does."""
    for message in reports(exhibit):
        services.hear(message)
    services.tend()
    services.show(exhibit.status())
    exhibit.obey(services.state(services.faults()))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--laps", type=int, default=15)
    parser.add_argument("--seconds", type=float, default=15, help="of each scene in a lap")
    parser.add_argument("--scenes", nargs="+", default=list(SCENES))
    parser.add_argument("--video", type=Path, help="to track all the while, in a camera's place")
    asked = parser.parse_args()
    port, page_port = free_port(UDP), free_port()
    receiver, received = socket.socket(type=socket.SOCK_DGRAM), 0
    receiver.bind(("127.0.0.1", 0))
    receiver.setblocking(False)
    inputs = [f"osc:{port}", *([str(asked.video.absolute())] if asked.video else [])]
    acts = (
        f'[[play]]\nscene = "{name}"\nminutes = {asked.seconds / 60}\n' for name in asked.scenes
    )
    dice, osc, laps, start = random.Random(1), SimpleUDPClient("127.0.0.1", port), [], time.time()
    with tempfile.TemporaryDirectory() as home:
        os.environ["PONDLIGHT_HOME"], path = home, Path(home, "soak.toml")
        path.write_text(
            f'inputs = {json.dumps(inputs)}\nstaff_page = "127.0.0.1:{page_port}"\n'
            f'video_out = "udp://127.0.0.1:{receiver.getsockname()[1]}"\n'
            f"overrun_minutes = 0\n{''.join(acts)}"
        )
        programme, orders = read_programme(path), queue.SimpleQueue[Order]()
        phone = StaffPhone(page_port)
        with (
            closing(Services(programme, logging.getLogger("soak"), orders.put)) as services,
            open_exhibit(programme, ResumePoint()) as exhibit,
        ):
            lap_is_new, served_at, threads = False, 0.0, thread_names()
            for _ in frames(exhibit):
                if time.monotonic() > served_at + 0.5:
                    served_at = time.monotonic()
                    serve(exhibit, services)
                with suppress(BlockingIOError):
                    while True:
                        received += len(receiver.recv(2**16))
                if len(laps) % 4 != 2:  # one lap in four has no crowd, for the demonstrations
                    visit(exhibit, dice, osc)
                is_under_way = (phone.pictures and received) or time.time() > start + PATIENCE
                lap_is_new |= bool(is_under_way) and exhibit.director.act > 0
                if (
                    lap_is_new
                    and exhibit.director.act == 0
                    and exhibit.director.seconds > asked.seconds / 4
                ):
                    lap_is_new = False
                    laps.append(measure(exhibit))
                    print(f"{(time.time() - start) / 60:5.1f} min  {laps[-1]}", flush=True)
                    before, threads = threads, thread_names()
                    if new := [name for number, name in threads.items() if number not in before]:
                        print("  New threads:", ", ".join(new), flush=True)
                    if len(laps) == asked.laps:
                        break
    # The lowest of each half, since a leak raises the floor and a busy moment does not.
    half = (WARMING + len(laps)) // 2
    halves = laps[WARMING:half], laps[half:]
    growth = {
        key: min(it[key] for it in halves[1]) - min(it[key] for it in halves[0]) for key in ALLOWED
    }
    leaks = {key: grown for key, grown in growth.items() if grown > ALLOWED[key]}
    print(f"Grew: {leaks}" if leaks else f"Flat: {growth}")
    print(f"The page got {phone.pictures} pictures, and the receiver {received / 1e6:.1f} MB")
    return bool(leaks or not phone.pictures or not received)


if __name__ == "__main__":
    sys.exit(main())
