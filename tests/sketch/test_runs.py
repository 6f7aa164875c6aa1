"""A user's file runs once for each start, and what it writes is kept."""

import json
import sqlite3
import subprocess
import sys
import threading
import time
from contextlib import closing, contextmanager

import av
import pytest
from exhibit.running import exhibiting, status_when
from helpers import COMMAND, environment, pondlight, read_lines, refusal, succeeds

from pondlight.app.run_config import RunConfig
from pondlight.app.session import Session
from pondlight.app.window.display import Display
from pondlight.app.window.live_coding import LiveCodingApp
from pondlight.core.errors import UserError
from pondlight.core.open_files import flush_open_files
from pondlight.exhibit.programme import parse_programme, read_programme
from pondlight.scenes import find_scene
from pondlight.sketch import runs

TOP = "from pondlight import *\n"
SKETCH = """
log = open("log.txt", "{mode}")
log.write("{version}:")
def update(world):
    log.write("{version}"), {fault}
run()
"""
CLASSES = """
log = open("log.txt", "{mode}")
log.write("{version}:")
class Logger(World):
    def step(self, inputs):
        log.write("{version}"), {fault}
class Blank(View):
    def draw(self, target, frame): pass
scene = Scene("logger", Logger, Blank)
"""


@pytest.fixture
def path(tmp_path, monkeypatch):
    (folder := tmp_path / "art").mkdir()
    monkeypatch.chdir(folder)
    return folder / "art.py"


STORE = """
import sqlite3
db = sqlite3.connect("visits.db", timeout=0)
db.execute("create table if not exists visits (n)")
def add(): db.execute("insert into visits values (1)"), db.{}()
"""
COUNTS_ITS_RUNS = """
import sqlite3, helper
with sqlite3.connect("runs.db") as db:
    db.execute("create table if not exists runs (n)"), db.execute("insert into runs values (1)")
    print("run", db.execute("select count() from runs").fetchone()[0], flush=True)
def draw(screen): screen.clear("red")
run()
"""


def until(done):
    deadline = time.monotonic() + 60  # only keeps a failure from hanging
    while not done():
        time.sleep(0.05)
        assert time.monotonic() < deadline


@contextmanager
def live(window, path, code):
    path.write_text(TOP + code)
    scene = find_scene(str(path))
    with (
        closing(Display(window)) as display,
        closing(LiveCodingApp(RunConfig(scene, scene.settings(), 1), display)) as app,
    ):
        yield app


@pytest.mark.parametrize("command", [[sys.executable], [*COMMAND, "play"]], ids=["python", "play"])
def test_a_window_runs_the_file_once(desk, path, command):
    path.write_text(TOP + COUNTS_ITS_RUNS)
    path.with_name("helper.py").write_text("print('helper')")
    env = environment(DISPLAY=desk.display)
    said = subprocess.check_output([*command, "art.py", "--seconds", "0.1"], env=env, text=True)
    assert said == "helper\nrun 1\n"


def test_what_is_saved_at_exit_is_there_for_the_next_version(desk, path):
    code = """
import atexit, helper, pathlib
saved = pathlib.Path("saved.txt")
seen = saved.read_text() + "{0}"
helper.at_exit(lambda: saved.write_text(seen))
atexit.unregister(atexit.register(saved.unlink))
def draw(screen): {1}, pathlib.Path(seen).touch()
run()
"""
    path.with_name("helper.py").write_text("import atexit\ndef at_exit(it): atexit.register(it)")
    path.with_name("saved.txt").touch()
    path.write_text(TOP + code.format("a", 0))
    env = environment(DISPLAY=desk.display)
    with subprocess.Popen([sys.executable, "../art/art.py"], env=env) as shown:
        try:
            until(path.with_name("a").exists)
            path.write_text(TOP + code.format("b", 0))
            until(path.with_name("ab").exists)
            path.write_text(TOP + code.format("x", "1 / 0"))
            until(path.with_name("abb").exists)
        finally:
            shown.terminate()
    assert path.with_name("saved.txt").read_text() == "abb"


def test_a_failed_version_lets_go_of_its_database(window, path):
    (helper := path.with_name("store.py")).write_text(STORE.format("commit"))
    with live(window, path, "import store\ndef update(): store.add()\nrun()") as app:
        first = app.runner.session.world
        helper.write_text(STORE.format("comit"))
        until(lambda: app.frame(0.05) or app.mistake)
        for _frame in range(3):
            app.frame(0.05)
        assert app.runner.session.world is first and "comit" in app.mistake.words


def test_an_exit_call_that_fails_is_told_in_the_window(window, path):
    with live(window, path, "import atexit\natexit.register(lambda: 1 / 0)\nrun()") as app:
        path.write_text(TOP + "run()")
        until(lambda: app.frame(0.05) or "failed: ZeroDivision" in str(app.hud.notices))


COUNTER = """
import pathlib
saved = pathlib.Path("count.txt")
count = int(saved.read_text())
def update(world):
    global count
    with saved.open("w") as file:
        {inside}
        file.write(str(count := count + 1))
    print(count, file=open("ids.txt", "a"))
    {after}
run()
"""


def test_a_late_mistake_brings_back_no_old_data(window, path):
    path.with_name("count.txt").write_text("0")
    with live(window, path, COUNTER.format(inside="", after="")) as app:
        app.frame(0.05)
        path.write_text(TOP + COUNTER.format(inside="", after="assert world.time < 1.5"))
        until(lambda: app.frame(0.1) or app.mistake)
        until(lambda: app.frame(0.1) or app.runner.session.world.steps > 10)
    ids = [int(it) for it in path.with_name("ids.txt").read_text().split()]
    assert len(ids) > 100 and ids == list(range(1, len(ids) + 1))


def test_a_mistake_in_the_midst_of_saving_keeps_the_earlier_content(path):
    path.with_name("count.txt").write_text("1000")
    path.write_text(TOP + COUNTER.format(inside="assert count < 1090", after=""))
    assert subprocess.run([*COMMAND, "simulate", path], env=environment()).returncode
    assert path.with_name("count.txt").read_text() == "1090"
    path.write_text(
        TOP + "import atexit, json\natexit.register(open('log.txt', 'w').write, 'fine')\n"
        "atexit.register(lambda: json.dump([print], open('count.txt', 'w')))\nrun()"
    )
    command = [*COMMAND, "simulate", path, "--seconds=0.1"]
    said = subprocess.run(command, env=environment(), capture_output=True, text=True)
    assert "What it held before is in count-2.txt" in said.stderr
    assert path.with_name("count-2.txt").read_text() == "1090"
    assert not list(path.parent.glob("log-*"))


def test_json_that_was_half_written_does_not_stop_the_next_start(path):
    path.with_name("visits.json").write_text('{"all": 7}')
    path.write_text(
        TOP + "import atexit, json\n@atexit.register\ndef save():\n"
        " with open('visits.json', 'w') as file: json.dump({'all': 8, 'by': print}, file)\nrun()"
    )
    command = [*COMMAND, "simulate", path, "--seconds=0.1"]
    said = subprocess.run(command, env=environment(), capture_output=True, text=True)
    assert "The half is in visits-2.json" in said.stderr and "runs.py" not in said.stderr
    assert path.with_name("visits.json").read_text() == '{"all": 7}'
    assert path.with_name("visits-2.json").read_text() == '{"all": 8, "by": '


def test_rows_that_wait_for_a_commit_are_kept_and_lock_no_new_version_out(window, path):
    code = (
        "import sqlite3\ndb = sqlite3.connect('visits.db', timeout=0)\n"
        "db.execute('create table if not exists visits (version)')\n"
        "def update(): db.execute('insert into visits values ({})')\nrun(title='{}')"
    )
    with live(window, path, code.format(1, "First")) as app:
        app.frame(0.05)
        path.write_text(TOP + code.format(2, "Second"))
        until(lambda: app.frame(0.1) or app.mistake or (runs.played[path] and runs.begun[path] > 1))
        for _frame in range(3):
            app.frame(0.1)
        assert not app.mistake
    runs.end_run(path)
    with closing(sqlite3.connect("visits.db")) as visits:
        assert visits.execute("select distinct version from visits").fetchall() == [(1,), (2,)]


HALF_SAVED = """
import atexit, sqlite3
db = sqlite3.connect("scores.db", timeout=0)
def save(*given):
    db.execute("delete from scores"), 1 / 0, db.commit()
"""


@pytest.mark.parametrize(
    "ending",
    [
        "atexit.register(save)\nrun()",
        "def update(): save()\nrun()",
        CLASSES.format(mode="w", version=1, fault="save()"),
    ],
    ids=["at exit", "sketch", "classes"],
)
def test_rows_that_a_mistake_left_half_changed_are_not_committed(window, path, ending, capsys):
    with closing(sqlite3.connect("scores.db")) as scores:
        scores.executescript("create table scores (n); insert into scores values (7)")
        with live(window, path, HALF_SAVED + ending) as app:
            app.frame(0.05)
            path.write_text(TOP + "run(title='Mended')")
            until(lambda: app.frame(0.05) or app.runner.scene.heading == "Mended")
        assert scores.execute("select n from scores").fetchall() == [(7,)]
    assert capsys.readouterr().err.count("SQLite's changes since the last commit were undone") == 1


LEAVES_THE_SKETCH = """
import gc
from pondlight.app.session import Session
from pondlight.cli.configure import configured
from pondlight.cli.options import Request
with configured(Request("art.py")) as config:
    Session(config).step()
del config
gc.collect()
"""


@pytest.mark.parametrize(
    ("then", "command", "kept"),
    [
        ("pass", [*COMMAND, "simulate", "art.py", "--seconds=0.05"], 3),
        ("pass", [sys.executable, "-c", LEAVES_THE_SKETCH], 1),
        ("raise KeyboardInterrupt", [*COMMAND, "simulate", "art.py"], 0),
        ("raise SystemExit", [*COMMAND, "simulate", "art.py"], 0),
    ],
    ids=["at its end", "left earlier", "interrupted", "exited"],
)
def test_waiting_rows_are_committed_if_pondlight_ends_between_steps(path, then, command, kept):
    code = "import sqlite3\ndb = sqlite3.connect('v.db')\ndb.execute('create table v (n)')\n"
    path.write_text(
        f"{TOP}{code}def update(): db.execute('insert into v values (1)'); {then}\nrun()"
    )
    subprocess.run(command, env=environment(), capture_output=True)
    with closing(sqlite3.connect("v.db")) as rows:
        assert rows.execute("select count() from v").fetchone() == (kept,)


@pytest.mark.parametrize("mode", "aw")
def test_the_old_version_writes_on_in_a_folder_that_a_failed_one_cleared(window, path, mode):
    code = "import os, shutil\nshutil.rmtree('out', True), os.mkdir('out')\n"
    code += SKETCH.replace("log.txt", "out/log.txt")
    with live(window, path, code.format(mode=mode, version="a", fault=0)) as app:
        first = app.runner.session.world
        until(lambda: app.frame(0.05) or first.steps > 5)
        path.write_text(TOP + code.format(mode=mode, version="b", fault="1 / 0"))
        until(lambda: app.frame(0.05) or app.mistake)
        stopped = first.steps
        until(lambda: app.frame(0.05) or first.steps > stopped + 5)
        flush_open_files()
        assert (path.parent / "out/log.txt").read_text() == "a:" + "a" * first.steps


@pytest.mark.filterwarnings("ignore:Exception in thread sensor")  # Python says nothing of an exit
def test_each_version_stops_its_daemon_threads_and_a_fallback_has_its_own_again(window, path):
    code = """
import threading, time
def poll():
    while True: time.sleep(0.05)
threading.Thread(target=poll, name="sensor {}", daemon=True).start()
def update(): {}
run()
"""

    def sensors():
        return [it.name for it in threading.enumerate() if it.name.startswith("sensor")]

    with live(window, path, code.format("a", 0)) as app:
        path.write_text(TOP + code.format("b", 0))
        until(lambda: app.frame(0.05) or sensors() == ["sensor b"])
        path.write_text(TOP + code.format("c", "1 / 0"))
        until(lambda: app.frame(0.05) or (app.mistake and sensors() == ["sensor b"]))
    runs.end_run(path)
    until(lambda: not sensors())


def test_a_show_plays_on_through_a_sketchs_mistake_and_takes_the_mend(desk, path):
    path.write_text(TOP + "1 / 0\nrun()")
    show = 'inputs = []\nstatus = "status.json"\n[[play]]\nscene = "art.py"\nminutes = 0.02'
    with exhibiting(desk, path.parent, show):
        status_when(path.parent, lambda it: "art.py, line 2: Zero" in str(it["faults"]))
        path.write_text(TOP + "def draw(screen): screen.circle()\nrun()")
        status_when(path.parent, lambda it: "circles" in str(it["faults"]))
        path.write_text(TOP + "run()")
        status = status_when(path.parent, lambda it: "art.py" not in str(it["faults"]), scene="art")
        assert status["restarts"] == 0


def test_pythons_own_run_has_its_mistakes_placed(desk, path):
    env = environment(DISPLAY=desk.display)
    path.write_text(TOP + "run(players=9)")
    said = subprocess.run([sys.executable, "./art.py"], env=env, capture_output=True, text=True)
    assert said.stderr == "art.py, line 2: players can be from 0 to 4.\n"
    path.write_text(TOP + "def update(): 1 / 0\nrun()")
    command = [sys.executable, "../art/art.py", "--seconds", "0.2"]
    said = subprocess.run(command, env=env, capture_output=True, text=True)
    assert said.stderr.startswith("art.py, line 2: ZeroDivisionError")


def test_a_recording_made_with_python_replays_the_same_chance(desk, path):
    code = "import random\ndef start(): print(random.random(), file=open('rolls.txt', 'a'))\n"
    code += "start()\nrun()"
    path.write_text(TOP + code)
    command = [sys.executable, "art.py", "--seconds", "0.1", "--record", "take.jsonl"]
    subprocess.check_call(command, env=environment(DISPLAY=desk.display))
    replayed = json.loads(succeeds("simulate", path, "--input", "take.jsonl", cwd=path.parent))
    succeeds("simulate", path, "--seed", replayed["seed"], "--seconds", 1, cwd=path.parent)
    rolls = path.with_name("rolls.txt").read_text().split()
    assert rolls == rolls[:2] * 3 and rolls[0] != rolls[1]


LEAVING = """
import pygame, sys
steps = 0
def leave(place):
    if place == "{place}" and steps >= 12: pygame.quit(), sys.exit(7)
def update(world):
    global steps
    steps += 1
    world.emit("tick"), leave("update")
def draw(screen): screen.clear("#0000ff"), leave("draw")
run()
"""


def test_sys_exit_keeps_the_recording_and_the_events(desk, path):
    path.write_text(TOP + LEAVING.format(place="update"))
    played = pondlight("play", path, "--record", "take.jsonl", DISPLAY=desk.display)
    assert (played.returncode, played.stderr) == (7, "")
    again = pondlight("simulate", path, "--input=take.jsonl", "--events=all.jsonl")
    assert again.returncode == 7 and json.loads(again.stdout)["time"] == pytest.approx(
        0.2, abs=0.02
    )
    assert [it["event"] for it in read_lines(path.with_name("all.jsonl"))] == ["tick"] * 12


@pytest.mark.parametrize("place", ["update", "draw"])
def test_sys_exit_keeps_the_film(path, place):
    path.write_text(TOP + LEAVING.format(place=place))
    assert pondlight("render", path, "--out=film.mp4", "--size=64x36").returncode == 7
    with av.open("film.mp4") as film:
        frames = [it.to_ndarray(format="rgb24") for it in film.decode(video=0)]
    assert len(frames) == 6
    assert frames[-1].mean(axis=(0, 1)) == pytest.approx([0, 0, 255], abs=8)


@pytest.mark.parametrize(
    ("command", "option", "name"),
    [
        ("simulate", "--events", "own.json"),
        ("simulate", "--record", "own.json"),
        ("render", "--out", "own.png"),
    ],
)
def test_an_output_leaves_alone_what_the_scene_saved_under_its_name(path, command, option, name):
    path.write_text(f"{TOP}def update(): print('mine', file=open('{name}', 'w'))\nrun()")
    done = pondlight(command, path, "--seconds=0.05", option, name)
    spare = name.replace(".", "-2.")
    assert done.returncode == 1 and f"kept as {spare}" in done.stderr
    assert path.with_name(name).read_text() == "mine\n" and path.with_name(spare).is_file()


def test_a_recording_is_refused_the_name_of_a_file_that_the_scene_opens_at_its_top(path):
    path.write_text(f"{TOP}scores = open('own.json', 'w')\nrun()")
    assert "own.json already exists" in refusal("simulate", path, "--record=own.json")


def test_a_recording_leaves_alone_a_file_whose_text_is_still_in_its_buffer(desk, path):
    path.write_text(f"{TOP}scores = open('own.json', 'w')\nscores.write('mine')\nrun()")
    command = [sys.executable, "art.py", "--seconds=0.1", "--record=own.json"]
    done = subprocess.run(command, env=environment(DISPLAY=desk.display), capture_output=True)
    assert path.with_name("own.json").read_text() == "mine"
    assert done.returncode == 1 and path.with_name("own-2.json").is_file()


def test_a_simulation_writes_one_header_and_listing_settings_saves_nothing(path):
    path.write_text("""
import atexit, logging, pathlib
from pondlight import run
print("head", file=open("table.csv", "a"))
logging.basicConfig(filename="log.txt", format="%(message)s")
logging.error("head")
steps = []
atexit.register(lambda: pathlib.Path("steps.txt").write_text(str(len(steps))))
def update(world):
    steps.append(logging.error("row"))
run()
""")
    succeeds("simulate", path, "--seconds", 1, cwd=path.parent)
    assert path.with_name("table.csv").read_text() == "head\n"
    assert path.with_name("log.txt").read_text() == "head\n" + "row\n" * 60
    assert path.with_name("steps.txt").read_text() == "60"
    succeeds("settings", path, cwd=path.parent)
    assert path.with_name("steps.txt").read_text() == "60"


def test_a_show_runs_a_sketch_only_at_its_turn(path):
    knobs = 'class Knobs(Settings):\n    top_speed: int = setting(3, "How fast", 0, 9)\n'
    path.write_text(f"{TOP}{knobs}open('log.txt', 'w')\nrun(settings=Knobs, players=2)")
    (log := path.with_name("log.txt")).write_text("visitors")

    def act(settings):
        (show := path.with_name("show.toml")).write_text(
            f'[[play]]\nscene = "art.py"\nsettings = {{ {settings} }}'
        )
        return read_programme(show).acts[0]

    with pytest.raises(UserError, match=r'number 1: .* Did you mean "top_speed"'):
        act("top_sped = 5")
    good, bad = act("Top-Speed = 5"), act("top_speed = 50")
    assert log.read_text() == "visitors"
    good.make_ready()
    assert (good.changes, good.scene.seats, log.read_text()) == ({"top_speed": 5}, 2, "")
    log.write_text("more visitors")
    Session(RunConfig(good.scene, good.scene.settings(), 77))
    assert log.read_text() == "more visitors"
    with pytest.raises(UserError, match=r"number 1: .*0 to 9, not 50"):
        bad.make_ready()


def test_a_scene_of_classes_runs_once_however_often_its_show_is_checked_and_edited(path):
    path.write_text(TOP + CLASSES.format(mode="a", version="a", fault=0))
    for minutes in 1, 2:
        (show := path.with_name("show.toml")).write_text(
            f'[[play]]\nscene = "art.py"\nminutes = {minutes}'
        )
        assert read_programme(show).acts[0].scene.name == "logger"
        assert parse_programme(show.read_text(), show, to_play=True).acts[0].scene.name == "logger"
    flush_open_files()
    assert path.with_name("log.txt").read_text() == "a:"


@pytest.mark.parametrize("mode", "aw")
@pytest.mark.parametrize("code", [SKETCH, CLASSES], ids=["sketch", "classes"])
def test_each_save_runs_once_and_the_old_version_writes_on(window, path, code, mode):
    def play_until(done):
        deadline = time.monotonic() + 60  # only keeps a failure from hanging
        while not done():
            app.frame(0.05)
            assert time.monotonic() < deadline

    def written():
        flush_open_files()
        return path.with_name("log.txt").read_text()

    with live(window, path, code.format(mode=mode, version="a", fault=0)) as app:
        first = app.runner.session.world
        play_until(lambda: first.steps > 20)
        path.write_text(TOP + code.format(mode=mode, version="x", fault="("))
        play_until(lambda: app.mistake)
        assert written() == "a:" + "a" * first.steps
        path.write_text(TOP + code.format(mode=mode, version="b", fault="1 / 0"))
        play_until(lambda: "Zero" in app.mistake.words)
        assert app.runner.session.world is first
        stopped = first.steps
        play_until(lambda: first.steps > stopped + 20)
        earlier = "a:" + "a" * stopped + "b:b" * (mode == "a") + "a" * (first.steps - stopped)
        assert written() == earlier
        path.write_text(TOP + code.format(mode=mode, version="c", fault=0))
        play_until(lambda: not app.mistake and app.runner.session.world.steps)
        earlier = "a:" + "a" * stopped + "b:b" + "a" * (first.steps - stopped)
        earlier *= mode == "a"
        assert written() == earlier + "c:" + "c" * app.runner.session.world.steps
