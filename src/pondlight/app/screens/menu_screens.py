"""The screens that stop the scene: pause, settings, help and notes."""

from collections.abc import Callable, Sequence
from functools import partial

import pygame

from pondlight.core.actions import DEVICES, key_label
from pondlight.core.inputs import Point, SettingValue
from pondlight.core.messages import N_, _, translated_pairs
from pondlight.core.scene import Scene, load
from pondlight.core.settings import Settings, label
from pondlight.ui import prompts, theme, typeface
from pondlight.ui.canvas import LEFT, Canvas
from pondlight.ui.layout import Rect
from pondlight.ui.legend import LegendPage
from pondlight.ui.menu import Choice, Item, Menu, Move, Slider

KEY_MOVES: dict[int, Move] = {
    pygame.K_UP: "up",
    pygame.K_DOWN: "down",
    pygame.K_LEFT: "left",
    pygame.K_RIGHT: "right",
    pygame.K_RETURN: "accept",
    pygame.K_KP_ENTER: "accept",
    pygame.K_SPACE: "accept",
}
PAD_MOVES: dict[int, Move] = {
    pygame.CONTROLLER_BUTTON_DPAD_UP: "up",
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: "down",
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: "left",
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: "right",
    pygame.CONTROLLER_BUTTON_A: "accept",
}
TIME_KEYS = (("p", N_("Freeze")), ("n", N_("One step")), ("f", N_("Fast-forward")))
WINDOW_KEYS = (
    ("tab", N_("Sliders")),
    ("m", N_("Mute")),
    ("f11", N_("Full screen")),
    ("f12", N_("Picture")),
)


class MenuScreen:
    """A card with a menu on it."""

    hand: Point | None = None
    stops_time = True
    takes_text = False  # letters go to it, and are no shortcuts
    takes_buttons = False  # a pad's B goes to it, and does not go back
    frame_rate: float | None = None  # the most that it needs with no GPU
    locked_seconds = 0.0  # for which it ignores presses

    def __init__(self, title: str, items: Sequence[Item], row_height: float = 56) -> None:
        self.title, self.menu = (
            title,
            Menu(items, row_height, most_rows=int(560 // (row_height + 8))),
        )

    def handle(self, event: pygame.Event, mouse: Point) -> None:
        if self.locked_seconds > 0:
            return
        match event.type:
            case pygame.KEYDOWN if event.key in KEY_MOVES:
                self.menu.move(KEY_MOVES[event.key])
            case pygame.CONTROLLERBUTTONDOWN if event.button in PAD_MOVES:
                self.menu.move(PAD_MOVES[event.button])
            case pygame.MOUSEWHEEL if event.y:
                self.menu.move("up" if event.y > 0 else "down")
            case pygame.MOUSEMOTION:
                self.menu.point(mouse)
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT:
                self.menu.press(mouse)
            case pygame.MOUSEBUTTONUP:
                self.menu.release()

    def hover(self, hand: Point | None, elapsed: float) -> None:
        self.hand, self.locked_seconds = hand, self.locked_seconds - elapsed
        self.menu.hover(hand, elapsed)

    def close(self) -> None:
        """Release whatever it holds."""

    def draw(self, canvas: Canvas) -> None:
        self.menu.place(self.draw_card(canvas))
        self.menu.draw(canvas)

    def draw_card(self, canvas: Canvas) -> Rect:
        """Draw all but the menu, and return the room for it."""
        return prompts.draw_card(canvas, self.title, 400, self.menu.height, theme.TITLE)


class SettingsScreen(MenuScreen):
    def __init__(
        self,
        title: str,
        settings: Callable[[], Settings],
        change: Callable[[str, SettingValue], None],
        choices: Sequence[Choice],
        only: Sequence[str] = (),
    ) -> None:
        def read(name: str) -> SettingValue:
            value: SettingValue = getattr(settings(), name)
            return value

        declared = settings().sliders()
        sliders = [
            Slider(label(name), declared[name], partial(read, name), partial(change, name))
            for name in only or declared
        ]
        super().__init__(title, [*sliders, *choices], row_height=42)

    def draw_card(self, canvas: Canvas) -> Rect:
        inside = prompts.draw_card(canvas, self.title, 620, self.menu.height + 38, 34)
        caption, rest = inside.cut_top(26, 12)
        if isinstance(item := self.menu.items[self.menu.focus], Slider):
            unit = f" ({_(item.declared.unit)})" if item.declared.unit else ""
            canvas.text(_(item.declared.meaning) + unit, caption, theme.SMALL, theme.MUTED)
        return rest


class HelpScreen(MenuScreen):
    """What the scene is, and every way to play it."""

    WIDTH, TALLEST, ROW, MEANING = 620, 590, 42, 230

    def __init__(self, scene: Scene, back: Callable[[], None]) -> None:
        self._pages: Sequence[LegendPage] = load(scene.legend) if scene.legend else ()
        self._page = 0
        more = [Choice(_("More help"), self._turn)] * bool(self._pages)
        super().__init__(scene.heading, [*more, Choice(_("Got it"), back)], 42 if more else 50)
        self._summary = _(scene.summary)
        self._keys = [TIME_KEYS, WINDOW_KEYS] if scene.time_controls else [WINDOW_KEYS]
        self._ways = {meaning: [gesture] for gesture, meaning in translated_pairs(scene.gestures)}
        meanings = [_(it.meaning) for it in scene.actions if it.meaning]
        self._ways |= {it: self._ways.get(it, []) for it in meanings}
        for device in DEVICES:
            for cap, meaning in prompts.for_device(scene.actions, device):
                on_pad = device == "pad" and len(cap) == 1  # or it would pass for a key
                self._ways.setdefault(meaning, []).append(
                    _("Pad {button}").format(button=cap) if on_pad else cap
                )
        self._ways[_("Pause")] = [_("Hands on head"), _("Esc")]

    def _turn(self) -> None:
        self._page = (self._page + 1) % (len(self._pages) + 1)

    def draw_card(self, canvas: Canvas) -> Rect:
        if self._page:
            page = self._pages[self._page - 1]
            rest = prompts.draw_card(canvas, _(page.title), self.WIDTH + 20, self.TALLEST, 40)
            room, rest = rest.cut_top(self.TALLEST - self.menu.height)
            page.draw(canvas, room.inset(0, 10))
            return rest.centred(260, self.menu.height)
        ways = (sum(prompts.cap_width(canvas, it) + 8 for it in way) for way in self._ways.values())
        width = max(self.WIDTH * (1 + canvas.text_size) / 2, self.MEANING + 26 + max(ways))
        lines = canvas.wrap(self._summary, 22, width)
        about = len(lines) * 22 * typeface.LINE_HEIGHT
        rows = len(self._ways) + len(self._keys)
        fixed = about + 44 + self.menu.height
        step = min(self.ROW, (self.TALLEST - fixed) / rows)
        rest = prompts.draw_card(canvas, self.title, width, fixed + rows * step, 40)
        top, rest = rest.cut_top(about, 14)
        canvas.lines(lines, top, 22, theme.MUTED)
        for meaning, caps in self._ways.items():
            row, rest = rest.cut_top(step)
            name, row = row.inset(10, 0).cut_left(self.MEANING, 14)
            canvas.text(meaning, name, 23, align=LEFT)
            for cap in caps:
                key, row = row.cut_left(prompts.cap_width(canvas, cap), 8)
                prompts.draw_cap(canvas, cap, key)
        rest = rest.cut_top(12)[1]
        for keys in self._keys:
            row, rest = rest.cut_top(step)
            prompts.draw_prompt_row(canvas, [(key_label(key), _(does)) for key, does in keys], row)
        return rest.cut_top(18)[1].centred(260, self.menu.height)


class NoteScreen(MenuScreen):
    """A paragraph over the menu."""

    WIDTH, MENU_WIDTH, SIZE = 560, 400, 23

    def __init__(
        self, title: str, note: str, choices: Sequence[Choice], row_height: float = 56
    ) -> None:
        super().__init__(title, choices, row_height)
        self.note = note

    def draw_card(self, canvas: Canvas) -> Rect:
        parts = self.note.splitlines()
        lines = [line for part in parts for line in canvas.wrap(part, self.SIZE, self.WIDTH)]
        height = len(lines) * self.SIZE * typeface.LINE_HEIGHT
        inside = prompts.draw_card(
            canvas, self.title, self.WIDTH, height + 20 + self.menu.height, theme.TITLE
        )
        note, rest = inside.cut_top(height, 20)
        canvas.lines(lines, note, self.SIZE, theme.MUTED)
        return rest.centred(self.MENU_WIDTH, rest.height)


class UnpluggedScreen(NoteScreen):
    locked_seconds = 1.0  # or another player's press would dismiss it before it is read
