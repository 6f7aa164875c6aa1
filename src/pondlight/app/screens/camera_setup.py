"""The camera's set-up screen. The picture leaves the tracking process only while this is open."""

from collections.abc import Callable, Sequence
from functools import partial
from time import perf_counter

from pondlight.app.screens.camera_advice import Advice, advise, camera_off
from pondlight.app.screens.camera_preview import Preview
from pondlight.app.screens.menu_screens import MenuScreen
from pondlight.core.inputs import Point, SettingValue
from pondlight.core.messages import N_, _
from pondlight.core.settings import Declaration
from pondlight.inputs.camera import Camera
from pondlight.ui import prompts, theme, typeface
from pondlight.ui.canvas import LEFT, Canvas
from pondlight.ui.layout import Rect
from pondlight.ui.menu import GAP, Choice, Item, Menu, Slider

ROW, ROWS, MENU_WIDTH, ADVICE_HEIGHT, TITLE = 50, 6, 360, 96, 40
MENU_HEIGHT = ROWS * (ROW + GAP) - GAP
SETTLE_SECONDS = 0.5  # advice must hold this long to be shown, so that it does not flicker

# Each switch's label, and what it shows for each value of its field in a Mounting.
SWITCHES: dict[str, tuple[str, dict[SettingValue, str]]] = {
    "mirror": (N_("Mirror"), {True: N_("On"), False: N_("Off")}),
    "rotation": (N_("Rotation"), {0: N_("None"), 90: "90°", 180: "180°", 270: "270°"}),
    "mode": (N_("Look for"), {"people": N_("People"), "silhouettes": N_("Silhouettes")}),
}


class SetupMenu(Menu):
    def hover(self, hand: Point | None, elapsed: float) -> None:
        """People wave here to try the camera, so a hand can choose nothing but Done."""
        on_done = hand and self._row_at(hand) == len(self.items) - 1
        super().hover(hand if on_done else None, elapsed)


class CameraSetup(MenuScreen):
    def __init__(self, camera: Camera, back: Callable[[], None]) -> None:
        super().__init__(_("Camera"), [])
        self._camera, self._back = camera, back
        self._preview: Preview | None = None
        self._name: str | None = None  # this and `_names` are kept while the camera restarts
        self._names: Sequence[str] = ()
        self._listed: object = None
        self.advice = self._next_advice = self._advise()
        self._advised_at = perf_counter()
        camera.ask(preview=True)
        self._list_choices()

    def close(self) -> None:
        self._camera.ask(preview=False)
        if self._preview:
            self._preview.release()
        self._preview = None

    def draw_card(self, canvas: Canvas) -> Rect:
        self._list_choices()
        self._settle_advice()
        width, height = canvas.screen.width - 112, canvas.screen.height - 150
        if height < 1.15 * width:
            width = min(width, 560 + 32 + MENU_WIDTH)
            across = width - 32 - min(MENU_WIDTH, 0.48 * width)
            down = max(0.75 * across, MENU_HEIGHT)
            inside = prompts.draw_card(canvas, self.title, width, down + 14 + ADVICE_HEIGHT, TITLE)
            top, advice = inside.cut_top(down, 14)
            picture, menu = top.cut_left(across, 32)
        else:
            down = min(height - ADVICE_HEIGHT - MENU_HEIGHT - 28, 0.75 * 576)
            tall = down + 28 + ADVICE_HEIGHT + MENU_HEIGHT
            picture, rest = prompts.draw_card(canvas, self.title, 576, tall, TITLE).cut_top(
                down, 14
            )
            advice, menu = rest.cut_top(ADVICE_HEIGHT, 14)
        camera = self._camera
        self._preview = self._preview or Preview()
        self._preview.draw(canvas, picture, camera.seen, camera.lanes * ("bodies" in self._find()))
        self._draw_advice(canvas, advice)
        return menu.centred(menu.width, self.menu.height)

    def _find(self) -> Sequence[str]:
        return self._camera.mounting.instead_of(self._camera.find)

    def _advise(self) -> Advice:
        camera = self._camera
        advice = advise(camera.status, camera.seen, self._find()) if camera.on else camera_off()
        if camera.problem and (advice.well or not camera.on):
            return Advice(_("Your choices were not kept"), camera.problem)
        return advice

    def _settle_advice(self) -> None:
        advice, now = self._advise(), perf_counter()
        if advice.heading != self._next_advice.heading:
            self._next_advice, self._advised_at = advice, now
        if now - self._advised_at >= SETTLE_SECONDS or camera_off() in (advice, self.advice):
            self.advice = advice

    def _draw_advice(self, canvas: Canvas, rect: Rect) -> None:
        heading, detail, well = self.advice
        canvas.box(rect, theme.ROW, 18)
        lamp, words = rect.cut_left(68)
        words = words._replace(width=words.width - 16)
        color = theme.MUTED if well else theme.ACCENT
        canvas.dot(lamp.middle, 19, color)
        canvas.text(
            _("OK") if well else "i", lamp, 17 if well else 24, theme.INK, weight=theme.BOLD
        )
        lines, size = canvas.fitted(detail, words._replace(height=54), 20)
        step = 0.9 * size * typeface.LINE_HEIGHT
        top, rest = words.centred(words.width, 32 + step * len(lines)).cut_top(32)
        canvas.text(heading, top, theme.BODY, align=LEFT, weight=theme.BOLD)
        for line in lines:
            row, rest = rest.cut_top(step)
            canvas.text(line, row, size, theme.MUTED, LEFT)

    def _list_choices(self) -> None:
        camera = self._camera
        self._name, self._names = camera.name or self._name, camera.names or self._names
        if (camera.on, self._names, self._name) == self._listed:
            return
        self._listed = camera.on, self._names, self._name
        items: list[Item] = [
            Choice(_("Turn it off") if camera.on else _("Turn it on"), camera.switch)
        ]
        if camera.on and self._names:
            names = tuple(dict.fromkeys([*self._names, self._name or self._names[0]]))
            items.append(_switch(_("Camera"), names, lambda: self._name or names[0], self._choose))
        for field, (label, words) in SWITCHES.items() if camera.on and self._name else ():
            read, write = partial(self._read, field), partial(self._mount, field)
            items.append(_switch(_(label), tuple(words.values()), read, write))
        before, self.menu = self.menu, SetupMenu([*items, Choice(_("Done"), self._back)], ROW)
        on_done = before.items and before.focus == len(before.items) - 1
        self.menu.focus = len(items) if on_done else min(before.focus, len(items))

    def _choose(self, name: SettingValue) -> None:
        if name != self._camera.name:
            self._name = str(name)
            self._camera.choose(self._name)

    def _read(self, field: str) -> str:
        return SWITCHES[field][1][getattr(self._camera.mounting, field)]

    def _mount(self, field: str, word: SettingValue) -> None:
        value = next(value for value, shown in SWITCHES[field][1].items() if shown == word)
        self._camera.mount(self._camera.mounting.model_copy(update={field: value}))


def _switch(
    label: str,
    words: tuple[str, ...],
    read: Callable[[], SettingValue],
    write: Callable[[SettingValue], None],
) -> Slider:
    return Slider(label, Declaration(words[0], "", "", 0, 1, words), read, write)
