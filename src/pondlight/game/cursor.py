"""A cursor that a mouse, keys, a stick or a hand can move."""

from collections.abc import Callable

from pondlight.core.inputs import Controls, Hand, Point
from pondlight.core.world import BOT, DT

Bounds = tuple[float, float, float, float]  # left, top, right and bottom
HAND_GAIN = 1.3  # so that a hand need not reach the picture's edge
HAND_EASING = 0.25  # of the gap, each step


class Cursor:
    """It lives on the stage, or in whatever space `from_stage` leads to.

    `pointer`, `axis` and `button` are the names of the scene's actions that work it. A fist counts
    as the button.
    """

    def __init__(
        self,
        at: Point = (0.5, 0.5),
        bounds: Bounds = (0.0, 0.0, 1.0, 1.0),
        pointer: str = "cursor",
        axis: str = "steer",
        button: str = "select",
    ) -> None:
        self.at, self.bounds = at, bounds
        self._pointer, self._axis, self._button = pointer, axis, button
        self.push: Point | None = None  # of a stick or keys, in this step
        self.pushed_for = 0.0  # seconds for which that has been moving it
        self.pointed = False  # whether a mouse or hand moved it in this step
        self.pressed: frozenset[str] = frozenset()
        self.down = False  # its button
        self._mouse: Point | None = None
        self._fist = False

    def steer(
        self,
        controls: Controls,
        speed: Point | None,
        hand: Hand | None = None,
        from_stage: Callable[[Point], Point] = lambda at: at,
    ) -> None:
        """`speed` is across and down a second at a full push. With None, pushes do nothing."""
        mouse = self.listen(controls)
        if hand:
            self.follow_hand(hand, from_stage)
        elif mouse:
            self.move_to(from_stage(mouse))
        self.pointed = bool(hand or mouse)
        if self.push and speed:
            self.move_by(self.push, speed)
        self.pushed_for = self.pushed_for + DT if self.push and speed else 0.0

    def listen(self, controls: Controls) -> Point | None:
        """Take in one step's controls. Return where the mouse is, if it has moved."""
        self.pressed, self.down = controls.pressed, self._button in controls.held
        self.push = controls.axes.get(self._axis)
        before, self._mouse = self._mouse, self.mouse_of(controls)
        return self._mouse if self._mouse != before else None

    def mouse_of(self, controls: Controls) -> Point | None:
        """A person's mouse must not jog the cursor of a bot."""
        return None if BOT in controls.held else controls.pointers.get(self._pointer)

    def follow_hand(self, hand: Hand, from_stage: Callable[[Point], Point]) -> None:
        u, v = from_stage((0.5 + (hand.x - 0.5) * HAND_GAIN, 0.5 + (hand.y - 0.5) * HAND_GAIN))
        x, y = self.at
        self.move_to((x + (u - x) * HAND_EASING, y + (v - y) * HAND_EASING))
        if hand.closed and not self._fist:
            self.pressed |= {self._button}
        self.down, self._fist = self.down or hand.closed, hand.closed

    def move_by(self, push: Point, speed: Point) -> None:
        x, y = self.at
        self.move_to((x + push[0] * (speed[0] * DT), y + push[1] * (speed[1] * DT)))

    def move_to(self, at: Point) -> None:
        left, top, right, bottom = self.bounds
        self.at = min(max(at[0], left), right), min(max(at[1], top), bottom)
