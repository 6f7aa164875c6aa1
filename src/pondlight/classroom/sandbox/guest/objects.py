"""Describes a pupil's own classes, functions and objects, so that goals can ask about them."""

from types import FunctionType
from typing import Any

from pondlight.classroom.sandbox.values import Values

OWN_MODULE = "__main__"
ROOM_FOR_DETAILS = 500


class Originals(Values):
    def __init__(self) -> None:
        self._by_handle: dict[int, object] = {}
        self._described: set[int] = set()

    def encode(self, value: object) -> Any:
        self._described = set()
        return super().encode(value)

    def encode_object(self, value: object, depth: int) -> list[Any]:
        if (handle := id(value)) in self._described:
            return [handle]
        self._described.add(handle)
        self._by_handle[handle] = value
        details: object
        if isinstance(value, type):
            kind, name, details = "class", value.__name__, value.__bases__
        elif isinstance(value, FunctionType):
            takes = value.__code__.co_varnames[: value.__code__.co_argcount]
            kind, name, details = "function", value.__name__, (value.__doc__, takes)
        elif callable(value):
            kind, name, details = "function", str(getattr(value, "__name__", "")), (None, ())
        else:
            kind, name, details = "instance", type(value).__name__, type(value)
        own = kind != "function" and getattr(value, "__module__", None) == OWN_MODULE
        attributes = public(getattr(value, "__dict__", {})) if own else {}
        # What it is must get through whole, however deep it lies and however little room is left.
        left, self._left = self._left, ROOM_FOR_DETAILS
        details, self._left = self.encode_part(details, 0), left - 2
        return [handle, kind, name, details, self.encode_part(attributes, depth)]

    def decode_object(self, *parts: Any) -> Any:
        return self._by_handle[parts[0]]


def public(names: Any) -> dict[str, Any]:
    return {it: value for it, value in names.items() if isinstance(it, str) and it[:2] != "__"}
