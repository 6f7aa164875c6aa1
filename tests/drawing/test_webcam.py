"""Sheets of each outline, held up to a webcam or sent as a photo."""

import io
import subprocess
import sys
from contextlib import closing
from functools import cache

import av
import numpy as np
import photos
import pytest
from drawing_tools import colour_of
from helpers import ROOT, refusal, succeeds, wait_for
from PIL import Image
from playing import choose, press, seen

from pondlight.app.window.app import App, backdrop
from pondlight.app.window.display import Display
from pondlight.core import drawings
from pondlight.core.errors import UserError
from pondlight.drawing import markers, sheet
from pondlight.drawing.launcher_entry import DRAWINGS
from pondlight.drawing.photo import drawings_in
from pondlight.drawing.scan import open_scan
from pondlight.drawing.sheet_watch import CLOSER, STILL, TAKEN, SheetTaker
from pondlight.inputs.camera import Camera

page = cache(photos.signed_sheet)


def test_each_printed_outline_is_told_by_its_markers_and_matches_its_colouring_page(work):
    succeeds("drawing", "sheet", "--outline", "all", "--out", work / "all.pdf")
    scan = open_scan(work / "all.pdf")
    assert len(scan.pages) == len(sheet.OUTLINES) >= 4
    for number, name in enumerate(sheet.OUTLINES, 1):
        [found] = markers.find_sheets(scan.read(number)[::4, ::4])
        assert [sheet.OUTLINE_OF[it.number] for it in found] == [name] * 4
        lines, mask = sheet.colouring_page(name, 300)
        assert lines.size == mask.size and mask.getbbox() == (0, 0, 300, mask.height)
        assert photos.overlap(Image.merge("RGBA", [mask] * 4), sheet.silhouette(4, name)) > 0.98
        assert (np.asarray(lines) > 250).all(axis=2).any()  # the white of the eye
    assert '"shark"' in refusal("drawing", "sheet", "--outline", "sharc", "--out", work / "a.pdf")


def test_the_released_sheet_has_not_changed():
    with Image.open(ROOT / "tests/fixtures/sheet-1.png") as released:
        change = np.abs(np.asarray(sheet.printed(2), int) - np.asarray(released))
    assert not change[2 * 38 : 2 * 180].any() and (change > 100).mean() < 0.001


def test_a_sent_photo_gives_its_fish_and_its_written_name_and_stores_nothing(home):
    photos.photograph(page("turtle", photos.GREEN, "Peggy")).save(photo := io.BytesIO(), "JPEG")
    [turtle] = drawings_in(photo.getvalue())
    assert photos.overlap(turtle.picture, sheet.silhouette(4, "turtle")) > 0.97
    written = np.asarray(turtle.signature).astype(int)
    red, _, blue, _ = np.median(written[written[..., 3] > 200], axis=0)
    assert 2 < turtle.signature.width / turtle.signature.height < 3.5 and blue > red + 60
    for content in b"", b"not a picture", photo.getvalue()[:3000]:
        with pytest.raises(UserError, match=r"^Your picture"):
            drawings_in(content)
    assert not any(home.iterdir())


def test_a_sheet_is_taken_when_steady_and_only_once_until_it_has_been_away():
    def show(frames):
        taken = [taker.see(next(times) / 4, it) for it in frames]
        return [colour_of(it.picture) for it in taken if it]

    taker, times = SheetTaker(), iter(range(99))
    red, nothing = photos.held_up(page("shark")), np.zeros((48, 64, 3), np.uint8)
    assert not show([photos.held_up(page("shark"), width=0.4)] * 4) and taker.hint == CLOSER
    assert not show(np.roll(red, 25 * (n % 2), 1) for n in range(5)) and taker.hint == STILL
    assert show([red] * 6) == ["red"] and taker.hint == TAKEN
    assert not show([nothing] * 2 + [red] * 4)  # it was lost for a moment
    assert show([nothing] * 12 + [red] * 4) == ["red"]


def test_a_curled_sheet_in_a_mirror_is_taken_from_its_sharpest_frame():
    taker, view = SheetTaker(), {"size": (1280, 720), "width": 0.6, "curl": 0.04}
    sharp, blurred = (photos.held_up(page("whale", name=""), blur=it, **view) for it in (0, 5))
    *early, whale = (
        taker.see(n / 3, it[:, ::-1]) for n, it in enumerate([blurred, sharp, blurred, blurred])
    )
    assert not any(early) and whale.signature is None
    pixels = np.asarray(whale.picture).astype(int)
    solid = pixels[pixels[..., 3] == 255]
    assert (solid[:, 1] > 150).mean() < 0.01  # no paper round it
    assert (solid[:, 0] < 100).mean() > 0.035  # its lines are crisp


@pytest.fixture
def video(work):
    with av.open(str(path := work / "sheet.mp4"), "w") as film:
        stream = film.add_stream("mpeg4", rate=10, width=640, height=480, bit_rate=4_000_000)
        for frame in [photos.held_up(page("shark"))] * 9:
            film.mux(stream.encode(av.VideoFrame.from_ndarray(frame, "rgb24")))
        film.mux(stream.encode())
    return path


def test_a_video_stands_in_for_the_camera_and_opencv_stays_in_the_child(video):
    program = (
        "import sys; from pondlight.cli.drawing import camera\n"
        "camera(sys.argv[1]); assert 'cv2' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", program, video], check=True)
    assert drawings.newest() == [1] and drawings.FORMAT.read(drawings.path_of(1)).signature
    assert "no file or source" in refusal("drawing", "camera", "--input", "webcam")


def test_the_launcher_asks_first_and_the_child_flips_and_keeps_the_fish(window, video):
    class Lent(Camera):
        def lend(self):
            return super().lend() and str(video)

    def marked():
        return (np.abs(seen(app)[:60, :60] - (255, 90, 90)).max(axis=2) < 50).any()

    config = backdrop()
    config.sources.append(camera := Lent(None, (), on=False))
    with closing(Display(window)) as display, closing(App(config, display, True)) as app:
        DRAWINGS.open(app.menus)
        press(app, "down", "return", "return")
        assert not camera.on and not marked()  # a second Enter is no yes
        press(app, "return", "up", "return")
        assert app.preferences.now.camera == "on" and marked()
        wait_for(lambda: app.frame(0.05) or app.menus.top.title == "Is this right?")
        assert not drawings.newest()
        choose(app, "Flip it"), choose(app, "Keep it"), press(app, "f2")
        assert app.menus.top.title == "Draw your own fish" and not camera.on and not marked()
    shark = drawings.FORMAT.read(drawings.path_of(1)).picture
    assert photos.overlap(shark, sheet.silhouette(4, "shark")[:, ::-1]) > 0.95
