"""A watched folder takes each drawing once, whatever goes wrong."""

import hashlib
import queue
import shutil
import subprocess
import sys
import zipfile
from contextlib import closing
from functools import partial

import pytest
import watchfiles
from drawing_tools import (
    cut_after,
    drawings_folder,
    filled_sheet,
    painted,
    released_folder,
    save_pages,
    stored_colours,
    watching,
)
from helpers import ROOT, wait_for
from PIL import Image

from pondlight.app.window.drawing_importer import DrawingImporter
from pondlight.core import drawings
from pondlight.core.drawings.dropped import tickets
from pondlight.drawing import watcher
from pondlight.drawing.adding import Request, add_scan
from pondlight.drawing.scan_files import settled_versions
from pondlight.drawing.scan_queue import ScanQueue

THREE = ["red", "green", "blue"]
BLANK = Image.new("RGB", (64, 64), "white")


def three_pages(path):
    return save_pages(path, [filled_sheet(it) for it in THREE])


def added(number, page=None):
    return f"Drawing {number} is in the tank. It is from class.tif, page {page or number}."


def cutter_with(monkeypatch, on_green):
    """Have the real cutter run a line of Python when it comes to a green page."""
    program = f"""
import os, time
from pondlight.drawing import adding
def cut_out(photo, faces, real=adding.cut_out):
    if (photo[..., :3] == (0, 128, 0)).all(axis=2).any():
        {on_green}
    return real(photo, faces)
adding.cut_out = cut_out
"""
    monkeypatch.setattr(watcher, "CUTTER", partial(cut_after, program))
    monkeypatch.setattr(watcher, "FIRST_PAUSE", 0.05)


def test_a_watched_folder_takes_each_photo_once_and_refuses_once(work, home):
    (work / "Robins/Monday").mkdir(parents=True)
    painted().save(photo := work / "Robins/Monday/Мария.png")
    BLANK.save(blank := work / "Robins/blank.png")
    (work / ".hidden").mkdir()
    painted(colour="red").save(work / ".hidden/Bo.png")
    (work / "notes.txt").write_text("not a photo")
    with watching(work) as news:
        assert news() == (
            "Drawing 1, by Мария, is in the tank. It is from Robins/Monday/Мария.png."
        )
        assert news().startswith("Robins/blank.png shows no drawing")
        wait_for(lambda: all(settled_versions([str(blank)])))
    drawings.remove(1)
    BLANK.save(work / "while off.png")
    with watching(work) as news:
        assert news().startswith("while off.png shows no drawing")
        shutil.copy(photo, work / "copy.png")
        assert news().startswith("copy.png was added before")
    assert photo.exists() and not drawings.newest()
    assert not any("Мария".encode() in it.read_bytes() for it in home.rglob("*") if it.is_file())


@pytest.mark.parametrize("reports", [True, False], ids=["a disk", "a network drive"])
def test_a_folder_that_is_moved_in_is_taken(work, tmp_path_factory, monkeypatch, reports):
    if reports:
        monkeypatch.setattr("pondlight.drawing.arrivals.REST", 10**9)
    else:
        monkeypatch.setattr(watchfiles, "watch", lambda *_, **__: ())
    BLANK.save(work / "first.png")
    BLANK.save((elsewhere := tmp_path_factory.mktemp("class")) / "Bo.png")
    with watching(work) as news:
        assert news().startswith("first.png")
        elsewhere.rename(work / "Wrens")
        assert news().startswith("Wrens/Bo.png shows no drawing")


def test_a_page_that_always_crashes_blocks_no_other_and_is_not_given_up(work, monkeypatch):
    cutter_with(monkeypatch, "os.kill(os.getpid(), 9)")
    three_pages(work / "class.tif")
    filled_sheet("yellow").save(work / "next.png")
    with watching(work) as news:
        said = [news() for _ in range(4)]
    assert said[1] == "class.tif, page 2, could not be cut out. It will be tried again."
    assert stored_colours() == ["red", "yellow", "blue"]
    cutter_with(monkeypatch, "pass")
    with watching(work) as news:
        assert news() == added(4, page=2)
    assert stored_colours() == ["red", "yellow", "blue", "green"]


def test_a_hung_cutter_is_stopped(work, monkeypatch):
    monkeypatch.setattr(watcher, "CUTTER", partial(cut_after, "import time; time.sleep(999)"))
    monkeypatch.setattr(watcher, "HUNG_SECONDS", 0.2)
    BLANK.save(work / "scan.png")
    with watching(work) as news:
        assert news() == "scan.png could not be cut out. It will be tried again."


def test_a_full_disk_between_pages_loses_and_doubles_none(work, home, monkeypatch):
    (full := home / "full").touch()
    limit = "resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))"
    cutter_with(monkeypatch, f"import resource; os.path.exists({str(full)!r}) and {limit}")
    three_pages(work / "class.tif")
    with watching(work) as news:
        assert news() == added(1)
        assert news().startswith("class.tif has to wait. Cannot write")
        full.unlink()
        assert [news(), news()] == [added(2), added(3)]
    assert stored_colours() == THREE


def test_a_file_that_gains_pages_repeats_none(work):
    whole = three_pages(path := work / "class.tif").read_bytes()
    path.write_bytes(whole[: len(whole) // 2])
    with watching(work) as news:
        assert news() == added(1)
        assert news().startswith("class.tif, page 2, is cut off")
        path.write_bytes(whole)
        assert [news(), news()] == [added(2), added(3)]
    assert stored_colours() == THREE


def test_a_scan_that_is_overwritten_while_it_waits_is_not_lost(work, home, monkeypatch):
    (busy := home / "busy").touch()
    cutter_with(monkeypatch, f"while os.path.exists({str(busy)!r}): time.sleep(0.02)")
    held, real = [], ScanQueue._read
    monkeypatch.setattr(ScanQueue, "_read", lambda *it: real(*it) or held.append(it[1].content))
    filled_sheet("green").save(work / "first.png")
    with watching(work) as news:
        wait_for(lambda: held)
        for colour in "red", "blue":
            filled_sheet(colour).save(path := work / "Scan.png")
            wait_for(lambda path=path: path.read_bytes() in held)
        busy.unlink()
        news(), news(), news()
    assert stored_colours() == ["green", "red", "blue"]


def test_odd_files_are_opened_or_named_and_a_turned_photo_stays_removed(work):
    filled_sheet("red").save(photo := work / "Lou", "JPEG")
    with zipfile.ZipFile(work / "Photos.zip", "w") as archive:
        archive.write(photo)
    for ignored in "Thumbs.db", "Bo.jpg.crdownload":
        shutil.copy(photo, work / ignored)
    with watching(work) as news:
        assert news() == "Drawing 1, by Lou, is in the tank. It is from Lou."
        assert news().startswith("Photos.zip is a ZIP file")
        drawings.remove(1)
        photo = photo.rename(work / "Ella.jpg")
        assert news().startswith("Ella.jpg was added before. To change a fish's name, remove")
        Image.open(photo).rotate(90, expand=True).save(photo)
        assert news() == "Ella.jpg has changed, but holds no new drawing."
    assert not drawings.newest()


def test_a_command_that_was_stopped_carries_on_and_one_that_finished_adds_again(work):
    path = save_pages(work / "two.tif", [filled_sheet("red"), filled_sheet("blue")])
    next(add_scan(Request(path, "two.tif")))
    for _ in range(2):
        list(add_scan(Request(path, "two.tif")))
    assert stored_colours() == ["red", "blue"] * 2


def test_a_window_and_a_command_on_one_folder_double_nothing(work):
    scan = save_pages(work / "class.tif", [filled_sheet("red"), filled_sheet("blue")])
    copy = shutil.copy(scan, work / "copy.tif")
    with closing(DrawingImporter(work)), watching(work):
        wait_for(lambda: all(settled_versions([str(scan), str(copy)])))
    assert stored_colours() == ["red", "blue"]


def test_a_dropped_file_outlasts_its_window(work):
    scan = three_pages(work / "class.tif")
    with closing(DrawingImporter(work / "no inbox")) as importer:
        importer.drop(scan)
        wait_for(drawings.newest)
    with closing(DrawingImporter(work / "no inbox")):
        wait_for(lambda: not tickets())
    assert stored_colours() == THREE


def test_files_that_a_release_took_stay_taken_and_are_read_only_once(work, monkeypatch):
    old = [work / f"{number}.jpg" for number in range(600)]
    for path in old:
        path.write_text(path.name)
    released_folder(0, old)
    with watching(work) as news:
        wait_for(lambda: all(settled_versions(map(str, old))))
        with pytest.raises(queue.Empty):
            news(0)
    read, real = [], hashlib.file_digest
    monkeypatch.setattr(hashlib, "file_digest", lambda *it: read.append(it[0].name) or real(*it))
    BLANK.save(old[0], "PNG")  # as by a scanner that always uses one name
    with watching(work) as news:
        assert news().startswith("0.jpg shows no drawing")
    assert set(read) == {str(old[0])} and not any(drawings_folder().glob("*.json"))


def test_kills_at_random_moments_lose_and_double_nothing():
    script = [sys.executable, ROOT / "scripts/drawing_kills.py", "--kills", "3"]
    done = subprocess.run(script, capture_output=True, text=True)
    assert done.returncode == 0 and "0 lost, 0 doubled" in done.stdout, done.stdout + done.stderr
