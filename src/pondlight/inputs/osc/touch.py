"""TUIO 1.1 cursors, blobs and objects, from touch tables and lidars, over their own surface."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from pondlight.core.inputs import Hand, Person, Point
from pondlight.inputs.osc.packets import Message, clamp, numbers, whole_number

PROFILE = re.compile(r"/tuio/(?:2D|25D|3D)(cur|blb|obj)")
CURSOR, OBJECT = "cur", "obj"
MOST_TOUCHES, MOST_SURFACES = 32, 8
LEAP = 0.35  # of the surface in one frame: the tracker gave a finger's id to another
LATE = 100  # frames; one that is further behind comes from a tracker that restarted

# All in seconds.
LATE_SECONDS = 0.25  # and so does an earlier frame after this long, as no network holds one back so
REPEAT = 0.5  # a frame that changes nothing after this long shows a tracker that repeats itself
SILENCE = 3.0  # after which such a tracker has died; it repeats itself once a second
LONGEST_REST = 60.0  # the same for any other, which says nothing while fingers rest


@dataclass(slots=True)
class Layer:
    """A tracker's cursors, or its blobs or objects. `alive` and `moves` wait for a frame's end."""

    frame: int | None = None
    framed: float = -math.inf  # when the last frame took effect
    alive: set[int] | None = None
    moves: dict[int, Point] = field(default_factory=dict)
    touches: dict[int, Hand] = field(default_factory=dict)


@dataclass(slots=True)
class Surface:
    """One tracker."""

    heard: float
    repeats: bool = False
    layers: dict[str, Layer] = field(default_factory=dict)

    @property
    def touches(self) -> list[Hand]:
        """A blob with the session id of a cursor or an object is only that thing's shape."""
        layers = (self.layers[kind] for kind in ("blb", OBJECT, CURSOR) if kind in self.layers)
        return list({n: touch for layer in layers for n, touch in layer.touches.items()}.values())

    def is_gone(self, now: float) -> bool:
        return now - self.heard > (LONGEST_REST if self.touches and not self.repeats else SILENCE)


class Touches:
    def __init__(self, ids: Iterator[int]) -> None:
        self._ids = ids
        self._surfaces: dict[tuple[str, str], Surface] = {}  # by host and source
        self._speaking: dict[str, str] = {}  # the source of the frame that each host is sending
        self.landings: list[Point] = []  # new cursors, until the reader clears it

    def hear(self, message: Message, host: str, now: float) -> None:
        if not (profile := PROFILE.fullmatch(message.address)):
            raise ValueError("not a profile of TUIO 1.1")
        kind = profile[1]

        def layer() -> Layer:
            return self._surface(host, None, now).layers.setdefault(kind, Layer())

        match message.values:
            case ["source", str(name)]:
                self._surface(host, name, now)
            case ["alive", *sessions]:
                alive = set(map(whole_number, sessions))
                layer().alive = alive
            case ["set", session, *rest]:
                place = rest[1:] if kind == OBJECT else rest  # an object's marker comes first
                number, (x, y) = whole_number(session), numbers(place, 2)
                moves = layer().moves
                if number not in moves and len(moves) >= MOST_TOUCHES:
                    raise ValueError("too many touches")
                moves[number] = clamp(x), clamp(y)
            case ["fseq", frame]:
                number = whole_number(frame)
                self._commit(self._surface(host, None, now), kind, number, now)
                del self._speaking[host]
            case _:
                raise ValueError("not a TUIO command")

    def people(self, now: float) -> list[Person]:
        self._surfaces = {key: one for key, one in self._surfaces.items() if not one.is_gone(now)}
        self._speaking = dict(pair for pair in self._speaking.items() if pair in self._surfaces)
        touches = (touch for one in self._surfaces.values() for touch in one.touches)
        return [Person(touch.id or 0, hands=(touch,)) for touch in touches]

    def _surface(self, host: str, source: str | None, now: float) -> Surface:
        key = host, self._speaking.get(host, "") if source is None else source[:100]
        if key not in self._surfaces and len(self._surfaces) >= MOST_SURFACES:
            quietest = min(self._surfaces, key=lambda one: self._surfaces[one].heard)
            if now - self._surfaces[quietest].heard <= SILENCE:
                raise ValueError("too many trackers")
            del self._surfaces[quietest]
        surface = self._surfaces.setdefault(key, Surface(now))
        surface.heard, self._speaking[host] = now, key[1]
        return surface

    def _commit(self, surface: Surface, kind: str, frame: int, now: float) -> None:
        layer = surface.layers.setdefault(kind, Layer())
        alive, moves, layer.alive, layer.moves = layer.alive, layer.moves, None, {}
        if frame >= 0:  # -1 marks a refresh, which has no place in the order
            if layer.frame is not None and frame < layer.frame:
                if frame and layer.frame - frame <= LATE and now - layer.framed <= LATE_SECONDS:
                    return
                layer.touches = {}  # it has restarted, and gives its ids out again
            layer.frame = frame
        elif alive == set():  # which is also how a tracker says hello and goodbye
            layer.frame = None
        before = dict(layer.touches)
        if alive is not None:
            layer.touches = {n: touch for n, touch in before.items() if n in alive}
        self._move(layer, kind == CURSOR, moves, alive)
        surface.repeats |= bool(before) and layer.touches == before and now - layer.framed > REPEAT
        layer.framed = now

    def _move(
        self, layer: Layer, presses: bool, moves: dict[int, Point], alive: set[int] | None
    ) -> None:
        room = MOST_TOUCHES - sum(len(one.touches) for one in self._surfaces.values())
        for session, place in moves.items():
            known = layer.touches.get(session)
            if known and math.dist(place, (known.x, known.y)) <= LEAP:
                layer.touches[session] = Hand(*place, closed=presses, id=known.id)
            elif known or (room > 0 and (alive is None or session in alive)):
                room -= not known
                layer.touches[session] = Hand(*place, closed=presses, id=next(self._ids))
                if presses:
                    self.landings = [*self.landings, place][-MOST_TOUCHES:]
