"""Reads a user's Python file, which is a sketch or makes a `Scene` of its own."""

import ast
import os
import runpy
from dataclasses import replace
from functools import partial
from pathlib import Path

from pondlight.core.actions import ARROWS, WASD, Axis, Button, Pointer
from pondlight.core.files import read_text
from pondlight.core.messages import N_, _
from pondlight.core.mistakes import Mistake, meant, mistake_in
from pondlight.core.quick_exit import exit_fully
from pondlight.core.scene import Scene, load
from pondlight.core.world import World
from pondlight.sketch.helper_files import helper_trees, importing_beside
from pondlight.sketch.mistakes import CodeError, check_actions, check_hooks, explaining
from pondlight.sketch.options import pythons_run
from pondlight.sketch.program import Program, Starts
from pondlight.sketch.runs import begin_run
from pondlight.sketch.world import MOVE, POINTER, PRESS, SketchBot, SketchWorld

# What a camera must look for, by what the sketch reads from its world.
TRACKED = {"pointers": "hands", "hands": "hands", "fists": "hands", "mouths": "faces"}
TRACKED |= {"bodies": "bodies", "outlines": "silhouettes"}


def read_scene(path: Path, seed: int | None = 1) -> Scene:
    """Run the file, for a first world with this seed, or with any. A mistake raises CodeError."""
    exit_fully()
    path, source, tree = _checked(path)
    scene = (
        _sketch(path, source, tree, seed) if _calls_run(tree) else _own_scene(path, source, tree)
    )
    uses_flock = "Flock" in source  # not translated
    warm_up = "pondlight.flock.warm_up:in_every_way" if uses_flock else None
    return replace(scene, file=path, warm_up=warm_up)


def is_sketch(path: Path) -> bool:
    """Whether the file calls `run`. It is not run, but a mistake in its form raises CodeError."""
    return _calls_run(_checked(path)[2])


def sketch_title(path: Path) -> str:
    return path.stem.replace("_", " ").title()


def _checked(path: Path) -> tuple[Path, str, ast.Module]:
    source, path = read_text(path), Path(os.path.abspath(path))  # noqa: PTH100 (links stay links)
    with explaining(path, source):
        tree = ast.parse(source, str(path))
        compile(tree, str(path), "exec")
    if _calls_run(tree):
        check_hooks(tree, path, source)
    return path, source, tree


def _calls_run(tree: ast.Module) -> bool:
    """`run` must be Pondlight's, and not one that the file defines or takes from elsewhere."""
    imports = (it for it in ast.walk(tree) if isinstance(it, ast.ImportFrom))
    ours = [name for it in imports if it.module == "pondlight" for name in it.names]
    names = {it.asname or "run" for it in ours if it.name in ("run", "*")}
    modules = (name for it in ast.walk(tree) if isinstance(it, ast.Import) for name in it.names)
    names |= {f"{it.asname or it.name}.run" for it in modules if it.name == "pondlight"}
    return any(isinstance(it, ast.Call) and ast.unparse(it.func) in names for it in ast.walk(tree))


def _sketch(path: Path, source: str, tree: ast.Module, seed: int | None) -> Scene:
    begun = pythons_run.get()
    pythons_run.set(None)
    program = Program(path, source, None if begun else seed, begun)
    options, players = program.options, program.options.players
    nodes = (node for it in helper_trees(path).values() if it for node in ast.walk(it))
    read = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    tracks = {TRACKED[it] for it in read & TRACKED.keys()} | ({"bodies"} if players else set())
    tracks = tracks if options.track is None else set(options.track)
    keys = (ARROWS, WASD) if players < 2 else (WASD,)
    usual = (
        Pointer(POINTER, N_("Move") if players or read & {"mouse", "pointers"} else ""),
        Axis(MOVE, N_("Move") if players or "stick" in read else "", keys, ARROWS),
        Button(PRESS, "", ("space",), "left", "a", second_keys=("return",)),
    )
    actions = tuple({it.name: it for it in (*usual, *options.actions)}.values())
    title = options.title or sketch_title(path)
    return Scene(
        name=path.stem,
        title=title,
        summary=(ast.get_docstring(tree) or "").partition("\n")[0],
        world=partial(SketchWorld, Starts(program), title, actions),
        view="pondlight.sketch.view:SketchView",
        overlay="pondlight.sketch.view:SketchOverlay" if players else None,
        sound="pondlight.sketch.view:SketchSound",
        bot=SketchBot,
        settings=options.settings,
        seats=players,
        actions=actions,
        tracks=tuple(sorted(tracks)),
        phrases=options.listen,
        lanes=players if "bodies" in tracks else 0,
        camera_scene=bool(tracks),
    )


def _own_scene(path: Path, source: str, tree: ast.Module) -> Scene:
    begin_run(path)
    with importing_beside(path), explaining(path, source):
        names = runpy.run_path(str(path))
    scenes = [value for value in names.values() if isinstance(value, Scene)]
    if not scenes:
        words = _("it makes no scene. End a sketch with run(), from pondlight, or make a Scene.")
        raise CodeError(path, Mistake(words))
    check_actions(tree, (action.name for action in scenes[-1].actions), path, source)
    world = load(scenes[-1].world)
    if isinstance(world, type) and getattr(world, "step", None) is World.step:
        for node in ast.walk(tree):
            if isinstance(node, ast.FunctionDef) and meant(node.name, ("step", "update"), 0.7):
                words = _('Pondlight never calls "{name}". Did you mean "{guess}"?')
                words = words.format(name=node.name, guess="step")
                raise CodeError(path, mistake_in(source, words, node.lineno))
    return scenes[-1]
