"""Working the window with no mouse: the menus' cursor, the pause gesture and "Step back"."""

from collections.abc import Sequence

from pondlight.core.inputs import Inputs, Person, Point
from pondlight.core.messages import _
from pondlight.game import gestures
from pondlight.game.hand_pointer import HandPointer
from pondlight.game.pause_gesture import PauseGesture
from pondlight.ui import match, prompts, theme
from pondlight.ui.canvas import Canvas
from pondlight.ui.layout import Rect
from pondlight.ui.menu import DWELL_SECONDS

RING_FROM = 0.2  # of the hold, so that hands which only pass the head show nothing
REMINDER_EVERY, REMINDER_SECONDS = 30.0, 5.0
NEAR_SECONDS = 1.0  # for which someone must be too near before they are told
HAND_SECONDS = 8.0  # whoever has shown a hand can play, and is left alone for this long


class HandControl:
    def __init__(self) -> None:
        self.pointer, self.pause = HandPointer(), PauseGesture()
        self._touched = False  # the last person seen was a finger on a touch table
        self._anyone = False
        self._advice_in = NEAR_SECONDS

    def point(self, seen: Inputs, aspect: float, elapsed: float) -> tuple[Point | None, float]:
        """Return the place that works a menu, and the seconds that count as resting on it."""
        self._notice(seen.people)
        self.pause.interrupt()
        self.pointer.follow(seen.people, aspect, elapsed)
        if seen.clicks:
            return seen.clicks[-1], DWELL_SECONDS
        if self.pointer.at:
            return self.pointer.at, elapsed if self.pointer.sure else 0.0
        touches = [
            (it.x, it.y) for one in seen.people if gestures.is_touch(one) for it in one.hands
        ]
        return min(touches, key=lambda it: it[1], default=None), elapsed

    def asks_to_pause(self, people: Sequence[Person], aspect: float, elapsed: float) -> bool:
        self._notice(people)
        self.pointer.drop()
        if (person := self.pause.follow(people, aspect, elapsed)) is not None:
            self.pointer.reserve(person)
        return person is not None

    def _notice(self, people: Sequence[Person]) -> None:
        self._anyone = bool(people)
        if people:
            self._touched = all(map(gestures.is_touch, people))

    @property
    def pause_prompt(self) -> prompts.Prompt:
        return _("Hold the top left corner") if self._touched else _("Hands on head"), _("Pause")

    def reminder(self, time: float, scene_tracks: bool) -> list[prompts.Prompt]:
        """Return the pause prompt now and then, or always if a body can do nothing else here."""
        due = not scene_tracks or time % REMINDER_EVERY < REMINDER_SECONDS
        return [self.pause_prompt] if self._anyone and due else []

    def check_distance(self, people: Sequence[Person], aspect: float, elapsed: float) -> None:
        """`people` are those who need their hands to play."""
        if any(map(gestures.hands, gestures.without_hanging_hands(people, aspect))):
            self._advice_in = HAND_SECONDS
        elif any(gestures.fills_the_picture(person, aspect) for person in people):
            self._advice_in -= elapsed
        else:
            self._advice_in = max(self._advice_in - elapsed, NEAR_SECONDS)

    @property
    def too_near(self) -> bool:
        return self._advice_in <= 0

    def draw_in_menu(self, canvas: Canvas) -> None:
        """Say how to point, to someone who is in view and does not."""
        if self.too_near:
            words = _("Step back, or raise a hand to point")
        elif self._anyone and not (self.pointer.at or self._touched):
            words = _("Raise a hand to point")
        else:
            return
        width = canvas.width(words, theme.SMALL, theme.BOLD) + 36
        pill = Rect(canvas.screen.width - width - 10, 10, width, 40)
        canvas.box(pill, theme.ACCENT, 20)
        canvas.text(words, pill, theme.SMALL, theme.INK, weight=theme.BOLD)

    def draw_in_play(self, canvas: Canvas) -> None:
        x, y = canvas.screen.middle
        if self.pause.progress > RING_FROM:
            share = (self.pause.progress - RING_FROM) / (1 - RING_FROM)
            prompts.draw_pause_ring(canvas, (x, y - 30), share)
            match.draw_caption(canvas, _("Keep holding to pause"), y + 84)
        elif self.too_near:
            card = canvas.screen.centred(min(520, 2 * x - 24), 130)
            canvas.box(card := card._replace(y=y + 104), theme.CARD, 28, theme.ACCENT)
            title, line = card.inset(20, 12).cut_top(66)
            canvas.text(_("Step back"), title, 56, theme.ACCENT, weight=theme.BOLD)
            canvas.text(_("Leave room in the picture for your hands."), line, 23)
