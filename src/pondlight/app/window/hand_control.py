"""Working the window with no mouse: the menus' cursor, the pause gesture and "Step back"."""

from collections.abc import Sequence

from pondlight.core.inputs import Inputs, Person, Point
from pondlight.core.messages import _
from pondlight.game import gestures
from pondlight.game.hand_pointer import HandPointer
from pondlight.game.pause_gesture import PauseGesture
from pondlight.ui import match, prompts, theme
from pondlight.ui.canvas import Canvas
from pondlight.ui.gesture_pictures import Cue, Picture, draw_cue, point_and_rest, step_back
from pondlight.ui.layout import Rect
from pondlight.ui.menu import DWELL_SECONDS

RING_FROM = 0.2  # of the hold, so that hands which only pass the head show nothing
REMINDER_EVERY, REMINDER_SECONDS = 30.0, 5.0
NEAR_SECONDS = 1.0  # for which someone must be too near before they are told
CORNER, TITLE_ROOM = 122, 160  # a picture's size, and half the width of the launcher's title
HAND_SECONDS = 8.0  # whoever has shown a hand can play, and is left alone for this long


class HandControl:
    def __init__(self) -> None:
        self.pointer, self.pause = HandPointer(), PauseGesture()
        self.touched = False  # the last person seen was a finger on a touch table
        self._anyone = False
        self.seconds = 0.0  # the clock of its moving pictures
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
            self.touched = all(map(gestures.is_touch, people))

    @property
    def pause_prompt(self) -> prompts.Prompt:
        return _("Hold the top left corner") if self.touched else _("Hands on head"), _("Pause")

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

    def draw_in_menu(self, canvas: Canvas, inviting: bool) -> None:
        """Show how to point, to someone who is in view and does not, or if `inviting` to anyone."""
        if self.too_near:
            words = _("Step back, or raise a hand to point")
        elif self._anyone and not (self.pointer.at or self.touched):
            words = _("Raise a hand to point")
        else:
            if inviting:
                self._draw_in_corner(canvas, point_and_rest)
            return
        self._draw_in_corner(canvas, step_back if self.too_near else point_and_rest)
        width = canvas.width(words, theme.SMALL, theme.BOLD) + 36
        pill = Rect(canvas.screen.width - width - CORNER - 20, 10, width, 40)
        if pill.x < canvas.screen.middle[0] + TITLE_ROOM:
            pill = pill._replace(x=canvas.screen.width - width - 10, y=CORNER + 16)
        canvas.box(pill, theme.ACCENT, 20)
        canvas.text(words, pill, theme.SMALL, theme.INK, weight=theme.BOLD)

    def draw_pointing(self, canvas: Canvas, hand: Point, in_launcher: bool) -> None:
        """The launcher has room to go on showing that a hand must rest."""
        if in_launcher and not self.touched:
            self._draw_in_corner(canvas, point_and_rest)
        prompts.draw_hand_cursor(canvas, hand)

    def _draw_in_corner(self, canvas: Canvas, picture: Picture) -> None:
        place = Rect(canvas.screen.width - CORNER - 10, 8, CORNER, CORNER)
        draw_cue(canvas, Cue(picture, place), self.seconds)

    def draw_in_play(self, canvas: Canvas) -> None:
        x, y = canvas.screen.middle
        if self.pause.progress > RING_FROM:
            share = (self.pause.progress - RING_FROM) / (1 - RING_FROM)
            prompts.draw_pause_ring(canvas, (x, y - 30), share)
            match.draw_caption(canvas, _("Keep holding to pause"), y + 84)
        elif self.too_near:
            card = canvas.screen.centred(min(650, 2 * x - 24), 150)
            canvas.box(card := card._replace(y=y + 104), theme.CARD, 28, theme.ACCENT)
            picture, words = card.inset(10, 10).cut_left(130)
            draw_cue(canvas, Cue(step_back, picture), self.seconds)
            title, line = words.inset(10, 12).cut_top(66)
            canvas.text(_("Step back"), title, 56, theme.ACCENT, weight=theme.BOLD)
            canvas.text(_("Leave room in the picture for your hands."), line, 23)
