"""The Python files beside a sketch that it imports. Each start of a sketch reads them afresh."""

import ast
import importlib
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from types import FrameType

_files: set[Path] = set()  # every sketch that has run
_folders: set[str] = set()  # and their folders


def add_users_file(path: Path) -> None:
    _files.add(path)
    _folders.add(str(path.parent))


def helper_trees(path: Path) -> dict[Path, ast.Module | None]:
    """Return the file and all its helpers, each parsed, or with None if it cannot be."""
    trees: dict[Path, ast.Module | None] = {}
    waiting = [path]
    while waiting:
        trees[file := waiting.pop()] = None
        with suppress(OSError, SyntaxError, ValueError):
            trees[file] = tree = ast.parse(file.read_bytes())
            helpers = (path.parent / f"{it.replace('.', '/')}.py" for it in _imported(tree))
            waiting += [it for it in helpers if it.is_file() and it not in trees]
    return trees


@contextmanager
def importing_beside(path: Path) -> Iterator[None]:
    """Let a file import its own helpers, and not an earlier version's or another sketch's."""
    forget_helpers()
    others = _folders - {str(path.parent)}
    sys.path[:] = [it for it in sys.path if it not in others]
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))  # last, so that a file beside it hides nothing
    importlib.invalidate_caches()
    # A compiled copy is told from its source by whole seconds, which a quick edit can beat.
    before, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    try:
        yield
    finally:
        sys.dont_write_bytecode = before


def forget_helpers() -> None:
    for name, module in list(sys.modules.items()):
        if _is_helper(name, getattr(module, "__dict__", {}).get("__file__")):
            del sys.modules[name]


def file_of(frame: FrameType) -> Path:
    """Python leaves the dots in the name of a file that it was given as ../sketch.py."""
    return Path(os.path.normpath(frame.f_code.co_filename))


def is_users(frame: FrameType) -> bool:
    """Whether this is the code of a sketch or of one of its helpers."""
    file = file_of(frame)
    return file in _files or _is_helper(frame.f_globals.get("__name__", ""), str(file))


def _is_helper(name: str, file: object) -> bool:
    top = name.partition(".")[0]
    if not isinstance(file, str) or top in ("pondlight", "__main__"):
        return False
    folders = filter(file.startswith, _folders)
    homes = (os.path.join(folder, top) for folder in folders)  # noqa: PTH118 (thousands of calls)
    return any(file == f"{home}.py" or file.startswith(home + os.sep) for home in homes)


def _imported(tree: ast.Module) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (it.name for it in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield from (node.module, *(f"{node.module}.{it.name}" for it in node.names))
