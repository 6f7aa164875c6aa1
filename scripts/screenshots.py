"""Follow each guide in a real window and a real browser, and keep the pictures that it shows.

`python scripts/screenshots.py [GUIDE...]`. It needs Xvfb, xdotool and Chromium, as the tests do.
"""

import io
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from PIL import Image, ImageGrab
from playwright.sync_api import Page, expect

from pondlight.core.folders import models_folder

ROOT = Path(__file__).parents[1]
sys.path.append(str(ROOT / "tests"))
from a_class import RunningClass  # noqa: E402
from browser import PHONE, address, chromium, click, device  # noqa: E402
from desk import Desk  # noqa: E402
from exhibit.running import exhibiting, link_on_the_wall, status_when  # noqa: E402
from helpers import COMMAND, environment  # noqa: E402
from x_server import x_server  # noqa: E402

WIDEST, SETTLING = 960, 4  # pixels; seconds for software graphics to show a change
PUPILS = "Ada\nBen\nZoë"


def keep(name: str, picture: Image.Image) -> None:
    picture = picture.convert("RGB")
    picture.thumbnail((WIDEST, WIDEST), Image.Resampling.LANCZOS)
    picture.save(ROOT / f"docs/pictures/{name}.jpg", quality=82)


def keep_window(name: str, desk: Desk) -> None:
    time.sleep(SETTLING)
    screen = ImageGrab.grab(xdisplay=desk.display)
    keep(name, screen.crop(screen.getbbox()))


def keep_page(name: str, page: Page) -> None:
    time.sleep(SETTLING)
    keep(name, Image.open(io.BytesIO(page.screenshot())))


@contextmanager
def window(desk: Desk, *arguments: object) -> Iterator[None]:
    command = [*COMMAND, *map(str, arguments)]
    with subprocess.Popen(command, env=environment(DISPLAY=desk.display)) as running:
        try:
            desk.wait_until(lambda screen: screen.any())
            yield
        finally:
            running.terminate()


def families(desk: Desk, _folder: Path) -> None:
    with window(desk):
        desk.wait_until(lambda screen: screen[..., 0].std() > 20)  # past the loading screen
        desk.do("mousemove", 90, 60)
        keep_window("launcher", desk)
        desk.do("key", "Return")
        keep_window("camera-question", desk)


def teachers(desk: Desk, folder: Path) -> None:
    # On loopback alone, both screens would warn that no pupil can join.
    served = RunningClass(folder / "7B", "--host", "0.0.0.0", port=8080, DISPLAY=desk.display)
    with closing(served), chromium() as web:
        teacher, pupil = device(web, (1366, 600)), device(web)
        teacher.goto(address(served, f"/teacher#{served.teacher_key}"))
        click(teacher, "Paste a class list")
        teacher.locator("textarea").fill(PUPILS)
        click(teacher, "Add these pupils")
        keep_window("class-projector", desk)
        pupil.goto(address(served))
        pupil.locator("#code").fill(served.code)
        for button in "Next", "Zoë", "I have written it down":
            click(pupil, button)
        editor = pupil.locator("textarea")
        expect(editor).to_be_editable()
        code = editor.input_value().replace("size = 3", "size = 8").replace("grey", "orange")
        editor.fill(code.replace("Nobody", "Captain Fin"))
        expect(teacher.locator(".ticks .met")).to_have_count(3)
        keep_page("class-first-goals", pupil)
        keep_page("class-teacher", teacher)


def venues(desk: Desk, folder: Path) -> None:
    show = 'inputs = []\nstatus = "status.json"\nstaff_page = "127.0.0.1:8200"\n'
    for scene in "koi", "littlefish", "frenzy", "tank":
        show += f'[[play]]\nscene = "{scene}"\n'
    with exhibiting(desk, folder, show) as running, chromium() as web:
        status_when(folder, state="attract")
        keep_window("show", desk)
        desk.do("mousemove", 9, 9, "key", "ctrl+shift+s")
        keep_window("staff-menu", desk)
        desk.do("key", *["Down"] * 3, "Return", "Return")  # Staff page, then Pair a phone
        phone = device(web, PHONE)
        phone.goto(link_on_the_wall(desk, 8200))
        phone.wait_for_selector("#paired:visible")
        desk.do("key", *["Escape"] * 3)
        phone.wait_for_selector("#picture:visible")
        keep_page("staff-page", phone)
        running.terminate()
        running.wait()


def coders(desk: Desk, folder: Path) -> None:
    sketch, code = folder / "sketch.py", (ROOT / "examples/fireflies.py").read_text("utf-8")
    sketch.write_text(code, "utf-8")
    with window(desk, "play", sketch, "--input", "mouse"):
        desk.do("mousemove", 700, 380)
        time.sleep(SETTLING)
        keep_window("sketch", desk)
        sketch.write_text(code.replace("#ffc040", "hotpnik"), "utf-8")
        keep_window("sketch-mistake", desk)


GUIDES = {guide.__name__: guide for guide in (families, teachers, venues, coders)}


def main(names: list[str]) -> None:
    os.environ.update(PONDLIGHT_MODELS=str(models_folder()), SDL_AUDIODRIVER="dummy")
    os.environ["BROWSER"] = "true"  # a command that opens nothing
    for name in names or GUIDES:
        with tempfile.TemporaryDirectory() as home, x_server(1280, 720) as display:
            os.environ["PONDLIGHT_HOME"] = home
            GUIDES[name](Desk(display), Path(home))


if __name__ == "__main__":
    main(sys.argv[1:])
