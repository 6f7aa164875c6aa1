"""What a lesson's goals are given in place of a pupil's own classes, functions and objects."""

import inspect
from collections.abc import Callable
from typing import Any

from pondlight.classroom.sandbox.values import Values
from pondlight.classroom.simple.fish import WORDS, Fish

Call = Callable[[object, tuple[object, ...], dict[str, object]], Any]


class StandIns(Values):
    """Each has its original's name and attributes. Calling one calls into the sandbox."""

    def __init__(self, call: Call) -> None:
        class PupilsClass(type):
            def __call__(cls, *given: object, **named: object) -> Any:
                return call(cls, given, named)

        self._call, self._metaclass = call, PupilsClass
        self._by_handle: dict[int, Any] = {}
        self._handles: dict[int, int] = {}

    def encode_object(self, value: object, depth: int) -> list[Any]:
        if id(value) not in self._handles:
            raise TypeError(f"a {type(value).__name__} cannot be passed to a pupil's code")
        return [self._handles[id(value)]]

    def decode_object(self, *parts: Any) -> Any:
        handle, *description = parts
        if not description:  # it was described earlier in this message
            return self._by_handle.get(handle)
        kind, name, details, attributes = description
        if handle not in self._by_handle:
            make = {"class": self._class, "function": self._function, "instance": self._instance}
            stand_in = self._by_handle[handle] = make[kind](name, self.decode(details))
            self._handles[id(stand_in)] = handle
        copy_attributes(self.decode(attributes) or {}, self._by_handle[handle])
        return self._by_handle[handle]

    def _class(self, name: str, bases: tuple[object, ...]) -> type:
        known = (it for it in bases if it is Fish or id(it) in self._handles)
        return self._metaclass(name, tuple(it for it in known if isinstance(it, type)), {})

    def _function(self, name: str, details: tuple[str | None, list[str]]) -> Callable[..., Any]:
        def function(*given: object, **named: object) -> Any:
            return self._call(function, given, named)

        function.__name__ = function.__qualname__ = name
        function.__doc__, takes = details
        usual = inspect.Parameter.POSITIONAL_OR_KEYWORD
        vars(function)["__signature__"] = inspect.Signature(
            [inspect.Parameter(it, usual) for it in takes]
        )
        return function

    def _instance(self, name: str, kind: object) -> object:
        ours = isinstance(kind, type) and id(kind) in self._handles and not issubclass(kind, Fish)
        return object.__new__(kind if ours and isinstance(kind, type) else type(name, (), {}))


def copy_attributes(attributes: dict[str, Any], onto: object) -> None:
    """Nothing is copied that could change what a real fish says of itself."""
    is_fish = isinstance(onto, Fish) or (isinstance(onto, type) and issubclass(onto, Fish))
    for name, value in attributes.items():
        if not name.startswith("_") and (not is_fish or name == "act" or name not in WORDS):
            if isinstance(onto, type):
                setattr(onto, name, value)
            else:
                vars(onto)[name] = value
