"""Tells the host where the pupil's code is, since a sandbox that has been stopped cannot say."""

import sys
from collections import Counter
from collections.abc import Callable
from types import CodeType, FrameType
from typing import Any

from pondlight.classroom.simple.things import PUPIL_FILE

TOOL = 3
LONG_LOOP = 1000  # times round
monitoring: Any = getattr(sys, "monitoring", None)  # the sandbox's Python is newer than ours may be


class LineTracker:
    """A line reports once in a turn, and a long loop once more. After that they cost nothing."""

    def __init__(self, code: CodeType, report: Callable[[str], None]) -> None:
        self._report = report
        self._rounds: Counter[tuple[int, int]] = Counter()
        monitoring.use_tool_id(TOOL, "lines")
        monitoring.register_callback(TOOL, monitoring.events.LINE, self._reached)
        monitoring.register_callback(TOOL, monitoring.events.JUMP, self._jumped)
        _watch(code)

    def start_turn(self) -> None:
        self._rounds.clear()
        monitoring.restart_events()

    def _reached(self, *_: object) -> object:
        lines = []
        frame: FrameType | None = sys._getframe()
        while frame:
            if frame.f_code.co_filename == PUPIL_FILE:
                lines.append(frame.f_lineno)
            frame = frame.f_back
        self._report(" ".join(map(str, dict.fromkeys(lines))))
        return monitoring.DISABLE

    def _jumped(self, code: CodeType, start: int, end: int) -> object:
        if end > start:
            return monitoring.DISABLE
        self._rounds[id(code), start] += 1
        return self._reached() if self._rounds[id(code), start] >= LONG_LOOP else None


def _watch(code: CodeType) -> None:
    monitoring.set_local_events(TOOL, code, monitoring.events.LINE | monitoring.events.JUMP)
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            _watch(inner)
