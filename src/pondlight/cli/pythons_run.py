"""Takes over `python sketch.py` as the file imports Pondlight, so that it need run only once."""

import math
import sys
import traceback
from argparse import ArgumentError, ArgumentParser
from contextlib import suppress
from pathlib import Path

from pondlight.app.persistence.language import use_language
from pondlight.app.run_config import new_seed
from pondlight.cli.seeds import choose_seed, recordings_among
from pondlight.core.errors import UserError
from pondlight.core.messages import _
from pondlight.sketch.helper_files import file_of, helper_trees
from pondlight.sketch.options import pythons_seed
from pondlight.sketch.program import seed_chance
from pondlight.sketch.runs import begin_run
from pondlight.sketch.syntax_trees import may_use
from pondlight.sketch.users_file import UsersFile


def follow(path: Path) -> None:
    use_language()
    try:
        UsersFile(path)
    except UserError as error:
        sys.exit(str(error))
    seed = _seed_to_repeat(path)
    for module in ("atexit",) if seed is None else ("atexit", "random"):
        if _is_used_already(module, path):
            words = _("{file} must import pondlight before it, or a helper, uses {module}.")
            sys.exit(words.format(file=path.name, module=module))
    begin_run(path)
    if seed is not None:
        seed_chance(seed)
        pythons_seed.set(seed)


def _seed_to_repeat(path: Path) -> int | None:
    parser = ArgumentParser(add_help=False, allow_abbrev=False, exit_on_error=False)
    parser.add_argument("--seed", type=int)
    parser.add_argument("--record")
    parser.add_argument("--input", action="append", default=[])
    with suppress(ArgumentError, UserError):  # `play` refuses it, in its own words
        asked = parser.parse_known_args()[0]
        recordings = list(recordings_among(asked.input).values())
        if asked.seed is not None or asked.record or recordings:
            return choose_seed(asked.seed, recordings, path.stem, new_seed())
    return None


def _is_used_already(module: str, path: Path) -> bool:
    """Look at the lines that have run, in the sketch and in each helper that it has imported."""
    reached = {file_of(frame): line for frame, line in traceback.walk_stack(sys._getframe())}
    return any(
        may_use(module, [it for it in tree.body if it.lineno < reached.get(file, math.inf)])
        for file, tree in helper_trees(path).items()
        if tree and (file in reached or file.stem in sys.modules)
    )
