"""Writes a recording."""

import json
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from pondlight.core.inputs import Inputs
from pondlight.core.messages import _
from pondlight.inputs.recording.lines import FORMAT, MAX_BYTES, VERSION


def full_notice() -> str:
    words = _("The recording has reached its limit of {most} MB, and ends here.")
    return words.format(most=MAX_BYTES // 10**6)


class Recorder:
    def __init__(self, write_line: Callable[[str], None], **header: Any) -> None:
        self._sink, self._bytes = write_line, 0
        self._lasting = Inputs()
        self._write_line(json.dumps({"format": FORMAT, "version": VERSION, **header}))

    @property
    def full(self) -> bool:
        """Whether it must end now, or be too large to play."""
        return self._bytes > 0.99 * MAX_BYTES

    def _write_line(self, line: str) -> None:
        self._bytes += len(line) + 2
        self._sink(line)

    def write(self, time: float, inputs: Inputs) -> None:
        fields = asdict(inputs, dict_factory=_filled)
        if not inputs.wheel:
            del fields["wheel"]
        if inputs.aspect:
            fields["stage"] = fields.pop("aspect")
        line = {"t": round(time, 5), "people": [], **fields}
        self._write_line(json.dumps(line, default=sorted))
        self._lasting = inputs.lasting()

    def write_if_new(self, time: float, inputs: Inputs) -> None:
        if inputs != self._lasting:
            self.write(time, inputs)

    def end(self, time: float) -> None:
        self._write_line(json.dumps({"t": round(time, 5), "end": True}))


def _filled(fields: list[tuple[str, Any]]) -> dict[str, Any]:
    return {name: value for name, value in fields if value not in (None, (), {}, frozenset())}
