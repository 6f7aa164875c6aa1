"""Tours the menus and scenes in one language, and lists text that is unmarked or has no room.

python scripts/text_fit.py LANGUAGE [FOLDER]

The canvas shrinks a line to fit its place. A line has no room if that takes it below LEAST_SHARE of
its size and LEAST_POINTS, or if it still runs off the screen. A paragraph must fit its place too.
Unmarked text can be told only in `pseudo`, where it is what has stayed English. With a FOLDER, a
picture of each screen is saved there.
"""

import math
import os
import re
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from unittest.mock import patch

from PIL import Image

from pondlight.app.run_config import RunConfig
from pondlight.app.window.app import App, backdrop
from pondlight.app.window.display import Display
from pondlight.classroom.launcher_entries import CLASSROOM_ENTRIES
from pondlight.core.messages import ENGLISH, LANGUAGES, _, set_language
from pondlight.core.pseudo_language import PSEUDO
from pondlight.gfx import context
from pondlight.lab.launcher_entry import LAB
from pondlight.lab.pupil.investigations import INVESTIGATIONS
from pondlight.scenes import SCENES
from pondlight.scenes.dominion.rules.cast import SCIENTISTS
from pondlight.scenes.tank.names import NAMES
from pondlight.ui import theme
from pondlight.ui.canvas import CENTRE, TIGHT_LINES, Canvas
from pondlight.ui.layout import Rect
from pondlight.ui.menu import Slider
from pondlight.ui.theme import Rgba

SIZE, LEAST_SHARE, LEAST_POINTS = (960, 540), 0.6, 16
PLAYS = {  # a scene, its settings, and the seconds that bots need to show most of it
    "littlefish": ("littlefish", {"fish": 50}, 1),
    "tank": ("tank", {}, 30),
    "ecology": ("tank", {"ecology": True}, 5),
    "koi": ("koi", {"fish": 50}, 1),
    "frenzy": ("frenzy", {"time_limit": 20, "fish": 40}, 80),
    "odd-one-out": ("odd-one-out", {"rounds": 1, "time_limit": 30}, 60),
    "dominion": ("dominion", {"match": "quick"}, 240),
    "cubed": ("cubed", {}, 30),
    "puzzle": ("cubed", {"puzzle": 1}, 15),
    "orbs": ("orbs", {"stage": 27}, 20),
}
LOOKS = 12  # at each of them
LAB_WAY = "Ecology lab", "Do an experiment"
LAUNCHER_WAYS = (
    *(
        (),
        ("Options",),
        ("Options", "Sound"),
        ("Lessons",),
        ("Draw a fish",),
        ("Draw a fish", "Print a sheet"),
    ),
    *(LAB_WAY[:1], ("Ecology lab", "Watch a tank"), LAB_WAY, (*LAB_WAY, "A question of my own")),
    *((*LAB_WAY, it.question) for it in INVESTIGATIONS.values()),
)
PAUSE_WAYS = (), ("Settings",), ("Help",), ("Controls and text", "Keys and buttons")
MINIONS = [name for it in SCIENTISTS.values() for name in it.minions]
NAMED = {"Pondlight", "Language", *NAMES, *MINIONS, *LANGUAGES.values()}


class Tour:
    def __init__(self, display: Display, language: str, folder: Path | None = None) -> None:
        self.faults: set[str] = set()
        self.lines: set[str] = set()
        self._display, self._language, self._folder = display, language, folder
        self._looks = 0

    def launcher(self) -> None:
        for way in LAUNCHER_WAYS:
            entries = [LAB, *CLASSROOM_ENTRIES]
            with closing(App(backdrop(), self._display, True, entries)) as app:
                set_language(self._language)
                self._follow(app, way, "launcher")

    def scene(self, name: str, seconds: float | None = None) -> None:
        scene_name, settings, usual = PLAYS[name]
        scene = SCENES[scene_name]
        for bots in 0, scene.seats or 1:
            config = RunConfig(scene, scene.settings().changed(settings), 3, bots=bots)
            set_language(ENGLISH)  # whatever is written only once would stay so
            with closing(App(config, self._display)) as app:
                while app.waiting.config:  # it is being compiled
                    time.sleep(0.2)
                    app.advance(0, math.inf)
                app.frame(0.05)
                set_language(self._language)
                app.hud.notices.clear()
                for _look in range(LOOKS if bots else 1):
                    for _step in range(round((seconds or usual) * 10 / LOOKS) if bots else 1):
                        app.advance(0.1, math.inf)
                    self._look(app, name)
                for way in () if bots else PAUSE_WAYS:
                    app.menus.clear()
                    app.menus.escape()
                    self._follow(app, way, name)

    def _follow(self, app: App, way: tuple[str, ...], name: str) -> None:
        """Make these choices, and look at the screen with the focus on each of its sliders."""
        for label in way:
            app.draw(0)
            menu = app.menus.top.menu
            menu.focus = [it.label for it in menu.items].index(_(label))
            menu.move("accept")
        self._look(app, name)
        menu = app.menus.top.menu
        for place in [at for at, it in enumerate(menu.items) if isinstance(it, Slider)]:
            menu.focus = place
            self._look(app, name, keep=False)

    def _look(self, app: App, name: str, keep: bool = True) -> None:
        draw, draw_lines = Canvas.text, Canvas.lines

        def text(canvas: Canvas, words: str, rect: Rect, *given: object, **named: object) -> None:
            options = dict(zip(("size", "color", "align", "weight"), given, strict=False)) | named
            self._judge(name, canvas, words, rect, **options)
            draw(canvas, words, rect, *given, **named)

        def lines(canvas: Canvas, lines: list[str], rect: Rect, size: float, *color: Rgba) -> None:
            if len(lines) > 1 and len(lines) * size * TIGHT_LINES > rect.height + 1:
                self.faults.add(f"{name}: {lines[0]!r} begins too many lines")
            draw_lines(canvas, lines, rect, size, *color)

        keep = keep and self._folder is not None
        scene = Display.draw_scene if keep else lambda it, *given: it.canvas.begin(it.target)
        with (
            patch.multiple(Canvas, text=text, lines=lines),
            patch.object(Display, "draw_scene", scene),
        ):
            app.draw(0.5)
        if self._folder and keep:
            self._looks += 1
            picture = Image.fromarray(app.display.target.read())
            picture.save(self._folder / f"{self._looks:03}-{name}.png")

    def _judge(
        self,
        name: str,
        canvas: Canvas,
        words: str,
        rect: Rect,
        size: float = theme.BODY,
        color: object = None,
        align: float = CENTRE,
        weight: int = theme.REGULAR,
    ) -> None:
        self.lines.add(words)
        english = set(re.findall(r"\b[A-Za-z][a-z]{2,}\b", words)) - NAMED
        if english and self._language == PSEUDO:
            self.faults.add(f"{name}: {words!r} is not translated")
        wanted = canvas.width(words, size, weight)
        width = min(wanted, rect.width)
        left = rect.x + (rect.width - width) * align
        if width < LEAST_SHARE * wanted and size * width < LEAST_POINTS * wanted:
            self.faults.add(f"{name}: {words!r} shrinks to {width / wanted:.0%}")
        elif re.search(r"[^\W\d]", words) and not -2 <= left <= canvas.screen.width - width + 2:
            self.faults.add(f"{name}: {words!r} runs off the screen")


def main(language: str, folder: str = "") -> list[str]:
    if folder:
        Path(folder).mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as home, context.offscreen(SIZE) as window:
        os.environ |= {"PONDLIGHT_HOME": home, "SDL_AUDIODRIVER": "dummy", "BROWSER": "true"}
        tour = Tour(Display(window), language, Path(folder) if folder else None)
        tour.launcher()
        for name in PLAYS:
            tour.scene(name)
    return sorted(tour.faults)


if __name__ == "__main__":
    sys.exit("\n".join(main(*sys.argv[1:])) or 0)
