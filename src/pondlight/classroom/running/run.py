"""One version of a pupil's file, running in a child process that can be killed."""

import json
import math
import queue
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, Literal

from pondlight.classroom.lesson import Lesson
from pondlight.classroom.sandbox.build import sandbox_file
from pondlight.classroom.sandbox.mistake import SHUT_DOWN, TOO_LONG
from pondlight.core.errors import UserError
from pondlight.core.mistakes import Mistake

COMMAND = [sys.executable, "-P", "-m", "pondlight.classroom.running.worker"]
# The sandbox stops code that works too long. This is for code that waits, and for stuck goals.
LONGEST_SILENCE = 20.0

Answer = dict[str, Any]


class Run:
    def __init__(
        self,
        job: Literal["swim", "mark", "find fish"],
        source: str,
        lesson: Lesson,
        *,
        judging: bool = True,
        aspect: float = 16 / 9,
        seed: int = 1,
        places: Sequence[Sequence[float]] = (),
    ) -> None:
        """`places` are where the fish of the version before had come to."""
        self.source = source
        self.building = False  # it is waiting for the sandbox to be built
        self._answers: queue.SimpleQueue[Answer | Mistake] = queue.SimpleQueue()
        self._due = math.inf
        self._process = subprocess.Popen(
            COMMAND,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,  # Ctrl-C is for the window
        )
        goals = str(lesson.goals_file) if judging and lesson.goals_file else None
        order: dict[str, object] = {
            "job": job,
            "source": source,
            "goals": goals,
            "litter": lesson.garbage,
        }
        order |= {"aspect": aspect, "seed": seed, "places": places}
        threading.Thread(target=self._talk, args=(order,), daemon=True).start()

    def send(self, **order: object) -> None:
        assert self._process.stdin
        self._due = time.monotonic() + LONGEST_SILENCE
        with suppress(OSError, ValueError):  # if it has ended, `answer` will say why
            self._process.stdin.write(json.dumps(order).encode() + b"\n")
            self._process.stdin.flush()

    def answer(self, seconds: float = 0.0) -> Answer | Mistake | None:
        """Return the next answer, or None if it has not come in time."""
        try:
            return self._answers.get(timeout=seconds)
        except queue.Empty:
            return Mistake(TOO_LONG) if time.monotonic() > self._due else None

    def close(self) -> None:
        assert self._process.stdin
        self._process.kill()
        self._process.wait()
        with suppress(OSError):
            self._process.stdin.close()

    def _talk(self, order: dict[str, object]) -> None:
        assert self._process.stdout
        with self._process.stdout as lines:
            try:
                sandbox = sandbox_file(lambda _: setattr(self, "building", True))
            except UserError as error:
                self._answers.put(Mistake(f"tell your teacher: {error}"))
                return
            self.building = False
            self.send(**order, sandbox=str(sandbox))
            for line in lines:
                if not line.endswith(b"\n"):  # it was killed as it wrote
                    break
                answer = json.loads(line)
                more_to_come = answer.get("done") is False
                self._due = time.monotonic() + LONGEST_SILENCE if more_to_come else math.inf
                self._answers.put(Mistake(*answer["mistake"]) if "mistake" in answer else answer)
        self._answers.put(Mistake(SHUT_DOWN))
