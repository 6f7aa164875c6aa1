"""Passes values across the sandbox's wall as JSON. Neither side ever runs the other's data."""

from abc import ABC, abstractmethod
from collections import deque
from typing import Any

from pondlight import classroom
from pondlight.classroom.simple.colour import Colour
from pondlight.classroom.simple.fish import Fish
from pondlight.classroom.simple.things import Kind, Thing, kind_of, water

MOST_VALUES, DEEPEST = 20_000, 12  # in one value; past either, a part reads as None
LONGEST_TEXT, MOST_BITS = 10_000, 10_000
COLLECTIONS: dict[str, Any] = {it.__name__: it for it in (list, tuple, set, frozenset, deque)}
SHARED = {name: getattr(classroom, name) for name in classroom.__all__} | {"object": object}
SHARED_NAMES = {id(value): name for name, value in SHARED.items()}


class Values(ABC):
    """Plain data is copied. A subclass says what stands for the pupil's classes and functions."""

    def encode(self, value: object) -> Any:
        self._left = MOST_VALUES
        return self.encode_part(value, 0)

    def encode_part(self, value: object, depth: int) -> Any:
        self._left -= 1
        if self._left < 0 or depth > DEEPEST:
            return None
        match value:
            case None | bool() | float():
                return value
            case int():
                return value if value.bit_length() < MOST_BITS else None
            case Kind():
                return ["kind", str(value)]
            case str():
                self._left -= min(len(value), LONGEST_TEXT) // 100
                return value[:LONGEST_TEXT]
            case Fish() if "_body" in vars(value):
                return ["fish", value._body.id]
            case Colour():
                return ["colour", value.red, value.green, value.blue]
            case Thing():
                return ["thing", value.id, str(value.kind), value.across, value.down]
            case range():
                return ["range", value.start, value.stop, value.step]
            case dict():
                return ["dict", *self._parts((it for pair in value.items() for it in pair), depth)]
        for name, collection in COLLECTIONS.items():
            if isinstance(value, collection):
                return [name, *self._parts(value, depth)]
        if id(value) in SHARED_NAMES:
            return ["shared", SHARED_NAMES[id(value)]]
        return ["object", *self.encode_object(value, depth + 1)]

    def _parts(self, parts: Any, depth: int) -> list[Any]:
        encoded = []
        for part in parts:
            if self._left <= 0:
                break
            encoded.append(self.encode_part(part, depth + 1))
        return encoded

    def decode(self, data: Any) -> Any:
        match data:
            case ["kind", word]:
                return kind_of(word)
            case ["fish", number]:
                return water.ever[number]
            case ["colour", red, green, blue]:
                return Colour(red, green, blue)
            case ["thing", int(number), kind, float(across), float(down)]:
                there = (it for it in (*water.garbage, *water.pellets) if it.id == number)
                return next(there, None) or Thing(number, kind_of(kind), across, down)
            case ["range", *ends]:
                return range(*ends)
            case ["dict", *parts]:
                parts = [self.decode(part) for part in parts]
                return dict(zip(parts[::2], parts[1::2], strict=False))
            case ["shared", name]:
                return SHARED[name]
            case ["object", *parts]:
                return self.decode_object(*parts)
            case [name, *parts]:
                return COLLECTIONS[name](map(self.decode, parts))
        return data

    @abstractmethod
    def encode_object(self, value: object, depth: int) -> list[Any]: ...

    @abstractmethod
    def decode_object(self, *parts: Any) -> Any: ...
