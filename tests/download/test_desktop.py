"""What a download's icon starts, and where a download finds its files."""

import ctypes
import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from helpers import environment

from pondlight import desktop, scenes
from pondlight.classroom.sandbox import build
from pondlight.cli import main, prepare
from pondlight.core import folders
from pondlight.core.errors import UserError
from pondlight.core.prepared import mark_prepared

pytest.importorskip("tkinter", reason="a download has Tk, and this Python has not")

ICON = [sys.executable, "-m", "pondlight.desktop"]
DIALOG_GREY = 217


@pytest.fixture(autouse=True)
def already_prepared(home):
    mark_prepared()


def start(*arguments, **more):
    env = environment(**more)
    return subprocess.Popen([*ICON, *arguments], env=env, stderr=subprocess.PIPE, text=True)


def test_output_goes_to_a_log_and_only_the_newest_logs_are_kept(home):
    (logs := home / "cache/logs").mkdir()
    for day in range(10, 30):
        (logs / f"pondlight-200001{day}.txt").touch()
    with start("settings", "littlefish") as icon:
        assert (icon.stderr.read(), icon.wait()) == ("", 0)
    kept = sorted(logs.iterdir())
    assert len(kept) == 10 and kept[0].name == "pondlight-20000121.txt"
    assert kept[-1].read_text().startswith("# How many fish")


@pytest.mark.parametrize("job, repeated", [("os:getcwd", False), ("os:no_such_job", True)])
def test_the_icon_gets_ready_only_if_the_installer_did_not(job, repeated, home, monkeypatch):
    (home / "cache/prepared").write_text("an earlier install")
    for name in "SANDBOX", "THEORY":
        monkeypatch.setattr(prepare, name, job)
    monkeypatch.setattr(scenes, "WARM_UPS", ())
    monkeypatch.setattr(scenes, "SCENES", {})
    with suppress(UserError):
        prepare.prepare()  # as install.sh does
    started = []
    monkeypatch.setattr(desktop, "run", lambda arguments, log: started.append(arguments))
    desktop.main([])
    assert started == [["prepare", "--window"]] * repeated + [[]]


def test_a_mistake_is_told_in_its_own_words_with_the_log(home):
    with start("play", "koy") as icon:
        said = icon.stderr.read()
    (log,) = home.glob("cache/logs/*")
    assert icon.returncode == 1 and 'Did you mean "koi"?' in said and log.name in said


def test_a_traceback_stays_in_the_log(tmp_path):
    (log := tmp_path / "log").write_text("Traceback (most recent call last):\nKeyError: 3\n")
    words = desktop.explain(1, log)
    assert "KeyError" not in words and str(tmp_path) in words


def test_with_no_cache_folder_the_log_is_a_temporary_file(monkeypatch, tmp_path):
    (tmp_path / "file").touch()
    monkeypatch.setenv("PONDLIGHT_HOME", str(tmp_path / "file"))
    with desktop.open_log() as log:
        log.write(b"kept")
    assert Path(log.name).read_bytes() == b"kept"
    Path(log.name).unlink()


def test_a_crash_in_native_code_ends_in_a_dialog(home, desk):
    with start("play", "koi", "--input", "mouse", DISPLAY=desk.display) as icon:
        try:
            desk.wait_until(lambda screen: screen.any())
            child = Path(f"/proc/{icon.pid}/task/{icon.pid}/children").read_text()
            os.kill(int(child), signal.SIGSEGV)
            desk.wait_until(lambda screen: (screen == DIALOG_GREY).all(axis=2).mean() > 0.05)
            dialog = desk.do("search", "--onlyvisible", "--name", "^Pondlight$")
            desk.do("windowfocus", "--sync", dialog.strip(), "key", "Return")
            assert icon.wait(60) != 0
        finally:
            icon.kill()
    assert "Segmentation fault" in next(home.glob("cache/logs/*")).read_text()


def test_a_download_uses_its_own_models_and_builds_nothing_in_its_folder(monkeypatch, tmp_path):
    monkeypatch.delenv("PONDLIGHT_MODELS")
    assert folders.models_folder() == folders.cache_folder() / "models"
    for module in folders, build:
        monkeypatch.setattr(module, "BUNDLED", tmp_path)
    assert folders.models_folder() == tmp_path / "models"
    assert build._folders() == (folders.cache_folder() / "sandbox",)


def test_windows_without_its_cpp_runtime_is_told_the_cure(monkeypatch):
    with pytest.raises(OSError):
        ctypes.CDLL("msvcp140.dll")
    monkeypatch.setattr(
        "pondlight.core.windows_runtime.sys", type("sys", (), {"platform": "win32"})
    )
    with pytest.raises(SystemExit, match=r"msvcp140\.dll.*vc_redist"):
        main(["simulate", "koi"])
