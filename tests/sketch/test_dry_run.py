"""The runs of a user's code that they do not see leave their files as they were."""

import time
from contextlib import closing

import pytest
from helpers import succeeds

from pondlight.app.run_config import RunConfig
from pondlight.app.window.display import Display
from pondlight.app.window.live_coding import LiveCodingApp
from pondlight.core.open_files import flush_open_files
from pondlight.exhibit.programme import read_programme
from pondlight.scenes import find_scene

TOP = "from pondlight import *\nfrom pathlib import Path\nimport os, shutil, tempfile, numpy\n"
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


def contents(folder):
    flush_open_files()
    return {it: it.is_file() and (it.read_bytes(), it.stat().st_ino) for it in folder.rglob("*")}


@pytest.mark.parametrize(
    "code",
    [
        "open('old.txt', 'w').write('x')",
        "log = open('old.txt', 'a'); log.write('x')",
        "with open(b'old.txt', 'r+') as it: assert it.read() == 'old'; it.write('x')",
        "Path('old.txt').write_text('x'); assert open('old.txt').read() == 'x'",
        "open('new.txt', 'x').write('x'); assert 'new.txt' in os.listdir()",
        "os.makedirs('a/b'); Path('a/b/c').touch()",
        "numpy.savetxt('old.txt', [1]); numpy.save('new', [1]); assert numpy.load('new.npy') == 1",
        "from PIL import Image; Image.new('L', (1, 1)).save('old.txt', 'png')",
        "os.remove('old.txt'); open('old.txt', 'x')",
        "os.rename('old.txt', 'new.txt'); assert open('new.txt').read() == 'old'",
        "n, it = tempfile.mkstemp(dir='.'); os.close(n); os.replace(it, 'old.txt')",
        "with tempfile.NamedTemporaryFile(dir='.') as it: shutil.copy('old.txt', 'new.txt')",
        "with tempfile.TemporaryDirectory(dir='.') as it: Path(it, 'x').write_text('x')",
        "import helper; helper.save()",
    ],
)
def test_reading_a_sketchs_options_changes_no_file(path, code):
    path.with_name("old.txt").write_text("old")
    path.with_name("helper.py").write_text("def save(): open('old.txt', 'w')\nsave()")
    path.write_text(f"{TOP}{code}\nrun(title='Read')")
    before = contents(path.parent)
    assert find_scene(str(path)).title == "Read"
    assert contents(path.parent) == before


def test_a_download_into_a_cache_is_kept(path):
    path.write_text(f"{TOP}os.mkdir('.cache'); Path('.cache/model').write_text('x')\nrun()")
    find_scene(str(path))
    assert (path.parent / ".cache/model").read_text() == "x"


def test_only_the_real_run_writes_logs_and_saves_at_exit(path):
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


@pytest.mark.parametrize("code", [SKETCH, CLASSES], ids=["sketch", "classes"])
def test_checking_a_show_writes_nothing(path, code):
    path.write_text(TOP + code.format(mode="w", version="a", fault=0))
    (show := path.with_name("show.toml")).write_text('[[play]]\nscene = "art.py"')
    path.with_name("log.txt").write_text("visitors")
    before = contents(path.parent)
    assert read_programme(show).acts and contents(path.parent) == before


@pytest.mark.parametrize("mode", "aw")
@pytest.mark.parametrize("code", [SKETCH, CLASSES], ids=["sketch", "classes"])
def test_a_trial_adds_nothing_and_one_that_fails_loses_nothing(window, path, code, mode):
    def play_until(done):
        deadline = time.monotonic() + 60  # only keeps a failure from hanging
        while not done():
            app.frame(0.05)
            assert time.monotonic() < deadline

    def written():
        flush_open_files()
        return path.with_name("log.txt").read_text()

    path.write_text(TOP + code.format(mode=mode, version="a", fault=0))
    scene = find_scene(str(path))
    with (
        closing(Display(window)) as display,
        closing(LiveCodingApp(RunConfig(scene, scene.settings(), 1), display)) as app,
    ):
        first = app.runner.session.world
        path.write_text(TOP + code.format(mode=mode, version="b", fault="1 / 0"))
        play_until(lambda: app.mistake)
        assert written() == "a:" + "a" * first.steps
        play_until(lambda steps=first.steps: first.steps > steps + 20)
        path.write_text(TOP + code.format(mode=mode, version="c", fault=0))
        play_until(lambda: not app.mistake and app.runner.session.world.steps)
        earlier = "a:" + "a" * first.steps if mode == "a" else ""
        assert written() == earlier + "c:" + "c" * app.runner.session.world.steps
