"""What a show controller's OSC messages ask for."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from pondlight.exhibit.act import Act
from pondlight.exhibit.messages import GoTo
from pondlight.inputs.osc.packets import Message, clamp, numbers
from pondlight.inputs.osc.source import OscInput


def waiting_cues(listeners: Sequence[OscInput]) -> Iterator[Message]:
    for listener in listeners:
        while listener.cues:
            yield listener.cues.popleft()


def as_order(cue: Message, acts: Sequence[Act], here: int) -> GoTo:
    """One that cannot be used asks for nothing, as with any other OSC."""
    with suppress(ValueError):
        match cue.address, cue.values:
            case "scene", [str(name)]:
                onward = [(here + step) % len(acts) for step in range(len(acts))]
                names = [acts[act].scene.name for act in onward]
                return GoTo({"act": onward[names.index(name.strip().lower())]})
            case "scene", [int() | float() as number] if 1 <= number <= len(acts):
                return GoTo({"act": int(number) - 1})
            case "next", [] | [1]:  # a button also sends 0, when it is let go
                return GoTo({"act": here + 1})
            case "blackout", values:
                return GoTo({"blackout": bool(numbers(values, 1)[0])})
            case "volume", values:
                return GoTo({"volume": round(clamp(numbers(values, 1)[0], 0, 100))})
    return GoTo({})
