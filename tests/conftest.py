import atexit
import compileall
import gc
import os
import shutil
import signal
from functools import cache
from pathlib import Path
from pkgutil import resolve_name

import hypothesis
import numpy as np
import pytest
from desk import HEIGHT, WIDTH, Desk
from ports import UDP, free_port
from x_server import x_server

from pondlight.app import garbage
from pondlight.app.stop_signals import STOP_SIGNALS
from pondlight.core import open_files
from pondlight.core.file_writing import atomic_path
from pondlight.core.folders import models_folder
from pondlight.core.messages import set_language
from pondlight.inputs.vision.models.bodypix_download import BODYPIX, has_bodypix
from pondlight.scenes import WARM_UPS

SHARED = Path(__file__).parents[2] / "shared"
LONGEST_FILES = {"test_pages.py", "test_supervisor.py", "test_staff_page.py", "test_manual.py"}

# Where Python is told to write no bytecode, each command and child would compile its own.
compileall.compile_dir(Path(__file__).parents[1] / "src", quiet=2)

# The models are fetched once a machine, not once a test.
os.environ["PONDLIGHT_MODELS"] = str(models_folder())
os.environ["PONDLIGHT_BODYPIX_URL"] = ""  # it comes from ../shared, and never from the network
if has_bodypix(SHARED / "models") and not has_bodypix(models_folder()):
    models_folder().mkdir(parents=True, exist_ok=True)
    with atomic_path(models_folder() / BODYPIX) as draft:
        shutil.copyfile(SHARED / "models" / BODYPIX, draft)
os.environ["PONDLIGHT_GL_CHECKS"] = "1"
os.environ["LANGUAGE"] = "en"
os.environ["BROWSER"] = "true"  # a command that opens nothing
os.environ["SDL_AUDIODRIVER"] = "dummy"

# Under nohup or in the background these are ignored, and so would be in the programs under test.
for number in STOP_SIGNALS:
    if signal.getsignal(number) == signal.SIG_IGN:
        signal.signal(number, signal.SIG_DFL)

hypothesis.settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=60
)
hypothesis.settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--update-pictures", action="store_true", help="rewrite reference pictures")


def pytest_collection_modifyitems(items):
    """The longest files go first, so that no core is left idle at the end."""
    items.sort(key=lambda it: it.path.name not in LONGEST_FILES)


@pytest.fixture
def check_picture(request, tmp_path):
    import pictures

    def check(name, frame):
        reference = pictures.REFERENCES / f"{name}.png"
        if request.config.getoption("--update-pictures"):
            pictures.shrunk(frame).save(reference, optimize=True)
        pictures.compare(reference, frame, tmp_path)

    return check


@pytest.fixture(scope="session", autouse=True)
def children_have_no_scipy():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(Path(__file__).with_name("without_scipy")), os.pathsep)
        yield


@pytest.fixture(scope="session", autouse=True)
def each_model_is_trimmed_once():
    from pondlight.inputs.vision.models import bodypix, networks

    with pytest.MonkeyPatch.context() as patch:
        for module in bodypix, networks:
            patch.setattr(module, "trimmed", cache(module.trimmed))
        yield


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("PONDLIGHT_HOME", str(folder))
    return folder


@pytest.fixture(autouse=True)
def english_afterwards():
    yield
    set_language("en")


@pytest.fixture(autouse=True)
def plain_collections_afterwards():
    """A user's file leaves a hook that would walk this large heap at each later collection."""
    yield
    if open_files._hold_during_collection in gc.callbacks:
        gc.callbacks.remove(open_files._hold_during_collection)
        atexit.unregister(open_files.flush_open_files)


@pytest.fixture
def port():
    """A free one for UDP, such as OSC."""
    return free_port(UDP)


@pytest.fixture
def work(tmp_path):
    """A pupil's folder, with a name that is not all ASCII."""
    folder = tmp_path / "Zoë 李"
    folder.mkdir()
    return folder


@pytest.fixture(autouse=True)
def floating_point_faults_raise():
    with np.errstate(all="raise", under="ignore"):
        yield


def shared_folder(name):
    if not (SHARED / name).is_dir():
        if os.environ.get("CI"):
            pytest.fail(f"CI needs {SHARED / name}")
        pytest.skip(f"there is no ../shared/{name}")
    return SHARED / name


@pytest.fixture(scope="session")
def footage():
    return shared_folder("footage")


@pytest.fixture(scope="session")
def speech():
    return shared_folder("voice")


@pytest.fixture(scope="session")
def cases():
    """Inputs that once went wrong. They are read-only, so copy a folder before changing it."""
    return shared_folder("cases")


@pytest.fixture(scope="session")
def depth_frames():
    return shared_folder("depth")


@pytest.fixture(scope="session")
def bodypix():
    return shared_folder("models") / BODYPIX


@pytest.fixture(scope="session")
def without_bodypix(tmp_path_factory):
    """A folder of all the other models."""
    folder = tmp_path_factory.mktemp("models") / "models"
    return shutil.copytree(models_folder(), folder, ignore=shutil.ignore_patterns(BODYPIX))


@pytest.fixture(scope="session")
def compiled():
    """Without this, a window would show empty water while a kernel that was edited compiles."""
    for job in WARM_UPS:
        resolve_name(job)()


@pytest.fixture
def window(compiled):
    """A real GL context, and a window of 640x360 that nobody sees."""
    from pondlight.gfx import context

    garbage.worlds.clear()  # as in a new process
    with context.offscreen((640, 360)) as opened:
        yield opened


@pytest.fixture
def gpu(window):
    from pondlight.gfx.gpu import Gpu

    with Gpu() as owner:
        yield owner


@pytest.fixture
def desk():
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("needs Xvfb and xdotool")
    with x_server(WIDTH, HEIGHT) as display:
        yield Desk(display)
