"""A user's file loses nothing to a command that never plays it."""

import random
import sqlite3
import subprocess
import sys
import tracemalloc
from contextlib import closing

import pytest
from helpers import environment

from pondlight.app.run_config import RunConfig
from pondlight.app.session import Session
from pondlight.cli import app
from pondlight.cli.configure import configured
from pondlight.cli.options import Request
from pondlight.core.errors import UserError
from pondlight.core.files import file_sha256
from pondlight.sketch import runs
from pondlight.sketch.scene_file import read_declared, read_scene

KNOBS = 'class Knobs(Settings):\n    size: int = setting(TOP - 1, "Size", 0, TOP)\n'
WRITES = """
import atexit, os, pathlib
from pondlight import *
log = open("opened.txt", "w")
log.write("new")
os.remove("removed.txt")
pathlib.Path("draft.txt").write_text("new")
os.replace("draft.txt", "replaced.txt")
atexit.register(pathlib.Path("saved.txt").write_text, "new")
"""
SAVES_AT_EXIT = "import atexit\n@atexit.register\ndef save(): open('saved.txt', 'w')"
KEPT = dict.fromkeys(("opened.txt", "removed.txt", "replaced.txt", "saved.txt"), "visitors")


@pytest.fixture
def path(tmp_path, monkeypatch):
    (folder := tmp_path / "art").mkdir()
    monkeypatch.chdir(folder)
    for name, text in KEPT.items():
        (folder / name).write_text(text)
    return folder / "art.py"


def texts(path):
    return {it.name: it.read_text() for it in path.parent.glob("*.txt")}


def python(path, *arguments):
    command = [sys.executable, path.name, *arguments]
    return subprocess.run(command, env=environment(), capture_output=True, text=True)


@pytest.mark.parametrize(
    "code",
    [
        f"TOP = 9\n{KNOBS}run(settings=Knobs, title=log.name)",
        f"TOP = 1\nfor _ in range(8): TOP += 1\n{KNOBS}run(**dict(settings=Knobs))",
        f"tops = []\ntops.append(9)\nTOP = max(tops)\n{KNOBS}run(settings=Knobs)",
        f"TOP = 2\ndef grow():\n global TOP\n TOP = 9\ngrow()\n{KNOBS}run(settings=Knobs)",
        f"def main():\n log.write('!')\n run(settings=Knobs)\nTOP = 9\n{KNOBS}main()",
        "from knobs import *\nif __name__ == '__main__': run(settings=Knobs)",
        "import knobs, pondlight as pl\npl.run(settings=knobs.Knobs)",
        f"TOP = 9\n{KNOBS}class W(World):\n def step(self, inputs): log.write('!')\n"
        "scene = Scene('a', W, view=View, settings=Knobs)",
    ],
    ids=["plain", "loop", "list", "global", "main", "star", "helper", "classes"],
)
def test_settings_are_found_without_running_the_rest(path, code):
    path.with_name("knobs.py").write_text(f"from pondlight import *\nTOP = 9\n{KNOBS}")
    path.write_text(f"{WRITES}open('appended.txt', 'a').write('ran')\n{code}")
    assert read_declared(path).settings().size == 8
    assert texts(path) == KEPT


def test_settings_that_need_a_whole_run_lose_nothing(path):
    path.write_text(f"{WRITES}TOP = 9\n{KNOBS}def main(it): run(settings=it)\nmain(Knobs)")
    assert read_declared(path).settings().size == 8
    path.write_text(f"{WRITES}{KNOBS}run(settings=Knobs)")
    with pytest.raises(UserError, match='does not know "TOP"'):
        read_declared(path)
    assert texts(path) == KEPT


@pytest.mark.parametrize(
    ("code", "given"),
    [("", {"changes": ["sped=3"]}), ("", {"inputs": ["gone.mp4"]}), ("1 / 0\n", {})],
    ids=["setting", "input", "mistake"],
)
def test_a_refused_command_loses_nothing(path, code, given):
    path.write_text(f"{WRITES}{code}run()")
    with pytest.raises(UserError), configured(Request("art.py", **given)):
        pass
    assert texts(path) == KEPT


@pytest.mark.parametrize("option", ["--help", "--seed=x", "--set=sped=3"])
def test_nor_does_one_that_python_began(path, option):
    path.write_text(f"{WRITES}run()")
    said = python(path, option)
    assert "Traceback" not in said.stderr and bool(said.returncode) == (option != "--help")
    assert texts(path) == KEPT


def test_nor_does_a_mistake_at_the_top_of_one_that_python_began(path):
    path.write_text(f"{WRITES}1 / 0\nrun()")
    assert "ZeroDivisionError" in python(path).stderr and texts(path) == KEPT


def test_a_file_that_ends_itself_before_run_keeps_what_it_wrote(path):
    path.write_text(f"{WRITES}if log: raise SystemExit\nrun()")
    assert python(path).returncode == 0
    assert texts(path) == dict.fromkeys(("opened.txt", "replaced.txt", "saved.txt"), "new")


def test_nor_does_one_that_cleared_its_folders_of_more_files_than_may_be_open(path):
    frames = [path.parent / name / f"{n}.png" for name in ("a", "b/c") for n in range(300)]
    for frame in frames:
        frame.parent.mkdir(parents=True, exist_ok=True)
        frame.write_text(frame.stem)
    path.write_text(
        "from pondlight import run\nimport glob, os, resource, shutil\n"
        "resource.setrlimit(resource.RLIMIT_NOFILE, (256, 256))\n"
        "for it in glob.glob('a/*'): os.remove(it)\nshutil.rmtree('b')\nrun(players=9)"
    )
    assert "players can be" in python(path).stderr
    assert [it.read_text() for it in frames] == [it.stem for it in frames]


def test_a_large_file_comes_back_whole_and_is_not_held_in_memory(path):
    film, block = path.with_name("film.mp4"), random.Random(1).randbytes(1_000_003)
    with film.open("wb") as file:
        file.writelines([block] * 120)
    before = file_sha256(film)
    path.write_text(f"{WRITES}open('film.mp4', 'w').close()\nrun(players=9)")
    tracemalloc.start()
    try:
        with pytest.raises(UserError, match="players can be"), configured(Request("art.py")):
            pass
        most = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert file_sha256(film) == before and texts(path) == KEPT
    assert most < film.stat().st_size / 2
    film.unlink()


CLEARS_A_TABLE = f"""
from pondlight import *
import sqlite3
sqlite3.connect("visits.db").executescript("drop table visits")
TOP = 9
{KNOBS}run(settings=Knobs)
"""
MISTYPED = {
    "--set=sixe=3": 'Did you mean "size"',
    "--set=size=10": "size",
    "--config=gone.toml": "There is no file",
    "--input=gone.mp4": "There is no file",
    "--input=camra": 'Did you mean "camera"',
    "--input=osc:port": "port",
    "--input=phones:80": "There is no source",
    "--find=feet": "feet",
    "--record=gone/run.jsonl": "there is no folder",
    "--osc-out=port": "port",
    "--save=art.json": "nothing to keep",
}


@pytest.fixture
def has_its_table(path):
    path.write_text(CLEARS_A_TABLE)
    with closing(sqlite3.connect("visits.db")) as visits:
        visits.execute("create table visits (name)")
        yield lambda: visits.execute("select name from sqlite_master").fetchall() == [("visits",)]


@pytest.mark.parametrize(("option", "cause"), MISTYPED.items())
def test_a_mistyped_option_is_refused_before_a_compiled_library_can_write(
    has_its_table, option, cause
):
    with pytest.raises(UserError, match=cause):
        app(["simulate", "art.py", option])
    assert has_its_table()


@pytest.mark.parametrize("option", ["--help", "--sed=1", "--size=0", "--set=sixe=3"])
def test_python_refuses_it_as_early(path, has_its_table, option):
    said = python(path, option)
    assert "Traceback" not in said.stderr and bool(said.returncode) == (option != "--help")
    assert has_its_table()


def test_checking_a_setting_early_runs_no_line_twice(path):
    path.write_text(
        "from pondlight import *\nTOP = open('runs.log', 'a').write('nine long')\n"
        f"{KNOBS}run(settings=Knobs)"
    )
    with configured(Request("art.py", changes=["size=3"])) as config:
        assert config.settings.size == 3
    runs.end_run(path)
    assert path.with_name("runs.log").read_text() == "nine long"


def test_a_sketch_may_take_arguments_of_its_own(path):
    path.write_text("from pondlight import run\nimport sys\nsys.exit(sys.argv.pop())\nrun()")
    assert python(path, "--mine").stderr == "--mine\n"


@pytest.mark.parametrize("own", ["def run(command): pass", "from subprocess import run"])
def test_a_program_with_a_run_of_its_own_is_no_sketch(path, own):
    path.write_text(f"from pondlight import *\n{own}\nrun('true')\nprint(Flock.__name__)")
    assert python(path).stdout == "Flock\n"


def test_a_run_that_has_played_for_a_second_keeps_what_it_wrote(path):
    path.write_text(f"{WRITES}run()")
    scene = read_scene(path)
    session = Session(RunConfig(scene, scene.settings(), 1))
    for _step in range(60):
        session.step()
    runs.end_failed_run(path)
    assert texts(path) == dict.fromkeys(("opened.txt", "replaced.txt", "saved.txt"), "new")


def test_python_is_seeded_as_it_imports_pondlight(path):
    roll = "print(random.random())\n"
    path.write_text(f"import random, pondlight\n{roll}pondlight.run(players=9)")
    said = python(path, "--seed", "0")
    assert said.stdout == f"{random.Random(0).random()}\n"
    path.write_text(f"import random\n{roll}import pondlight\npondlight.run()")
    assert "before it, or a helper, uses random" in python(path, "--seed", "0").stderr
    assert "--size must be" in python(path, "--size=0").stderr


def test_python_refuses_an_exit_call_that_would_come_after_the_next_versions(path):
    path.with_name("store.py").write_text(SAVES_AT_EXIT)
    path.write_text("import store\nfrom pondlight import run\nrun()")
    assert "must import pondlight before it, or a helper, uses atexit" in python(path).stderr
    assert texts(path) == KEPT
    path.write_text("from pondlight import run\nimport store\nrun()")
    assert "--size must be" in python(path, "--size=0").stderr


@pytest.mark.parametrize(
    ("code", "line"),
    [
        ("run()\nsave()", "save()"),
        ("try: run()\nfinally: save()", "try: run()"),
        ("with log:\n run()", "with log:"),
        ("def main():\n run()\nif log:\n main()\nsave()", "save()"),
    ],
)
def test_code_that_waits_for_run_is_refused_before_it_can_save_nothing(path, code, line):
    path.write_text(WRITES + code)
    with pytest.raises(UserError, match="must come last") as refused:
        read_scene(path)
    assert refused.value.mistake.code == line and texts(path) == KEPT


def test_a_helper_with_a_missing_bracket_stops_the_sketch_before_its_first_line(path):
    path.with_name("store.py").write_text("rows = 0\nprint(rows")
    path.write_text("from pondlight import run\nopen('ran.txt', 'w')\nimport store\nrun()")
    with pytest.raises(UserError, match=r"store\.py, line 2"):
        read_scene(path)
    assert texts(path) == KEPT
