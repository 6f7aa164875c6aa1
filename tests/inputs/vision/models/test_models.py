"""The download, by the real pip, from folders and a loopback server that stand in for an index."""

import functools
import hashlib
import http.server
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
import zipfile

import pytest
from helpers import wait_for
from inputs.vision.clips import mouths

from pondlight.core.errors import UserError
from pondlight.inputs import model_wheel
from pondlight.inputs.vision.models import files
from pondlight.inputs.vision.models.files import MEMBERS, fetch_models, models_ready
from pondlight.inputs.vision.sources import FileSightings, LiveTracking

NAMES = sorted(member.name for member in MEMBERS)


@pytest.fixture(scope="module")
def real():
    return fetch_models()


@pytest.fixture(scope="module")
def wheel(real, tmp_path_factory):
    """The real models, packed again as pip expects them."""
    path = tmp_path_factory.mktemp("index") / "mediapipe-0.10.18-py3-none-any.whl"
    with zipfile.ZipFile(path, "w") as archive:
        for member in MEMBERS:
            archive.write(real / member.name, member.path)
        about = "mediapipe-0.10.18.dist-info"
        archive.writestr(
            f"{about}/METADATA", "Metadata-Version: 2.1\nName: mediapipe\nVersion: 0.10.18\n"
        )
        archive.writestr(f"{about}/WHEEL", "Wheel-Version: 1.0\n")
    return path


@pytest.fixture(autouse=True)
def folder(real, tmp_path, monkeypatch):
    """An empty models folder and a pip with no index. No test may leave a draft behind."""
    for name in list(os.environ):
        if name.upper().startswith("PIP_") or name.upper().endswith("_PROXY"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    folder, drafts = tmp_path / "les modèles", tmp_path / "drafts"
    drafts.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(drafts))
    monkeypatch.setenv("PONDLIGHT_MODELS", str(folder))
    yield folder
    assert contents(drafts) == []
    assert contents(folder) in ([], NAMES)


@pytest.fixture
def published(wheel, monkeypatch):
    sha256 = hashlib.sha256(wheel.read_bytes()).hexdigest()
    monkeypatch.setattr(files, "TRACKING", files.TRACKING._replace(sha256=sha256))
    monkeypatch.setenv("PIP_FIND_LINKS", wheel.parent.as_uri())


@pytest.fixture
def served(wheel, published, monkeypatch):
    """Serve the wheel on loopback. Its second half waits until the returned event is set."""
    rest = threading.Event()

    class Halting(http.server.SimpleHTTPRequestHandler):
        def copyfile(self, source, output):
            if self.path.endswith(".whl"):
                for _ in range(20):  # slowly, as pip reports only a few times a second
                    output.write(source.read(wheel.stat().st_size // 40))
                    rest.wait(0.05)
                rest.wait(60)
            shutil.copyfileobj(source, output)

    handler = functools.partial(Halting, directory=wheel.parent)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        server.handle_error = lambda *request: None
        threading.Thread(target=server.serve_forever, daemon=True).start()
        monkeypatch.setenv("PIP_FIND_LINKS", f"http://127.0.0.1:{server.server_port}/")
        yield rest
        rest.set()
        server.shutdown()


def contents(folder):
    return sorted(path.name for path in folder.iterdir()) if folder.is_dir() else []


def test_the_models_are_fetched_once_with_progress(folder, served):
    reports = []

    def progress(fraction):
        reports.append(fraction)
        if fraction > 0.1:
            served.set()

    assert not models_ready()
    assert fetch_models(progress) == folder
    assert models_ready()
    assert reports == sorted(reports)
    assert (reports[0], reports[-1]) == (0, 1)
    assert any(0.1 < fraction < 0.6 for fraction in reports)
    assert "Apache License" in (folder / "LICENSE").read_text()
    fetch_models(lambda fraction: pytest.fail("it fetched them again"))


def copy_models(real, folder):
    """A cache that an earlier release filled may hold other models too."""
    shutil.copytree(real, folder, ignore=lambda _, names: set(names) - set(NAMES))


def test_a_damaged_model_is_repaired(real, folder, published):
    copy_models(real, folder)
    model = folder / "face_landmark.tflite"
    model.write_bytes(bytes(model.stat().st_size))
    fetch_models()
    assert model.read_bytes() == (real / model.name).read_bytes()


def test_two_processes_may_fetch_at_once(folder, published):
    script = (
        "from pondlight.inputs.vision.models import files;"
        f"files.TRACKING = files.TRACKING._replace(sha256='{files.TRACKING.sha256}');"
        "files.fetch_models()"
    )
    both = [subprocess.Popen([sys.executable, "-c", script]) for _ in range(2)]
    assert [process.wait() for process in both] == [0, 0]
    fetch_models(lambda fraction: pytest.fail("they left a model damaged"))


def test_a_read_only_copy_works_with_no_network(real, folder, hopper_file):
    copy_models(real, folder)
    folder.chmod(0o555)
    before = folder.stat().st_mtime_ns
    with FileSightings(hopper_file, ["faces"]) as sightings:
        assert [len(mouths(sighting)) for sighting in sightings] == [1]
    assert folder.stat().st_mtime_ns == before
    folder.chmod(0o755)


def test_an_index_without_the_wheel():
    with pytest.raises(UserError, match=r"could not be downloaded.*PONDLIGHT_MODELS"):
        fetch_models()
    assert not models_ready()


def test_a_wheel_with_the_wrong_hash_is_not_used(wheel, monkeypatch):
    monkeypatch.setenv("PIP_FIND_LINKS", wheel.parent.as_uri())
    with pytest.raises(UserError, match="damaged or altered"):
        fetch_models()
    assert not models_ready()


@pytest.mark.parametrize("silent", [False, True])
def test_an_index_that_refuses_or_never_answers(monkeypatch, silent):
    with socket.socket() as server:
        server.bind(("127.0.0.1", 0))
        if silent:
            server.listen()
            monkeypatch.setattr(model_wheel, "PATIENCE", 2.0)
        monkeypatch.delenv("PIP_NO_INDEX")
        monkeypatch.setenv("PIP_INDEX_URL", f"http://127.0.0.1:{server.getsockname()[1]}/")
        monkeypatch.setenv("PIP_DEFAULT_TIMEOUT", "3600")
        with pytest.raises(UserError, match="could not be downloaded"):
            fetch_models()


def test_an_unwritable_folder_is_refused_before_the_download(folder):
    folder.write_text("a file is in the way")
    with pytest.raises(UserError, match=r"Cannot put the tracking models in .*modèles"):
        fetch_models(lambda fraction: pytest.fail("it began to download"))


def test_a_bad_file_is_refused_before_the_download(tmp_path, footage):
    cut = tmp_path / "cut.mkv"
    cut.write_bytes((footage / "hands" / "walk.mkv").read_bytes()[:100_000])
    with pytest.raises(UserError, match="cut off"):
        FileSightings(cut, ["faces"], lambda fraction: pytest.fail("it began to download"))


def test_a_live_source_plays_on_while_it_fetches(served, hopper_file):
    source = LiveTracking(hopper_file, ["faces"])
    wait_for(lambda: (source.status.progress or 0) > 0.1)
    assert source.status.message == "Fetching the tracking models…"
    assert source.poll(0.0, 16 / 9).people == ()
    served.set()
    assert len(mouths(next(source.sightings()))) == 1
    assert (source.status.message, source.status.progress) == ("", None)
    source.close()


def test_closing_a_live_source_cancels_its_download(served, hopper_file):
    source = LiveTracking(hopper_file, ["faces"])
    wait_for(lambda: source.status.progress)
    source.close()
    assert list(source.sightings()) == []
    assert not models_ready()


def test_a_live_source_reports_a_failed_download(hopper_file):
    source = LiveTracking(hopper_file, ["faces"])
    with pytest.raises(UserError, match="could not be downloaded"):
        next(source.sightings())
    assert source.status.failed
