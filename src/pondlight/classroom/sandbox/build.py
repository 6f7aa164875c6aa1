"""Builds the sandbox, once for each version of the code in it, and finds it again."""

import atexit
import hashlib
import os
import platform
import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path

from filelock import FileLock

from pondlight.core.errors import UserError
from pondlight.core.file_writing import atomic_path, check_writable
from pondlight.core.folders import BUNDLED, cache_folder
from pondlight.core.messages import N_, _

HERE = Path(__file__).parent
PACKAGE = HERE.parents[1]
INSIDE = (
    *(f"core/{it}.py" for it in ("errors", "messages", "mistakes", "text")),
    *("core/pseudo_language.py", "locale/*.mo"),
    *("core/syntax_errors.py", "core/line_repairs.py"),
    *("classroom/__init__.py", "classroom/simple/*.py"),
    *(f"classroom/sandbox/{it}" for it in ("guest/*.py", "mistake.py", "sync.py", "values.py")),
    "classroom/sandbox/pupil.wit",
)
# not translated
ENTRY = """
import wit_world
from pondlight.classroom.sandbox.guest import interpreter, restrictions

restrictions.import_all()
pupils = interpreter.Interpreter(wit_world.reached)

class WitWorld(wit_world.WitWorld):
    def answer(self, request):
        return pupils.answer(request)
"""
COMPONENTIZE = (
    "import sys; from componentize_py import script; sys.exit(script())"  # not translated
)
BUILDING = N_("Building the sandbox that pupils' code runs in. This takes half a minute, once.")

_finding = threading.Lock()
_found: list[Path] = []


def sandbox_file(on_building: Callable[[str], object] = lambda _: None) -> Path:
    """Return the compiled sandbox, and build it first if set-up has not."""
    with _finding:
        if not _found or not _found[0].exists():
            _found[:] = [built() or _build_somewhere(on_building)]
        return _found[0]


def built() -> Path | None:
    return next((path for folder in _folders() if _loads(path := folder / _name())), None)


def _folders() -> tuple[Path, ...]:
    """Prefer the install's own folder, so that all users share one build. The cache is second."""
    if BUNDLED.exists():  # a new file in a macOS app would break its seal
        return (cache_folder() / "sandbox",)
    return HERE / "__pycache__", cache_folder() / "sandbox"


def _sources() -> list[Path]:
    return sorted(path for pattern in INSIDE for path in PACKAGE.glob(pattern))


@cache
def _name() -> str:
    tools = f"{version('wasmtime')} {version('componentize-py')} {platform.machine()} {ENTRY}"
    digest = hashlib.sha256(b"".join([tools.encode(), *map(Path.read_bytes, _sources())]))
    return f"sandbox-{digest.hexdigest()[:16]}.cwasm"


def _loads(path: Path) -> bool:
    """Return whether a build loads. One that was compiled for another processor does not."""
    from wasmtime import WasmtimeError

    from pondlight.classroom.sandbox.instance import load_component

    with suppress(WasmtimeError, OSError):
        return path.exists() and bool(load_component(path))
    return False


def _build_somewhere(on_building: Callable[[str], object]) -> Path:
    on_building(_(BUILDING))
    for folder in _folders():
        try:
            folder.mkdir(parents=True, exist_ok=True)
            check_writable(folder / _name())
        except (OSError, UserError):
            continue
        return _build_in(folder)
    folder = Path(tempfile.mkdtemp(prefix="pondlight-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return _build_in(folder)


def _build_in(folder: Path) -> Path:
    path = folder / _name()
    with FileLock(folder / "sandbox.lock"):
        if _loads(path):  # another Pondlight built it while this one waited
            return path
        # Compiling takes 400 MB, which a process of its own gives back.
        command = [sys.executable, "-P", "-m", __name__, str(path)]
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True)
        if done.returncode:
            why = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
            raise UserError(
                _("The sandbox for pupils' code could not be built in {folder}: {why}").format(
                    folder=folder, why=why
                )
            )
        for old in set(folder.glob("sandbox-*.cwasm")) - {path}:
            with suppress(OSError):
                old.unlink()
    return path


def _compile(path: Path) -> None:
    from wasmtime.component import Component

    from pondlight.classroom.sandbox.instance import engine

    with tempfile.TemporaryDirectory() as scratch:
        for source in _sources():
            copy = Path(scratch, "pondlight", source.relative_to(PACKAGE))
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, copy)
        Path(scratch, "entry.py").write_text(ENTRY, encoding="utf-8")
        (empty := Path(scratch, "none/lib/site-packages")).mkdir(parents=True)
        # Left to itself, componentize-py would search all of our packages for code to link in.
        env = os.environ | {"VIRTUAL_ENV": str(empty.parents[1])}
        words = "-d", HERE / "pupil.wit", "-w", "pupil", "componentize", "entry", "-o", "pupil.wasm"
        command = [sys.executable, "-P", "-c", COMPONENTIZE, *map(str, words)]
        if code := subprocess.run(command, cwd=scratch, env=env).returncode:
            sys.exit(code)
        compiled = Component.from_file(engine(), Path(scratch, "pupil.wasm"))
    with atomic_path(path) as draft:
        draft.write_bytes(compiled.serialize())


if __name__ == "__main__":
    _compile(Path(sys.argv[1]))
