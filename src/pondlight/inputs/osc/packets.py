"""Taking datagrams apart.

python-osc reads the values. Its own packet class is not used: it reorders messages by time tag,
fills in a float that was cut off, and never finishes a bundle that states a negative size.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from pythonosc.parsing import osc_types

Value = bool | int | float | str
Values = Sequence[Value]

BUNDLE, BUNDLE_HEAD = b"#bundle\0", 16
DEEPEST = 16  # bundles within bundles
LARGEST = 1e6  # no sensor's pixels or millimetres reach this

READERS: dict[str, Callable[[bytes, int], tuple[Value, int]]] = {
    "i": osc_types.get_int,
    "h": osc_types.get_int64,
    "f": osc_types.get_float,
    "d": osc_types.get_double,
    "s": osc_types.get_string,
    "S": osc_types.get_string,
    "T": lambda _, at: (True, at),
    "F": lambda _, at: (False, at),
}


class Message(NamedTuple):
    address: str
    values: Values


def unpack(packet: bytes, depth: int = 0) -> Iterator[Message | None]:
    """Yield the messages in the order sent, whatever their time tags, and None for each bad one."""
    if not packet.startswith(BUNDLE):
        yield _message(packet)
        return
    at = BUNDLE_HEAD
    while depth < DEEPEST and at + 4 <= len(packet):
        end = at + 4 + int.from_bytes(packet[at : at + 4])
        if end > len(packet):
            break
        yield from unpack(packet[at + 4 : end], depth + 1)
        at = end
    if at != len(packet):
        yield None


def _message(packet: bytes) -> Message | None:
    values = []
    try:
        address, at = osc_types.get_string(packet, 0)
        tags, at = osc_types.get_string(packet, at) if at < len(packet) else (",", at)
        for tag in tags[1:]:
            value, at = READERS[tag](packet, at)
            values.append(value)
    except (osc_types.ParseError, KeyError, ValueError):
        return None
    whole = address.startswith("/") and tags.startswith(",") and at <= len(packet)
    finite = all(math.isfinite(value) for value in values if isinstance(value, float))
    return Message(address, values) if whole and finite else None


def numbers(values: Values, count: int) -> list[float]:
    """Return the first `count` values as floats, whichever kind of number was sent."""
    found = [float(value) for value in values[:count] if not isinstance(value, str)]
    if len(found) < count or any(abs(number) > LARGEST for number in found):
        raise ValueError(f"{count} numbers were expected")
    return found


def whole_number(value: Value) -> int:
    if isinstance(value, str) or value != int(value):
        raise ValueError("a whole number was expected")
    return int(value)


def clamp(value: float, low: float = 0.0, high: float = 1.0) -> float:
    return min(max(value, low), high)
