"""Reads a user's Python file, which is a sketch or makes a `Scene` of its own."""

import ast
import runpy
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import cast

from pondlight.core.actions import ARROWS, WASD, Axis, Button, Pointer
from pondlight.core.messages import N_, _
from pondlight.core.mistakes import Mistake, meant, mistake_in
from pondlight.core.quick_exit import exit_fully
from pondlight.core.scene import Scene, load
from pondlight.core.settings import Settings
from pondlight.core.world import World
from pondlight.sketch.declarations import evaluate, evaluate_if_harmless
from pondlight.sketch.helper_files import helper_trees, importing_beside
from pondlight.sketch.mistakes import CodeError, check_actions, explaining
from pondlight.sketch.options import pythons_run
from pondlight.sketch.program import Program, Starts
from pondlight.sketch.runs import begin_run, never_played
from pondlight.sketch.syntax_trees import calls_to
from pondlight.sketch.users_file import UsersFile
from pondlight.sketch.world import MOVE, POINTER, PRESS, SketchBot, SketchWorld

# What a camera must look for, by what the sketch reads from its world.
TRACKED = {"pointers": "hands", "hands": "hands", "fists": "hands", "mouths": "faces"}
TRACKED |= {"bodies": "bodies", "outlines": "silhouettes"}
PLAYING_PARTS = "world", "view", "overlay", "sound", "bot"  # of a Scene


def read_scene(path: Path, seed: int | None = 1) -> Scene:
    """Run the file, for a first world with this seed, or with any. A mistake raises CodeError."""
    exit_fully()
    file = UsersFile(path)
    scene = _sketch(file, seed) if file.is_sketch else _own_scene(file)
    return _with_file(scene, file)


def read_declared(path: Path) -> Scene:
    """Return a scene that has the file's settings and cannot be played. It leaves no trace."""
    file = UsersFile(path)
    with never_played(file.path):
        begin_run(file.path)
        with suppress(Exception):  # a whole run finds what is missing, or words the mistake
            return _with_file(_declared(file), file)
    with never_played(file.path):
        return read_scene(path)


def plain_settings(sketch: UsersFile) -> type[Settings] | None:
    """Return a sketch's settings, if they can be found with no effect on anything."""
    with suppress(Exception):  # a whole run words the mistake
        (call,) = calls_to("run", sketch.tree)
        found = evaluate_if_harmless(_settings_option(call), call, sketch.tree, sketch.path)
        if found is not None and issubclass(settings := found.get("settings", Settings), Settings):
            return cast("type[Settings]", settings)
    return None


def _settings_option(run: ast.Call) -> ast.Dict:
    named = [it for it in run.keywords if it.arg in ("settings", None)]
    keys = [ast.Constant(it.arg) if it.arg else None for it in named]
    return ast.Dict([*keys], [it.value for it in named])


def _with_file(scene: Scene, file: UsersFile) -> Scene:
    uses_flock = "Flock" in file.source  # not translated
    warm_up = "pondlight.flock.warm_up:in_every_way" if uses_flock else None
    return replace(scene, file=file.path, warm_up=warm_up)


def _declared(file: UsersFile) -> Scene:
    (call,) = calls_to("run" if file.is_sketch else Scene.__name__, file.tree)
    if file.is_sketch:
        options = evaluate(_settings_option(call), call, file.tree, file.path)
        settings = options.get("settings", Settings)
        return Scene(file.path.stem, "", "", title=file.title, settings=settings)
    given = dict(zip(("name", "world", "view"), call.args, strict=False))
    parts = [*(ast.keyword(*it) for it in given.items()), *call.keywords]
    for number, part in enumerate(parts):
        if part.arg in PLAYING_PARTS and not isinstance(part.value, ast.Constant):
            parts[number] = ast.keyword(part.arg, ast.Constant(part.arg))
    scene: Scene = evaluate(ast.Call(call.func, call.args[3:], parts), call, file.tree, file.path)
    return scene


def _sketch(file: UsersFile, seed: int | None) -> Scene:
    path, begun = file.path, pythons_run.get()
    pythons_run.set(None)
    program = Program(file, None if begun else seed, begun)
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
    title = options.title or file.title
    return Scene(
        name=path.stem,
        title=title,
        summary=(ast.get_docstring(file.tree) or "").partition("\n")[0],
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


def _own_scene(file: UsersFile) -> Scene:
    path, source, tree = file.path, file.source, file.tree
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
