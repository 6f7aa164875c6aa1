"""Sketches as programs: the examples, their input, their games and their mistakes."""

import ast
import json
import re
import subprocess
import sys
import time
from contextlib import closing

import numpy as np
import pytest
from helpers import COMMAND, ROOT, environment, refusal, run, standing, succeeds
from pictures import last_frame
from playing import seen

import pondlight
from pondlight.app.run_config import RunConfig
from pondlight.app.session import Session
from pondlight.app.window.display import Display
from pondlight.app.window.live_coding import LiveCodingApp
from pondlight.core.inputs import Hand, Inputs, Person
from pondlight.gfx.view import Painter
from pondlight.inputs.camera import Camera
from pondlight.inputs.source import Source
from pondlight.scenes import find_scene
from pondlight.sketch.mistakes import CodeError
from pondlight.sketch.world import Actions, Player, SketchWorld

EXAMPLES = ROOT / "examples"


class Room(Source):
    people = ()

    def poll(self, time, aspect):
        return Inputs(people=self.people)


def example(name):
    scene = find_scene(str(EXAMPLES / name))
    return Session(RunConfig(scene, scene.settings(), 1))


def test_the_first_sketch_and_the_game_are_short():
    first = (EXAMPLES / "fireflies.py").read_text()
    imports = [
        it for it in ast.walk(ast.parse(first)) if isinstance(it, ast.Import | ast.ImportFrom)
    ]
    assert len(first.splitlines()) <= 15 and [it.module for it in imports] == ["pondlight"]
    assert len((EXAMPLES / "net_the_fish.py").read_text().splitlines()) < 80


@pytest.mark.parametrize("name", sorted(it.stem for it in EXAMPLES.glob("*.py")))
def test_each_example_looks_as_it_did(name, gpu, check_picture):
    session, waving = example(f"{name}.py"), Room()
    waving.people, session.config.sources = (standing(1, 0.4),), [waving]
    check_picture(
        f"example-{name}", last_frame(session, 7.5 if session.config.scene.seats else 0.7)
    )


def test_a_sketch_plays_in_an_exhibit(desk, tmp_path):
    code = 'from pondlight import run\ndef draw(screen):\n    screen.clear("red")\nrun()'
    (tmp_path / "red.py").write_text(code)
    (show := tmp_path / "show.toml").write_text('inputs = []\n[[play]]\nscene = "red.py"')
    with subprocess.Popen([*COMMAND, "exhibit", show], env=environment(DISPLAY=desk.display)) as it:
        try:
            desk.wait_until(lambda screen: np.mean((screen == (255, 0, 0)).all(axis=2)) > 0.7)
        finally:
            it.terminate()


def test_a_thousand_fireflies_follow_both_hands_or_else_the_mouse():
    session = example("fireflies.py")
    flies = session.world.program.names["flies"]
    run(session, 8, Inputs(pointer=(0.3, 0.6)))
    assert len(flies) == 1000 and flies.positions.mean(axis=0) == pytest.approx((576, 648), abs=90)
    hands = Person(1, hands=(Hand(0.15, 0.5), Hand(0.5, 0.5)))
    run(session, 8, Inputs(people=(hands,), pointer=(0.95, 0.95)))
    x = flies.positions[:, 0]
    assert 0.2 < np.mean(x < 624) < 0.8 and np.mean(x > 1400) < 0.02
    assert session.config.scene.tracks == ("hands",)


def test_a_seed_repeats_a_sketch_that_takes_chance_from_anywhere(sketch):
    code = "import random, numpy\nrolls = []\ndef update():\n"
    code += "    rolls.append((random.random(), numpy.random.rand()))"

    def rolls(seed):
        run(session := sketch(code, seed=seed), 0.1)
        return session.world.program.names["rolls"]

    assert rolls(1) == rolls(1) != rolls(2) and len(rolls(1)) == 6


def test_a_sketch_reads_its_own_buttons_and_settings(sketch):
    code = """
class Knobs(Settings):
    boost: int = setting(3, "How much a jump adds", 0, 9)
seen = []
def update(world):
    seen.append((world.pressed("jump") * world.settings.boost, world.held(), *world.stick()))
"""
    session = sketch(code, 'run(settings=Knobs, actions=[Button("jump", "Jump", keys=("j",))])')
    session.step(Inputs(keys=("j",), held=frozenset({"left"})))
    session.step(Inputs(held=frozenset({"pad2.a"}), sticks={"pad2": (0, 0.5)}))
    assert session.world.program.names["seen"] == [(3, False, -1, 0), (0, True, 0, 0.5)]


def test_two_bodies_join_a_sketchs_game_and_a_bot_takes_over_from_one_who_goes():
    def body(number, x):
        return Person(number, hands=(Hand(x, 0.2),), joints={"nose": (x, 0.3, 1.0)})

    session, both = example("net_the_fish.py"), (body(4, 0.25), body(9, 0.75))
    world, camera = session.world, Room()
    session.config.sources = [camera]

    def play(seconds, people):
        camera.people = people
        run(session, seconds)
        return [it.by for it in world.players]

    assert play(2, both) == ["body", "body"] and world.phase == "countdown"
    assert world.players[0].position[0] < 500 and world.players[1].position[0] > 1400
    play(2, both[:1])
    assert play(1, both) == ["body", "body"]
    assert play(4, both[:1]) == ["body", "bot"]


def test_a_mouse_and_a_pad_are_two_players():
    session = example("net_the_fish.py")
    session.step(Inputs(clicks=((0.5, 0.5),)))
    session.step(Inputs(keys=("pad1.a",)))
    assert [it.by for it in session.world.players] == ["mouse", "pad"]
    run(session, 1, Inputs(sticks={"pad1": (0, -1)}))
    assert [it.position[1] for it in session.world.players] == [540, 0]


@pytest.mark.parametrize(
    ("code", "line", "words"),
    [
        ("def udpate(world):\n    pass", 1, 'never calls "udpate". Did you mean "update"?'),
        ("def setup():\n    pass", 1, 'Did you mean "start"?'),
        ("def draw(screen, world, more):\n    pass", 1, "def draw(screen, world):"),
        ("def draw():\n    screen.clear()", 2, "screen is missing from the brackets"),
        ("def draw(screen):\n    screen.circle((1, 1))", 2, 'Did you mean "circles"?'),
        ("def draw(screen):\n    screen.circles((1, 1), colour='red')", 2, 'Did you mean "color"?'),
        ("def draw(screen):\n    screen.clear('purpel')", 2, 'Did you mean "purple"?'),
        ("def draw(screen):\n    screen.circles([(1, 1)] * 3, [1, 2])", 2, "radius has 2"),
        ("def draw(screen):\n    screen.circles((1, 1), 'red')", 2, 'write color="red"'),
        ("def draw(screen):\n    screen.pictures('gone.png', (1, 1))", 2, "There is no file"),
        (
            "def draw(s):\n    s.shader('vec4 shade(vec2 at) {\\n return oops;\\n}')",
            2,
            "return oops;",
        ),
        ("def update(world):\n    world.pressed('pres')", 2, 'Did you mean "press"?'),
        ("def update(world):\n    world.hnads", 2, 'Did you mean "hands"?'),
        ("def update(world):\n    world.end()", 2, "run(players=2)"),
        ("n = 0\ndef update():\n    n += 1", 3, "global n"),
        ("def update():\n    1 / 0", 2, "ZeroDivisionError"),
        ("def update()\n    pass", 1, "needs a colon"),
        ("from pondlight import Flok", 1, 'Did you mean "Flock"?'),
        ("flies = 1\nprint(fleis)", 2, 'Did you mean "flies"?'),
        ("def draw(screen):\n    background(0)", 2, 'Did you mean "screen.clear"?'),
        ("def draw(screen):\n    screen.rect(0, 0)", 2, 'Did you mean "rectangles"?'),
        ("def draw(screen):\n    screen.draw.circle()", 2, "circles, lines"),
        ("def draw(screen):\n    screen.circles(960, 540, 50)", 2, "brackets of its own"),
        ("def draw(screen):\n    screen.circles([(9, 9)] * 10**4, 900)", 2, "over 500 times"),
        ("def update(dt):\n    pass", 1, "world.dt"),
        ("def on_mouse_down(pos):\n    pass", 1, "world.pressed()"),
        ("def update(world):\n    world.held('left')", 2, "world.stick()"),
        ("def draw(world, screen):\n    pass", 1, "round. Write: def draw(screen, world):"),
        ("def update(world):\n    world.mouse.y", 2, "Write [1] in place of .y"),
        ("def update(world):\n    world.hands.x", 2, "every x, write [:, 0]"),
        ("def update(world):\n    world.reduced_motion", 2, 'mean "screen.reduced_motion"?'),
        ("run(players=9)", 1, "from 0 to 4"),
    ],
)
def test_a_mistake_is_told_with_its_line(sketch, gpu, code, line, words):
    with pytest.raises(CodeError) as caught:
        session = sketch(code, closing="" if code.startswith("run(") else "run()")
        session.step()
        with Painter(session.config.scene, session.world) as painter:
            painter.draw(gpu.layer((64, 36)))
    assert caught.value.mistake.line == line + 1 and words in caught.value.mistake.words


@pytest.mark.parametrize(
    ("right", "wrong", "guess"),
    [('get("lamp")', 'get("lmap")', "lamp"), ("def step", "def setp", "step")],
)
def test_a_scene_of_classes_has_its_misspelt_names_caught_too(tmp_path, right, wrong, guess):
    (path := tmp_path / "mine.py").write_text(
        (EXAMPLES / "firefly.py").read_text().replace(right, wrong)
    )
    assert f'Did you mean "{guess}"?' in refusal("simulate", path)


def test_a_sketch_runs_off_screen_and_with_python_itself(desk, tmp_path):
    played = json.loads(succeeds("simulate", EXAMPLES / "net_the_fish.py", "--seconds", 300))
    assert played["stats"]["scores"][played["stats"]["winner"]] >= 20
    code = 'from pondlight import run\ndef draw(screen):\n    screen.clear("red")\nrun()\n'
    (path := tmp_path / "red.py").write_text(code)
    with subprocess.Popen([sys.executable, path], env=environment(DISPLAY=desk.display)) as shown:
        try:
            desk.wait_until(lambda screen: np.mean((screen == (255, 0, 0)).all(axis=2)) > 0.3)
        finally:
            shown.terminate()
    assert shown.returncode == 0


def test_saving_reloads_and_a_mistake_leaves_the_last_good_version_running(
    window, tmp_path, monkeypatch
):
    monkeypatch.setattr("pondlight.app.window.live_coding.FRAME_SECONDS", 0.5)
    path = tmp_path / "live.py"

    def save(color, update="pass"):
        draw = f"def draw(screen):\n    screen.clear({color})"
        path.write_text(
            f"from pondlight import run\ndef update(world):\n    {update}\n{draw}\nrun()"
        )

    def until(color, mistake):
        deadline = time.monotonic() + 60  # only keeps a failure from hanging
        while True:
            app.frame(0.05)
            told = app.mistake.words if app.mistake else ""
            if tuple(seen(app)[5, 5]) == color and (mistake in told if mistake else not told):
                return
            assert time.monotonic() < deadline, told

    save("'red'")
    scene = find_scene(str(path))
    with (
        closing(Display(window)) as display,
        closing(LiveCodingApp(RunConfig(scene, scene.settings(), 1), display)) as app,
    ):
        until((255, 0, 0), "")
        save("'blue'")
        until((0, 0, 255), "")
        world = app.runner.session.world
        for color, update, words in (
            ("'lime", "pass", "quote mark"),
            ("'lmie'", "pass", '"lime"'),
            ("'lime'", "while True: __import__('time').sleep(0.05)", "never ends"),
            ("'lmie'", "pass", '"lime"'),
            ("'lime'", "while True: pass", "never ends"),
        ):
            save(color, update)
            until((0, 0, 255), words)
            assert app.runner.session.world is world
        assert app.mistake.line == 3
        assert np.mean(np.abs(seen(app) - (255, 248, 232)).max(axis=2) < 3) > 0.05
        save("'lime'", "1 / (world.steps - 60)")
        until((0, 255, 0), "")
        until((0, 0, 255), "ZeroDivisionError")
        save("'white'")
        until((255, 255, 255), "")


def test_each_sketch_has_its_own_helper_files_as_they_are_now(tmp_path):
    def started(folder, helper):
        (tmp_path / folder).mkdir(exist_ok=True)
        (tmp_path / folder / "utils.py").write_text(helper)
        code = "from pondlight import run\nimport utils\ndef update(w):\n    utils.go(w)\nrun()"
        (path := tmp_path / folder / "art.py").write_text(code)
        scene = find_scene(str(path))
        return Session(RunConfig(scene, scene.settings(), 1))

    for folder, number in ("a", 1), ("b", 2), ("b", 3), ("a", 4):
        assert started(folder, f"n = {number}").world.program.names["utils"].n == number
    session = started("a", "def go(world):\n    return world.bodies[0]")
    assert session.config.scene.tracks == ("bodies",)
    with pytest.raises(CodeError, match=r"art.py, line 4: IndexError.* in utils.py, at line 2"):
        session.step()


def test_saving_a_helper_reloads_the_sketch_and_asks_nothing(window, tmp_path):
    (helper := tmp_path / "tints.py").write_text("C = 'red'")
    code = "from pondlight import run\nimport tints\ndef draw(screen, world):\n"
    (path := tmp_path / "live.py").write_text(
        code + "    world.hands, screen.clear(tints.C)\nrun()"
    )
    scene = find_scene(str(path))
    with (
        closing(Camera(None, scene.tracks, on=False)) as camera,
        closing(Display(window)) as display,
        closing(LiveCodingApp(RunConfig(scene, scene.settings(), 1, [camera]), display)) as app,
    ):
        helper.write_text("C = 'blue'")
        deadline = time.monotonic() + 60  # only keeps a failure from hanging
        while app.runner.session.world.program.names["tints"].C != "blue":
            app.frame(0.05)
            assert time.monotonic() < deadline
        assert not app.menus.top


def test_a_sketch_named_without_its_ending_is_suggested(tmp_path):
    (tmp_path / "lamps.py").touch()
    assert 'Did you mean "lamps.py"?' in refusal("simulate", "lamps", cwd=tmp_path)


def test_a_sketch_that_forgets_to_run_is_told(tmp_path):
    (path := tmp_path / "a.py").write_text("from pondlight import run\ndef draw(screen): pass")
    assert "run()" in subprocess.run([sys.executable, path], capture_output=True, text=True).stderr


def test_the_reference_has_every_public_name():
    page = (ROOT / "docs/reference/library.md").read_text(encoding="utf-8")
    prose = re.sub(r"```.*?```", "", page, flags=re.DOTALL)
    shown = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`]+)`", prose))))
    hooks = {"set_out", "take_seats", "step_play", "state", "follow", "SEATS", "SEAT"}
    parts = (it for kind in (pondlight.Screen, SketchWorld, Player, Actions) for it in vars(kind))
    names = {*pondlight.__all__, *(it for it in parts if not it.startswith("_"))}
    assert names - hooks - shown == set()
    assert all(getattr(pondlight, name) for name in pondlight.__all__)


TUTORIAL = "".join(
    (ROOT / "docs" / page).read_text("utf-8") for page in ("guides/coders.md", "coding/sketches.md")
)


@pytest.mark.parametrize("code", re.findall(r"(?ms)^```py\n(.*?)^```", TUTORIAL))
def test_the_tutorials_sketches_run(sketch, gpu, code):
    session = sketch(code, closing="")
    session.config.bots = max(session.config.scene.seats, 1)
    run(session, 30 if session.config.scene.seats else 1)
    with Painter(session.config.scene, session.world) as painter:
        painter.draw(target := gpu.layer((320, 180)))
    assert target.read().std() > 10 and session.world.finished == bool(session.config.scene.seats)
