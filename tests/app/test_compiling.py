"""Kernels are compiled ahead, or behind a window that keeps moving, and never in play."""

import json
import pkgutil
import subprocess
import sys
import time
from dataclasses import replace

import pytest
from helpers import COMMAND, environment, read_lines, run, start
from monkey import monkey
from playing import choose, press, seen

from pondlight.app.run_config import RunConfig
from pondlight.flock.jit import KERNELS
from pondlight.gfx import enlarging
from pondlight.gfx.view import Painter
from pondlight.inputs.recording.reader import Recording
from pondlight.scenes import SCENES

NEVER_CALLED = """
import importlib, pkgutil, pondlight.lab.theory, pondlight.scenes as scenes
from pondlight.flock.jit import KERNELS

for module in pkgutil.walk_packages(scenes.__path__, "pondlight.scenes."):
    importlib.import_module(module.name)
for job in scenes.WARM_UPS:
    pkgutil.resolve_name(job)()
inside = {it.py_func.__globals__.get(name) is kernel and kernel
          for it in KERNELS for name in it.__code__.co_names for kernel in KERNELS}
print(*(it.__name__ for it in KERNELS if not it.signatures and it not in inside))
"""
SLOW_TO_COMPILE = """
import multiprocessing, pathlib, time
from pondlight.flock.jit import kernel

@kernel
def twice(number):
    return 2 * number

def warm_up():
    while multiprocessing.parent_process() and not pathlib.Path(__file__ + ".go").exists():
        time.sleep(0.02)
    twice(1)
"""


def unload_kernels():
    for kernel in KERNELS:
        kernel._reset_overloads()


def loaded():
    return {(kernel, signature) for kernel in KERNELS for signature in kernel.signatures}


def test_the_warm_ups_reach_every_kernel_that_python_calls():
    missed = subprocess.check_output([sys.executable, "-c", NEVER_CALLED], text=True)
    assert missed.split() == ["_advance"]  # the lab's, which `prepare` compiles by itself


@pytest.mark.parametrize(
    ("name", "settings"), [*((name, {}) for name in SCENES), ("tank", {"ecology": True})]
)
def test_play_needs_no_kernel_that_the_warm_up_left_out(name, settings, gpu):
    scene = SCENES[name].adapt(SCENES[name], SCENES[name].settings().changed(settings))
    unload_kernels()
    if scene.warm_up:
        pkgutil.resolve_name(scene.warm_up)()
    enlarging.warm_up()
    ready, session = loaded(), start(name, bots=max(scene.seats, 1), **settings)
    run(session, 8)
    run(session, 4, monkey(name))
    with Painter(scene, session.world) as painter:
        painter.draw(gpu.layer((32, 18)))
    assert loaded() - ready == set()


@pytest.fixture
def uncompiled(tmp_path, monkeypatch):
    """A scene with a kernel of its own, and a file that lets that be compiled."""
    (tmp_path / f"{tmp_path.name}.py").write_text(SLOW_TO_COMPILE)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr("pondlight.app.window.waiting.WARM_UPS", ())
    scene = replace(SCENES["littlefish"], warm_up=f"{tmp_path.name}:warm_up")
    return RunConfig(scene, scene.settings(fish=20), 1), tmp_path / f"{tmp_path.name}.py.go"


def test_the_window_moves_and_answers_while_a_scene_compiles(play, uncompiled):
    config, go = uncompiled
    app = play(config=config)
    before = seen(app)
    for _ in range(5):
        app.frame(3.0)
    assert abs(seen(app) - before).mean() > 0.5
    assert app.seconds_played == 0 and "Little Fish" in app.waiting.statuses(False)[0].message
    press(app, "escape")
    assert "Settings" not in [it.label for it in app.menus.top.menu.items]  # they would be lost
    choose(app, "Restart")
    go.touch()
    for _ in range(3000):
        if app.runner.config is config:
            break
        app.frame(0.01)
        time.sleep(0.02)
    assert len(app.runner.session.state()["fish"]) == 20
    assert app.seconds_played < 0.1 and config.scene.summary in app.hud.notices
    assert play(config=replace(config)).waiting.config is None


def test_another_scene_opens_at_once_and_leaves_a_whole_recording(play, uncompiled, tmp_path):
    lines = []
    app = play(config=uncompiled[0], record=lines.append)
    app.play(SCENES["orbs"])
    assert app.runner.scene.name == "orbs" and app.waiting.config is None
    (take := tmp_path / "take.jsonl").write_text("\n".join(lines))
    assert Recording(take).header.scene == json.loads(lines[0])["scene"] == "littlefish"


def test_a_first_start_with_nothing_compiled_plays_for_as_long_as_asked(desk, tmp_path):
    cache, take = tmp_path / "cache", tmp_path / "take.jsonl"
    command = [*COMMAND, "play", "dominion", "--size", "320x240", "--seconds", "0.5"]
    env = environment(DISPLAY=desk.display, NUMBA_CACHE_DIR=str(cache))
    subprocess.run([*command, "--record", take], env=env, check=True, timeout=200)
    assert read_lines(take)[-1]["t"] == pytest.approx(0.5, abs=0.02)
    assert list(cache.rglob("*all_paths*.nbc"))
