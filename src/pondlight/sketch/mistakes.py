"""Finds the line of a user's file that went wrong, and says what they probably meant."""

import ast
import builtins
import inspect
import re
import traceback
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from types import FrameType, ModuleType

import numpy as np

from pondlight.core.errors import UserError
from pondlight.core.messages import _
from pondlight.core.mistakes import Mistake, meant, mistake_in, offer, with_cure
from pondlight.core.syntax_errors import syntax_mistake
from pondlight.sketch.helper_files import file_of

LONGEST = 400
HOOKS = {"start": ("world",), "update": ("world",), "draw": ("screen", "world")}
HOOKS["bot"] = ("world", "player")
OTHER_TOOLKITS = {"setup": "start", "init": "start", "step": "update", "render": "draw"}
HANDLERS = r"(?i)on_(mouse|key)_\w+|(mouse|key)_?(pressed|released|clicked|moved|dragged|typed)"
# What other toolkits call things, and what does the job here.
ELSEWHERE = {"background": "screen.clear", "fill": "screen.clear", "text": "screen.text"}
ELSEWHERE |= dict.fromkeys(("circle", "ellipse"), "screen.circles") | {"line": "screen.lines"}
ELSEWHERE |= dict.fromkeys(("rect", "square"), "screen.rectangles")
ELSEWHERE |= dict.fromkeys(("image", "blit"), "screen.pictures")
ELSEWHERE |= dict.fromkeys(("mouseX", "mouseY", "mouse_x", "mouse_y"), "world.mouse")
ELSEWHERE |= {"keyboard": "world.held", "width": "world.width", "height": "world.height"}
ELSEWHERE["reduced_motion"] = "screen.reduced_motion"


class CodeError(UserError):
    """A mistake in a user's own file."""

    def __init__(self, path: Path, mistake: Mistake) -> None:
        super().__init__(mistake.told(path.name) + f"\n    {mistake.code}" * bool(mistake.code))
        self.path, self.mistake = path, mistake


@contextmanager
def explaining(path: Path, source: str) -> Iterator[None]:
    try:
        yield
    except CodeError:
        raise
    except Exception as error:
        raise CodeError(path, explain(error, path, source)) from error


def raised_in(error: BaseException, path: Path) -> list[tuple[FrameType, int]]:
    stack = traceback.walk_tb(error.__traceback__)
    return [(frame, line) for frame, line in stack if file_of(frame) == path]


def explain(error: Exception, path: Path, source: str) -> Mistake:
    if isinstance(error, SyntaxError) and error.filename == str(path):
        return syntax_mistake(error, source)
    frame, line = next(reversed(raised_in(error, path)), (None, None))
    words = _words(error, frame)[:LONGEST]
    files = ((file_of(it), n) for it, n in traceback.walk_tb(error.__traceback__))
    beside = [(file, n) for file, n in files if file.parent == path.parent]
    if beside and beside[-1][0] != path:
        where = _("(That is in {file}, at line {line}.)")
        words += " " + where.format(file=beside[-1][0].name, line=beside[-1][1])
    return mistake_in(source, words, line)


def _words(error: Exception, frame: FrameType | None) -> str:
    said = str(error)
    if type(error) is TypeError:  # newer Pythons add a guess of their own
        said = said.partition(". Did you mean")[0]  # not translated
    match error:
        case UnboundLocalError() if frame and (name := said.split("'")[1]) in frame.f_globals:
            words = _('to change "{name}" in a function, start the function with: global {name}')
            return words.format(name=name)
        case NameError(name=str(name)) if frame:
            return _unknown_name(name, frame)
        case AttributeError(name="x" | "y" as name, obj=np.ndarray(shape=(2,) | (_, 2)) as points):
            if points.ndim == 1:
                words = _('a position has no "{name}". Write {index} in place of .{name}')
            else:
                words = _("this is a list of positions. For every {name}, write {index}")
            index = f"[{':, ' * (points.ndim - 1)}{'xy'.index(name)}]"
            return words.format(name=name, index=index)
        case AttributeError(name=str(name), obj=owner) if owner is not None:
            noun = owner.__name__ if isinstance(owner, ModuleType | type) else type(owner).__name__
            words = _('{owner} has no "{name}".').format(owner=noun, name=name)
            if hasattr(owner, "circles"):  # the screen, whose calls are few enough to list
                calls = [it for it in vars(type(owner)) if not re.match("_|begin|finish", it)]
                return f"{words} {offer(ELSEWHERE.get(name, name).removeprefix('screen.'), calls)}"
            return _guessing(words, name, dir(owner))
        case ImportError(name="pondlight") if wanted := re.match(
            r"cannot import name '(\w+)'", said
        ):
            words = _('{owner} has no "{name}".').format(owner="pondlight", name=wanted[1])
            return _guessing(words, wanted[1], vars(__import__("pondlight"))["__all__"])
        case TypeError() if frame and (
            wrong := re.match(r"([\w.]+)\(\).* argument '(\w+)'$", said)
        ):
            if "unexpected" in said and (takes := _parameters(wrong[1], frame)):
                name = wrong[1].removesuffix(".__init__").rpartition(".")[2]
                words = _('{owner} has no "{name}".').format(owner=name, name=wrong[2])
                return f"{words} {offer(wrong[2], takes)}"
        case UserError():
            return said
    # Our own checks already speak plainly.
    innermost = [it for it, _line in traceback.walk_tb(error.__traceback__)][-1]
    ours = innermost.f_globals.get("__name__", "").startswith("pondlight.")
    plain = ours and isinstance(error, ValueError | TypeError) and said.endswith((".", "?"))
    return str(error) if plain else f"{type(error).__name__}: {error}"


def _guessing(words: str, name: str, known: Iterable[str]) -> str:
    guess = meant(name, (it for it in known if not it.startswith("_")))
    guess = ELSEWHERE.get(name, guess) if not guess or guess.lower() != name.lower() else guess
    return words + " " + _('Did you mean "{guess}"?').format(guess=guess) if guess else words


def _unknown_name(name: str, frame: FrameType) -> str:
    function = frame.f_code.co_name
    if name in HOOKS.get(function, ()):
        words = _("{name} is missing from the brackets. Write def {function}({takes}):")
        return words.format(name=name, function=function, takes=", ".join(HOOKS[function]))
    if name in vars(__import__("pondlight"))["__all__"]:
        return _("add this at the top: from pondlight import {name}").format(name=name)
    words = _('Python does not know "{name}".').format(name=name)
    return _guessing(words, name, [*frame.f_locals, *frame.f_globals, *dir(builtins)])


def _parameters(called: str, frame: FrameType) -> list[str]:
    """Return what a function takes, given its name as in "Screen.circles"."""
    first, _dot, method = called.partition(".")
    known = [*frame.f_locals.values(), *frame.f_globals.values()]
    for owner in (*known, *map(type, known)):
        if getattr(owner, "__name__", None) == first:
            function = getattr(owner, method, None) if method else owner
            takes = inspect.signature(function).parameters if callable(function) else ()
            return [it for it in takes if it != "self"]
    return []


def check_hooks(tree: ast.Module, path: Path, source: str) -> None:
    """Refuse a function that looks like one that a sketch may have, and that nothing calls."""
    used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    functions = {node.name: node for node in tree.body if isinstance(node, ast.FunctionDef)}
    for name, node in functions.items():
        words, guess = "", OTHER_TOOLKITS.get(name) or meant(name, HOOKS, 0.72)
        takes = tuple(it.arg for it in node.args.args)
        if name in HOOKS and len(node.args.args) - len(node.args.defaults) > len(HOOKS[name]):
            words = _("there is too much in the brackets. Write def {name}({takes}):")
        elif len(takes) > 1 and takes[::-1] == HOOKS.get(name):
            cure = f"def {name}({', '.join(HOOKS[name])}):"  # not translated
            words = with_cure(_("the names in the brackets are the wrong way round."), cure)
        elif name == "update" and takes == ("dt",):
            words = _("update is given the world. Write def update(world): and use world.dt.")
        elif re.fullmatch(HANDLERS, name) and name not in used:
            words = _('Pondlight never calls "{name}". In update, ask world.pressed() instead.')
        elif name not in (*HOOKS, *used, *(guess in functions) * [name]) and guess:
            words = _('Pondlight never calls "{name}". Did you mean "{guess}"?')
        if words:
            words = words.format(name=name, guess=guess, takes=", ".join(HOOKS.get(name, ())))
            raise CodeError(path, mistake_in(source, words, node.lineno))


def check_actions(tree: ast.Module, declared: Iterable[str], path: Path, source: str) -> None:
    """Refuse a name that is nearly one of a scene's actions, which would silently never happen."""
    names = set(declared)
    made = {
        part.value
        for node in ast.walk(tree)
        if isinstance(node, ast.Call) and "Controls" in ast.unparse(node.func)  # not translated
        for part in ast.walk(node)
        if isinstance(part, ast.Constant)
    }
    for node in ast.walk(tree):
        match node:
            case (
                ast.Compare(
                    ast.Constant(str(name)), [ast.In() | ast.NotIn()], [ast.Attribute(_, kind)]
                )
                | ast.Subscript(ast.Attribute(_, kind), ast.Constant(str(name)))
                | ast.Call(
                    ast.Attribute(ast.Attribute(_, kind), "get"), [ast.Constant(str(name)), *_]
                )
            ) if kind in ("pressed", "held", "axes", "pointers", "dials"):
                known = name in names or name in made or name in ("leave", "bot")
                if not known and meant(name, names, 0.74):
                    raise CodeError(path, mistake_in(source, no_action(name, names), node.lineno))


def no_action(name: str, declared: Iterable[str]) -> str:
    words = _('there is no action called "{name}".').format(name=name)
    return f"{words} {offer(str(name), declared)}"
