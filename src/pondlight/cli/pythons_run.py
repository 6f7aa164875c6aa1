"""Takes over `python sketch.py` as the file imports Pondlight, so that it need run only once."""

import atexit
import math
import sys
import traceback
from argparse import ArgumentError, ArgumentParser
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from pondlight.app.persistence.language import use_language
from pondlight.app.run_config import new_seed
from pondlight.cli import main
from pondlight.cli.seeds import choose_seed, recordings_among
from pondlight.core.errors import UserError
from pondlight.core.messages import _
from pondlight.core.quick_exit import exit_fully
from pondlight.sketch.helper_files import file_of, helper_trees
from pondlight.sketch.options import pythons_seed
from pondlight.sketch.program import seed_chance
from pondlight.sketch.runs import begin_run
from pondlight.sketch.syntax_trees import may_use
from pondlight.sketch.users_file import UsersFile


def follow(path: Path) -> None:
    use_language()
    try:
        file = UsersFile(path)
    except UserError as error:
        _refuse(str(error))
    seed = _seed_to_repeat(path)
    for module in ("atexit",) if seed is None else ("atexit", "random"):
        if _is_used_already(module, path):
            words = _("{file} must import pondlight before it, or a helper, uses {module}.")
            _refuse(words.format(file=path.name, module=module))
    if sys.argv[1:] and "argv" not in file.source:  # or it may take some of them for itself
        _check_options(path)
    begin_run(path)
    if seed is not None:
        seed_chance(seed)
        pythons_seed.set(seed)


def _refuse(why: str) -> NoReturn:
    atexit._clear()  # or the file's exit calls would save data that it has not loaded yet
    sys.exit(why)


def _check_options(path: Path) -> None:
    """End here on --help or a mistake, before the sketch's own lines run."""
    from pondlight.cli.early_checks import Checked, only_checking

    token = only_checking.set(True)
    with suppress(Checked):
        main(["play", str(path), *sys.argv[1:]])
    only_checking.reset(token)
    exit_fully()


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
