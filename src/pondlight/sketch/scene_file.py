"""Reads a user's Python file, which is a sketch or makes a `Scene` of its own."""

import ast
import os
import runpy
from dataclasses import replace
from functools import partial
from pathlib import Path
from types import CodeType

from pondlight.core.actions import ARROWS, WASD, Axis, Button, Pointer
from pondlight.core.files import read_text
from pondlight.core.messages import N_, _
from pondlight.core.mistakes import Mistake, meant, mistake_in
from pondlight.core.quick_exit import exit_fully
from pondlight.core.scene import Scene, load
from pondlight.core.world import World
from pondlight.sketch.dry_run import dry_run
from pondlight.sketch.helper_files import helper_trees, importing_beside
from pondlight.sketch.mistakes import CodeError, check_actions, check_hooks, explaining
from pondlight.sketch.program import Program
from pondlight.sketch.world import MOVE, POINTER, PRESS, SketchBot, SketchWorld

# What a camera must look for, by what the sketch reads from its world.
TRACKED = {"pointers": "hands", "hands": "hands", "fists": "hands", "mouths": "faces"}
TRACKED |= {"bodies": "bodies", "outlines": "silhouettes"}


def read_scene(path: Path) -> Scene:
    """A mistake raises CodeError."""
    exit_fully()
    source, path = read_text(path), Path(os.path.abspath(path))  # noqa: PTH100 (links stay links)
    with explaining(path, source):
        tree = ast.parse(source, str(path))
        code = compile(tree, str(path), "exec")
    make = _sketch if _calls_run(tree) else _own_scene
    uses_flock = "Flock" in source  # not translated
    warm_up = "pondlight.flock.warm_up:in_every_way" if uses_flock else None
    return replace(make(path, source, tree, code), file=path, warm_up=warm_up)


def is_sketch(scene: Scene) -> bool:
    """A sketch's file runs anew for each world. Any other has run once, when it was read."""
    return isinstance(scene.world, partial) and scene.world.func is SketchWorld


def _calls_run(tree: ast.Module) -> bool:
    """`run` must be Pondlight's, and not one that the file defines or takes from elsewhere."""
    imports = (it for it in ast.walk(tree) if isinstance(it, ast.ImportFrom))
    ours = [name for it in imports if it.module == "pondlight" for name in it.names]
    names = {it.asname or "run" for it in ours if it.name in ("run", "*")}
    modules = (name for it in ast.walk(tree) if isinstance(it, ast.Import) for name in it.names)
    names |= {f"{it.asname or it.name}.run" for it in modules if it.name == "pondlight"}
    return any(isinstance(it, ast.Call) and ast.unparse(it.func) in names for it in ast.walk(tree))


def _sketch(path: Path, source: str, tree: ast.Module, code: CodeType) -> Scene:
    check_hooks(tree, path, source)
    with dry_run():  # it runs again for each world, and prints and writes then
        options = Program(path, source, code, 1).options
    players, name = options.players, path.stem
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
    title = options.title or name.replace("_", " ").title()
    return Scene(
        name=name,
        title=title,
        summary=(ast.get_docstring(tree) or "").partition("\n")[0],
        world=partial(SketchWorld, partial(Program, path, source, code), title, actions),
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


def _own_scene(path: Path, source: str, tree: ast.Module, code: CodeType) -> Scene:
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
