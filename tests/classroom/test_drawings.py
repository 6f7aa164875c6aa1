import base64
import io
import json
import shutil
import threading
import time
from contextlib import closing
from pathlib import Path

import numpy as np
import photos
import pygame
import pytest
from helpers import ROOT, refusal, start, succeeds
from PIL import Image, ImageDraw
from playing import choose, press, seen, send

from pondlight.app.display import Display
from pondlight.app.intake import Intake, artist
from pondlight.app.player import Player, backdrop
from pondlight.classroom.doors import DOORS
from pondlight.classroom.drawing import photo as reader
from pondlight.classroom.drawing import sheet
from pondlight.classroom.drawing.cutout import NoDrawing, cut_out
from pondlight.core import drawings
from pondlight.core.errors import UserError
from pondlight.gfx.view import Painter
from pondlight.ui import typeface

needs_pdftoppm = pytest.mark.skipif(not shutil.which("pdftoppm"), reason="needs pdftoppm")
FIXTURES = ROOT / "tests/fixtures"
MAGENTA = 255, 0, 255


def cut(picture):
    return cut_out(np.asarray(picture.convert("RGB")))


def painted(background="white", mode="RGB"):
    """A magenta fish that faces right, with a blue fin on its back."""
    picture = Image.new(mode, (400, 300), background)
    pen = ImageDraw.Draw(picture)
    pen.polygon([(200, 110), (220, 60), (270, 110)], "blue")
    pen.polygon([(170, 150), (80, 100), (80, 200)], MAGENTA)
    pen.ellipse((150, 100, 330, 200), MAGENTA)
    return picture


@needs_pdftoppm
@pytest.mark.parametrize(
    ("colouring", "view"),
    [
        ({}, {"shadow": "arm", "turn": 170, "slant": 0.35, "table": "dark"}),
        ({"colors": photos.PALE}, {"shadow": "phone", "table": "pine"}),
        ({"water": (90, 170, 240)}, {"light": photos.COOL, "turn": 95, "zoom": 0.6}),
    ],
    ids=["upside down under an arm", "pale crayon", "coloured water"],
)
def test_a_bad_photo_of_the_sheet_gives_the_fish_that_a_scan_does(colouring, view):
    fish = cut(photos.photograph(photos.coloured_sheet(**colouring), **view))
    scanned = cut(photos.scan(photos.coloured_sheet(**colouring | {"water": None})))
    assert photos.colour_error(fish, scanned) < 10
    head, tail = np.asarray(fish)[fish.height // 2 + 40, [-120, 120], :3].astype(int)
    assert tail[0] > tail[1] + 15 and head[0] < head[1] + 15  # the red or pink end is the tail


@pytest.mark.parametrize(
    ("drawing", "view"),
    [
        ({}, {"table": "pine", "shadow": "arm"}),
        ({"color": photos.RED, "left": True}, {"slant": 0.3}),
    ],
    ids=["pencil", "crayon, facing left"],
)
def test_a_free_drawing_is_straightened_and_faces_right(drawing, view):
    page, shape = photos.free_drawing(**drawing)
    fish = cut(photos.photograph(page, 6, **view))
    assert photos.overlap(fish, shape) > 0.93  # with no bubbles or name
    pixels = np.asarray(fish)
    usual = np.median(pixels[pixels[..., 3] == 255, :3], axis=0)
    assert usual == pytest.approx(drawing.get("color", (255, 255, 255)), abs=35)
    assert pixels[pixels[..., 3] == 255, :3].min() < 100


@needs_pdftoppm
def test_photos_with_no_whole_drawing_are_refused():
    coloured = photos.scan(photos.coloured_sheet())
    for picture, why in (
        (photos.photograph(photos.blank_sheet(), 3, shadow="phone"), "not coloured in"),
        (photos.photograph(photos.plain_paper(), shadow="arm"), "no drawing"),
        (coloured.crop((0, 0, 600, coloured.height)), "cuts off"),
        (Image.fromarray(np.hstack([coloured, coloured])), "more than one sheet"),
        (Image.new("RGB", (1, 1)), "no drawing"),
    ):
        with pytest.raises(NoDrawing, match=why):
            cut(picture)


@pytest.mark.parametrize(
    "name",
    [
        "bodies/000000000785.jpg",
        "bodies/000000252219.jpg",
        "faces/head-pose-face-detection-male.gif",
    ],
)
def test_people_are_not_taken_for_drawings(footage, name):
    with pytest.raises(NoDrawing):
        cut_out(reader.read_photo(footage / name)[0])


@pytest.mark.parametrize("orientation", range(1, 9))
def test_every_exif_orientation_is_read_upright(work, orientation):
    turns = None, "FLIP_LEFT_RIGHT", "ROTATE_180", "FLIP_TOP_BOTTOM", "TRANSPOSE"
    turn = (*turns, "ROTATE_90", "TRANSVERSE", "ROTATE_270")[orientation - 1]
    (exif := Image.Exif())[274] = orientation
    stored = painted().transpose(Image.Transpose[turn]) if turn else painted()
    stored.save(work / "photo.jpg", exif=exif, quality=95)
    assert (
        np.abs(reader.read_photo(work / "photo.jpg")[0] - np.asarray(painted(), float)).mean() < 2
    )


def test_alpha_greys_and_48_megapixels_all_give_the_same_fish(work):
    shape = np.uint8(255) * (np.asarray(painted()).min(axis=2) < 128)
    painted((0, 0, 0, 0), "RGBA").save(work / "alpha.png")
    Image.fromarray(np.asarray(painted().convert("L")) * np.uint16(257)).save(work / "grey.png")
    painted().resize((8000, 6000), Image.Resampling.NEAREST).save(work / "huge.jpg")
    for path in work.iterdir():
        assert photos.overlap(cut_out(reader.read_photo(path)[0]), shape) > 0.9, path.name


def test_bad_files_are_refused_by_name(work, monkeypatch):
    monkeypatch.setattr(reader, "STALLED_SECONDS", 0)
    Image.new("1", (9000, 8000)).save(work / "vast.png")
    painted().save(jpeg := io.BytesIO(), "JPEG")
    (work / "half.jpg").write_bytes(jpeg.getvalue()[:2000])
    (work / "reserved.jpg").write_bytes(jpeg.getvalue()[:2000] + bytes(90_000))
    sheet.write_sheet(work / "scan.pdf")
    whys = {"vast": "70 megapixels", "half": "cut off", "reserved": "cut off", "scan": "is a PDF"}
    for path in work.iterdir():
        with pytest.raises(UserError, match=f"{path.name}.*{whys[path.stem]}"):
            reader.read_photo(path)


def test_a_file_that_is_still_being_copied_is_waited_for(work):
    painted().save(jpeg := io.BytesIO(), "JPEG")
    (path := work / "slow.jpg").write_bytes(jpeg.getvalue()[:2000])
    threading.Timer(0.6, path.write_bytes, [jpeg.getvalue()]).start()
    assert reader.read_photo(path)[1] == jpeg.getvalue()


def test_a_heic_is_added_listed_and_removed_and_keeps_no_metadata(home):
    heic = FIXTURES / "drawing.heic"
    assert b"SecretPhone" in heic.read_bytes()
    added = succeeds("drawing", "add", heic, "--name", "Zoe\u0308 李")
    assert added == "Drawing 1, by Zoë 李, is in the tank.\n"
    stored = json.loads((home / "data/drawings/drawing-1.json").read_text())
    assert stored.keys() == {"format", "version", "name", "png"}
    fish = Image.open(io.BytesIO(base64.b64decode(stored["png"])))
    assert fish.info == {} and photos.overlap(fish, photos.free_drawing()[1]) > 0.9
    assert not np.asarray(fish)[np.asarray(fish)[..., 3] == 0].any()
    assert succeeds("drawing", "list") == "1\tZoë 李\n"
    assert "no drawing" in refusal("drawing", "remove", 1, 2) and drawings.files()
    succeeds("drawing", "remove", "zoë 李")
    assert not drawings.files()
    assert drawings.keep(drawings.Drawing("", fish)) == 2  # a number never means another fish


def test_a_released_drawing_opens_and_a_damaged_one_is_named_and_kept():
    drawings.folder().mkdir(parents=True)
    shutil.copy(FIXTURES / "drawing-1.json", drawings.folder())
    (damaged := drawings.folder() / "drawing-2.json").write_text('{"format": "pondl')
    assert drawings.names()[1] == "Zoë" and "damaged" in drawings.names()[2]
    assert drawings.keep(drawings.FORMAT.read(drawings.files()[1])) == 3 and damaged.exists()


def test_a_watched_folder_takes_each_photo_once(work):
    painted().save(photo := work / "Мария.png")
    (work / "notes.txt").write_text("not a photo")
    with closing(Intake(work)) as intake:
        assert intake.news.get(timeout=60) == "Drawing 1, by Мария, is in the tank."
    drawings.remove(1)
    Image.new("RGB", (64, 64), "white").save(work / "Я.png")  # it comes after the other
    with closing(Intake(work)) as intake:
        assert "shows no drawing" in intake.news.get(timeout=60)
    assert photo.exists() and not drawings.files()


def test_only_a_name_is_taken_from_a_files_name():
    names = "Zoë (2).jpg", "Anne_Marie.heic", "IMG_2041.jpg", "PXL_20260101.jpg", "Scan 3.png"
    assert [artist(Path(name)) for name in names] == ["Zoë", "Anne Marie", "", "", ""]


def test_a_name_in_another_script_is_not_drawn_as_empty_boxes():
    if not any(Path("/usr/share/fonts").rglob("DejaVuSans*")):
        pytest.skip("needs DejaVu Sans")
    first, second = (typeface.rasterise(name, 30, 600).tobytes() for name in ("דוד", "שרה"))
    assert first != second


def test_a_dropped_photo_swims_and_cannot_be_shot_and_changes_no_run(window, work):
    def magenta(player):
        red, green, blue = seen(player).transpose(2, 0, 1)
        return np.argwhere((red > 170) & (blue > 170) & (green < 80))

    painted().save(work / "Asha.png")
    plan = start("tank", fish=5).plan
    with closing(Display(window)) as display, closing(Player(plan, display)) as player:
        assert not len(magenta(player))
        send(player, pygame.DROPFILE, file=str(work / "Asha.png"))
        deadline = time.monotonic() + 60
        while not drawings.files() and time.monotonic() < deadline:
            time.sleep(0.05)
        places = []
        for _ in range(2):
            for _ in range(45):
                player.show.advance(0.2, player._take_inputs)
            places.append(magenta(player).mean(axis=0))
        assert np.abs(places[0] - places[1]).max() > 20
        hosting, alone = player.show.session, start("tank", fish=5)
        while alone.world.steps < hosting.world.steps:
            alone.step()
        assert alone.state() == hosting.state()

        send(player, pygame.KEYDOWN, key=pygame.K_s)
        y, x = magenta(player).mean(axis=0)
        send(player, pygame.MOUSEBUTTONDOWN, pos=(x, y), button=1)
        assert hosting.world.keeper.barrel and len(magenta(player)) > 200
        drawings.remove(1)
        for _ in range(3):
            player.show.advance(0.2, player._take_inputs)
        assert not len(magenta(player))


def test_a_name_is_as_sharp_at_half_the_render_scale(gpu):
    drawings.keep(drawings.Drawing("Wilhelmina", Image.new("RGBA", (200, 120), "purple")))
    session, target, white, under = start("tank", fish=0), gpu.layer((1280, 720)), [], None
    with Painter(session.plan.scene, session.world) as painter:
        for scale in 1, 0.5:
            painter.draw(target, scale=scale)
            picture = target.read()
            foot = np.argwhere((picture[..., 0] > 90) & (picture[..., 1] < 25))[:, 0].max()
            under = under or slice(foot, foot + 60)  # clear of the sun's glare
            white.append(picture[under].min(axis=2) > 235)
    assert white[0].sum() > 100 and (white[0] & white[1]).sum() > 0.9 * white[0].sum()


def test_the_launcher_prints_the_sheet_and_removes_a_drawing(window, home, monkeypatch):
    monkeypatch.setattr("webbrowser.open", lambda address: True)
    for name in "Asha", "Zoë":
        drawings.keep(drawings.Drawing(name, painted().convert("RGBA")))
    with (
        closing(Display(window)) as display,
        closing(Player(backdrop(), display, True, DOORS)) as player,
    ):
        player.frame(0.05)
        press(player, "escape")  # to the last button, since `choose` walks left
        for label in (
            "Draw a fish",
            "Print the sheet",
            "Remove a drawing",
            "1. Asha",
            "Yes, remove it",
        ):
            choose(player, label)
    assert drawings.names() == {2: "Zoë"}
    assert (home / "documents/fish_sheet.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize("size", [14, 30])
def test_a_letter_is_no_drawing(size):
    page = Image.fromarray(np.uint8(photos.plain_paper() * 255))
    words = "Dear parents, the fee for the trip is due"[: 900 // size]
    for line in range(12):
        at = page.width // 4, page.height // 4 + 1.5 * size * line
        ImageDraw.Draw(page).text(at, words, "black", font_size=size)
    for photo in page, photos.photograph(np.asarray(page, np.float32) / 255):
        with pytest.raises(NoDrawing):
            cut(photo)


def test_a_cut_out_that_reaches_its_edges_is_a_drawing(tmp_path):
    fish = painted((0, 0, 0, 0), "RGBA")
    fish.crop(fish.getbbox()).save(path := tmp_path / "fish.png")
    cut = cut_out(reader.read_photo(path)[0])
    assert cut.width / cut.height == pytest.approx(250 / 140, rel=0.05)
