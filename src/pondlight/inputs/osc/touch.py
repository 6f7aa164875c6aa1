"""TUIO 1.1 cursors, from touch tables and lidar walls. They lie on the stage as they are sent."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field

from pondlight.core.inputs import Hand, Person, Point
from pondlight.inputs.osc.packets import Values, clamp, numbers, whole_number

SILENCE = 3.0  # seconds; while fingers rest, a tracker repeats itself only once a second
MOST_TOUCHES, MOST_SURFACES = 32, 8
LATE = 100  # a frame this far behind is late, and one further back is a tracker that restarted
LEAP = 0.35  # of the surface in one frame: the tracker gave a finger's id to another


@dataclass(slots=True)
class Surface:
    """One tracker. `alive` and `moves` wait for the end of their frame."""

    heard: float
    frame: int | None = None
    alive: set[int] | None = None
    moves: dict[int, Point] = field(default_factory=dict)
    touches: dict[int, Hand] = field(default_factory=dict)


class Touches:
    def __init__(self, ids: Iterator[int]) -> None:
        self._ids = ids
        self._surfaces: dict[tuple[str, str], Surface] = {}  # by host and source
        self._speaking: dict[str, str] = {}  # the source of the frame that each host is sending
        self.landings: list[Point] = []  # new touches, until the reader clears it

    def hear(self, values: Values, host: str, now: float) -> None:
        match values:
            case ["source", str(name)]:
                self._surface(host, name, now)
            case ["alive", *sessions]:
                alive = set(map(whole_number, sessions))
                self._surface(host, None, now).alive = alive
            case ["set", session, *rest]:
                number, (x, y) = whole_number(session), numbers(rest, 2)
                moves = self._surface(host, None, now).moves
                if number not in moves and len(moves) >= MOST_TOUCHES:
                    raise ValueError("too many touches")
                moves[number] = clamp(x), clamp(y)
            case ["fseq", frame]:
                number = whole_number(frame)
                self._commit(self._surface(host, None, now), number)
                del self._speaking[host]
            case _:
                raise ValueError("not a TUIO command")

    def people(self, now: float) -> list[Person]:
        self._time_out(now)
        touches = (touch for one in self._surfaces.values() for touch in one.touches.values())
        return [Person(touch.id or 0, hands=(touch,)) for touch in touches]

    def _time_out(self, now: float) -> None:
        self._surfaces = {k: one for k, one in self._surfaces.items() if now - one.heard <= SILENCE}
        self._speaking = dict(pair for pair in self._speaking.items() if pair in self._surfaces)

    def _surface(self, host: str, source: str | None, now: float) -> Surface:
        key = host, self._speaking.get(host, "") if source is None else source[:100]
        if key not in self._surfaces and len(self._surfaces) >= MOST_SURFACES:
            raise ValueError("too many trackers")
        surface = self._surfaces.setdefault(key, Surface(now))
        surface.heard, self._speaking[host] = now, key[1]
        return surface

    def _commit(self, surface: Surface, frame: int) -> None:
        alive, moves, surface.alive, surface.moves = surface.alive, surface.moves, None, {}
        if frame > 0:  # -1 marks a refresh, which has no place in the order
            if surface.frame is not None and 0 < surface.frame - frame <= LATE:
                return
            surface.frame = frame
        if alive is not None:
            surface.touches = {n: touch for n, touch in surface.touches.items() if n in alive}
        room = MOST_TOUCHES - sum(len(one.touches) for one in self._surfaces.values())
        for session, place in moves.items():
            known = surface.touches.get(session)
            if known and math.dist(place, (known.x, known.y)) <= LEAP:
                surface.touches[session] = Hand(*place, closed=True, id=known.id)
            elif known or (room > 0 and (alive is None or session in alive)):
                room -= not known
                surface.touches[session] = Hand(*place, closed=True, id=next(self._ids))
                self.landings = [*self.landings, place][-MOST_TOUCHES:]
