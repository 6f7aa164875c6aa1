"""Visitors' drawings: waiting, arriving and expiring."""

import logging
import os
import time
from contextlib import closing
from datetime import date, timedelta

import av
import photos
import pytest
from drawing_tools import painted, stored_pictures, watching
from exhibit.running import FISH, NIGHT, TANK, run, staff_key, wait
from helpers import wait_for
from PIL import Image
from playing import choose

from pondlight.core import drawings
from pondlight.core.drawings import store, visitors, waiting
from pondlight.core.errors import UserError
from pondlight.core.files import file_sha256
from pondlight.drawing.sheet_watch import SheetTaker
from pondlight.exhibit.desk.retention import expire_drawings, expire_scans
from pondlight.exhibit.desk.scanner import Scanner
from pondlight.exhibit.desk.settings import DeskSettings
from pondlight.exhibit.messages import BringBack, GoTo
from pondlight.inputs.vision.sources import LiveTracking

TOMORROW = date.today() + timedelta(2)  # with room for a test that runs over midnight


def fish(name):
    return drawings.Drawing(name, Image.new("RGBA", (30, 20), "red"))


def artists():
    return [name for name, _picture in stored_pictures()]


def test_a_drawing_that_a_kill_left_half_stored_still_waits(monkeypatch):
    with monkeypatch.context() as killed, pytest.raises(SystemExit):
        killed.setattr(visitors, "new_waiting_path", exit)
        waiting.hold(fish("Unseen"))
    drawings.keep(fish("Own"))
    [name] = waiting.names()
    assert artists() == ["Own"] and waiting.read(name).name == "Unseen"
    with monkeypatch.context() as killed, pytest.raises(SystemExit):
        killed.setattr(store, "path_of", exit)
        waiting.approve(name)
    waiting.approve(name)
    with pytest.raises(UserError, match="dealt with"):
        waiting.approve(name)
    assert artists() == ["Own", "Unseen"] and not waiting.names()


def test_only_visitors_drawings_expire_and_only_when_old():
    drawings.keep(fish("Own")), drawings.keep(fish("Trusted"), "visitor")
    waiting.hold(fish("Approved")), waiting.approve(*waiting.names()), waiting.hold(fish("Waiting"))
    for path in drawings.folder().rglob("*"):
        os.utime(path, (0, 0))  # as a backup may leave them
    assert not list(expire_drawings(date.today() - timedelta(1)))
    assert len(list(expire_drawings(TOMORROW))) == 3
    assert artists() == ["Own"] and not waiting.names() and not visitors.days_before(TOMORROW)


def test_scans_wait_even_if_another_watcher_finds_them_unless_the_scanner_is_trusted(tmp_path):
    (scans := tmp_path / "scans").mkdir()
    log = logging.getLogger("scanner")
    with closing(Scanner(DeskSettings(tmp_path / "unplugged"), log)) as exhibits:
        exhibits.tend()
        with watching(scans) as next_line:
            painted().save(scans / "Zoë.png")
            assert "waiting" in next_line()
        wait_for(lambda: "unplugged" in exhibits.fault)
    assert waiting.read(*waiting.names()).name == "Zoë" and not artists()
    assert waiting.unattended_route() == "tank"

    with closing(Scanner(DeskSettings(scans, trust_scanner=True), log)) as exhibits:
        painted(colour="red").save(scans / "Amir.png")
        (scans / "Rota.docx").write_text("no picture")
        wait_for(lambda: exhibits.tend() or (exhibits.notes and artists()))
        assert not list(expire_scans(scans, date.today() - timedelta(1)))
        wait_for(lambda: drawings.is_taken(file_sha256(scans / "Amir.png")))
    assert len(list(expire_scans(scans, TOMORROW))) == 2
    assert artists() == ["Amir"] and "Rota.docx" in exhibits.notes[0][1]
    assert [it.name for it in scans.iterdir()] == ["Rota.docx"] and len(
        list(expire_drawings(TOMORROW))
    ) == 2


def test_each_approved_drawing_arrives_by_itself_in_a_tank_that_the_playlist_makes_room_for(show):
    def red_pixels():
        wall = exhibit.equipment.projector.wall
        return ((wall[..., 0] > 170) & (wall[..., 1] < 60)).sum()

    for name in "Gone", "Rude", "Mia", "Sam":
        waiting.hold(fish(name))
    exhibit = show("[drawings]\nwebcam = true\n" + FISH)
    assert run(exhibit, 2, elapsed=6).status()["scene"] == "littlefish"
    staff_key(exhibit)
    choose(exhibit.kiosk, "Approve drawings")
    choose(exhibit.kiosk, "Show them")
    waiting.discard(waiting.names()[0])  # from a phone
    run(exhibit)
    for choice in "Remove", "Approve", "Approve with no name":
        choose(run(exhibit, elapsed=0.6).kiosk, choice)
    assert artists() == ["Mia", ""] and not waiting.names()
    exhibit.kiosk.menus.clear()
    assert run(exhibit, elapsed=0.6).kiosk.guests.swimming == [] and red_pixels() < 200
    assert run(exhibit, 2, elapsed=0.6).kiosk.guests.swimming == [1]
    assert exhibit.arrivals.artist == "Mia"
    run(exhibit, 8, elapsed=0.25)
    assert red_pixels() > 3000 and exhibit.kiosk.guests.swimming == [1]
    assert run(exhibit, elapsed=6).kiosk.guests.swimming == [1, 2]
    assert run(exhibit, 2, elapsed=26).status()["scene"] == "littlefish"


def test_older_drawings_go_on_taking_turns_and_one_can_be_brought_back(show):
    for number in range(60):
        drawings.keep(fish(f"Child {number}"))
    exhibit, called = show('[hours]\ndaily = "10-17"\n' + TANK + FISH), []
    exhibit.arrivals.last_called = 20
    for _turn in range(3):
        exhibit.play(1), exhibit.play(0)
        called.append(min(run(exhibit, 2).kiosk.guests.swimming))
    assert called == [19, 18, 17]
    exhibit.obey(BringBack(3))
    assert 3 in run(exhibit, elapsed=2).kiosk.guests.swimming
    assert exhibit.arrivals.artist == "Child 2"
    drawings.keep(fish("After hours"))
    run(exhibit, now=NIGHT, elapsed=1)
    assert 61 in run(exhibit, elapsed=2).kiosk.guests.swimming
    assert not exhibit.arrivals.need_the_tank


def test_a_phones_remove_and_blackout_work_while_the_staff_menu_is_open(show):
    drawings.keep(fish("Amy" + "\u2800" * 21 + "SMELLS"))
    exhibit = show(TANK)
    exhibit.obey(BringBack(1))
    assert run(exhibit, elapsed=2).arrivals.artist == "Amy SMELLS"
    assert exhibit.kiosk.guests._known[1].arrived > -1  # it dives in again
    staff_key(exhibit)
    drawings.remove(1)
    assert not run(exhibit, elapsed=0.6).kiosk.guests.swimming
    exhibit.obey(GoTo({"blackout": True}))
    assert run(exhibit).state == "blackout"


def test_clearing_a_typed_name_does_not_uncover_a_written_one():
    waiting.hold(drawings.Drawing("Tommy", *[fish("").picture] * 2))
    waiting.rename(name := waiting.names()[0], "")
    assert (waiting.read(name).name, waiting.read(name).signature) == ("", None)


def test_a_slow_cut_does_not_take_the_same_sheet_twice():
    taker, frame = SheetTaker(), photos.held_up(photos.signed_sheet())
    assert [bool(taker.see(at, frame)) for at in (0, 1, 9, 10)] == [False, True, False, False]


def test_a_sheet_held_up_to_the_shows_camera_waits_for_the_staff(show, held_up_video):
    with closing(LiveTracking(held_up_video, ())) as camera:
        exhibit = show("[drawings]\nwebcam = true\n" + TANK + 'find = "silhouettes"', camera)
        wait(exhibit, lambda: time.sleep(0.1) or (camera.seen and "Got it" in camera.seen.note))
    assert waiting.read(*waiting.names()).signature and not artists()


@pytest.fixture
def held_up_video(tmp_path):
    frame = av.VideoFrame.from_ndarray(photos.held_up(photos.signed_sheet()), "rgb24")
    with av.open(str(path := tmp_path / "sheet.mp4"), "w") as film:
        stream = film.add_stream("mpeg4", rate=10, width=640, height=480, bit_rate=4_000_000)
        for frame.pts in range(5):
            film.mux(stream.encode(frame))
        film.mux(stream.encode())
    return path
