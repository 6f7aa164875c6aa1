"""A seat's cursor, moved by a stick, keys, the mouse or a hand."""

from pondlight.core.inputs import Controls, Hand, Point
from pondlight.core.world import BOT, DT
from pondlight.scenes.dominion import layout
from pondlight.scenes.dominion.layout import Layout

SLOWEST, FASTEST = 7.0, 19.0  # cells a second: a tap nudges it, and a long push crosses the map
RUN_UP_SECONDS = 0.45
HAND_GAIN = 1.3  # so that a hand need not reach the picture's edge
HAND_EASING = 0.25


class Cursor:
    def __init__(self, at: Point) -> None:
        self.at = at
        self.push: Point | None = None  # of a stick or keys, in this step
        self.pointed = False  # whether a mouse or hand moved it in this step
        self.pressed: frozenset[str] = frozenset()
        self.holding = False
        self._mouse: Point | None = None
        self._pushed, self._fist = 0.0, False

    @property
    def speed(self) -> float:
        return SLOWEST + (FASTEST - SLOWEST) * min(self._pushed / RUN_UP_SECONDS, 1)

    def steer(self, controls: Controls, hand: Hand | None, screen: Layout, pinned: bool) -> None:
        """While a ring is open the cursor is `pinned`, and a push chooses instead of moving it."""
        self.pressed, self.holding = controls.pressed, "select" in controls.held
        self.push, self.pointed = controls.axes.get("steer"), False
        mouse = None if BOT in controls.held else controls.pointers.get("cursor")
        if hand:
            self._follow(hand, screen)
        elif mouse and mouse != self._mouse:
            self._put(*screen.from_stage(mouse))
            self.pointed = True
        self._mouse = mouse
        if self.push and not pinned:
            step = self.speed * DT
            self._put(self.at[0] + self.push[0] * step, self.at[1] + self.push[1] * step)
        self._pushed = self._pushed + DT if self.push and not pinned else 0.0

    def _follow(self, hand: Hand, screen: Layout) -> None:
        u, v = screen.from_stage(
            (0.5 + (hand.x - 0.5) * HAND_GAIN, 0.5 + (hand.y - 0.5) * HAND_GAIN)
        )
        x, y = self.at
        self._put(x + (u - x) * HAND_EASING, y + (v - y) * HAND_EASING)
        if hand.closed and not self._fist:
            self.pressed |= {"select"}
        self.pointed, self.holding, self._fist = True, self.holding or hand.closed, hand.closed

    def _put(self, u: float, v: float) -> None:
        self.at = min(max(u, layout.LEFT), layout.RIGHT), min(max(v, layout.TOP), layout.BOTTOM)
