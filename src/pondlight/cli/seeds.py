"""Chooses a run's seed. A sketch needs it before its first line runs."""

import ast
import math
import sys
import traceback
from argparse import ArgumentError, ArgumentParser
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from pondlight.app.persistence.language import use_language
from pondlight.app.run_config import new_seed
from pondlight.cli.options import RECORDING_ENDINGS
from pondlight.core.errors import UserError
from pondlight.core.files import typed_path
from pondlight.core.messages import _
from pondlight.inputs.recording.reader import Recording
from pondlight.sketch.helper_files import file_of, helper_trees
from pondlight.sketch.options import pythons_seed
from pondlight.sketch.program import seed_chance
from pondlight.sketch.syntax_trees import may_take_chance


def recordings_among(inputs: Iterable[str]) -> dict[str, Recording]:
    names = (name for name in inputs if name.lower().endswith(RECORDING_ENDINGS))
    return {name: Recording(typed_path(name)) for name in names}


def choose_seed(asked: int | None, recordings: Sequence[Recording], scene: str, usual: int) -> int:
    """The command line wins, and then the last recording of this scene."""
    if asked is not None and asked < 0:
        raise UserError(
            _("--seed must be a whole number from 0 up, not {seed}.").format(seed=asked)
        )
    recorded = [it.header.seed for it in reversed(recordings) if it.header.scene in (None, scene)]
    return next(it for it in (asked, *recorded, usual) if it is not None)


def seed_pythons_run(path: Path) -> None:
    """Seed `python sketch.py` as it imports Pondlight, if its chance must repeat."""
    parser = ArgumentParser(add_help=False, allow_abbrev=False, exit_on_error=False)
    parser.add_argument("--seed", type=int)
    parser.add_argument("--record")
    parser.add_argument("--input", action="append", default=[])
    try:
        asked = parser.parse_known_args()[0]
        recordings = list(recordings_among(asked.input).values())
        seed = choose_seed(asked.seed, recordings, path.stem, new_seed())
    except (ArgumentError, UserError):  # `play` refuses it, in its own words
        return
    if asked.seed is None and not (asked.record or recordings):
        return
    if any(map(may_take_chance, _lines_run(path))):
        use_language()
        words = _("To repeat its chance, {file} must import pondlight before its other lines.")
        sys.exit(words.format(file=path.name))
    seed_chance(seed)
    pythons_seed.set(seed)


def _lines_run(path: Path) -> Iterator[list[ast.stmt]]:
    """Yield, for the sketch and for each helper that it has imported, the lines run so far."""
    stack = traceback.walk_stack(sys._getframe())
    reached = {file_of(frame): line for frame, line in stack}
    for file, tree in helper_trees(path).items():
        if tree and (file in reached or file.stem in sys.modules):
            yield [it for it in tree.body if it.lineno < reached.get(file, math.inf)]
