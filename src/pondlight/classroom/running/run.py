"""One version of a pupil's file, running in a child process."""

import json
import queue
import subprocess
import sys
import threading
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from pondlight.classroom.lesson import Lesson
from pondlight.classroom.running.mistake import Mistake, last_words

COMMAND = [sys.executable, "-P", "-m", "pondlight.classroom.running.child"]

Answer = dict[str, Any]


class Run:
    def __init__(
        self,
        source: str,
        lesson: Lesson,
        folder: Path,
        *,
        aspect: float = 16 / 9,
        seed: int = 1,
        marking: bool = False,
        met: Iterable[str] = (),
        places: Sequence[Sequence[float]] = (),
    ) -> None:
        """`met` and `places` are what the version before had come to."""
        self.source = source
        self._answers: queue.SimpleQueue[Answer | Mistake] = queue.SimpleQueue()
        self._process = subprocess.Popen(
            COMMAND,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=folder if folder.is_dir() else None,
            start_new_session=True,  # Ctrl-C is for the window
        )
        threading.Thread(target=self._listen, daemon=True).start()
        self.send(
            source=source,
            goals=lesson.goals_file and str(lesson.goals_file),
            litter=lesson.garbage,
            aspect=aspect,
            seed=seed,
            marking=marking,
            met=list(met),
            places=places,
        )

    def send(self, **order: object) -> None:
        assert self._process.stdin
        with suppress(OSError):  # if it has ended, `answer` will say why
            self._process.stdin.write(json.dumps(order).encode() + b"\n")
            self._process.stdin.flush()

    def answer(self, seconds: float = 0.0) -> Answer | Mistake | None:
        """Return the next answer, or None if it has not come in time."""
        try:
            return self._answers.get(timeout=seconds)
        except queue.Empty:
            return None

    def close(self) -> None:
        assert self._process.stdin
        self._process.kill()
        self._process.wait()
        with suppress(OSError):
            self._process.stdin.close()

    def _listen(self) -> None:
        assert self._process.stdout
        dump = ""
        with self._process.stdout as lines:
            for line in lines:
                try:
                    answer = json.loads(line)
                except ValueError:
                    dump += line.decode(errors="replace")
                    continue
                self._answers.put(Mistake(*answer["mistake"]) if "mistake" in answer else answer)
        self._answers.put(last_words(self.source, dump))
