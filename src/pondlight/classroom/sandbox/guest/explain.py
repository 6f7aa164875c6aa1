"""Puts what went wrong while a pupil's code ran into a child's words."""

import builtins
import inspect
import re
import traceback
from types import FrameType, ModuleType

from pondlight import classroom
from pondlight.classroom.sandbox.guest.restrictions import NO_FILES
from pondlight.classroom.sandbox.mistake import LONGEST_MISTAKE, TOO_DEEP
from pondlight.classroom.simple.colour import NAMED, Colour
from pondlight.classroom.simple.errors import BadValue, PupilError, Stop, shown
from pondlight.classroom.simple.fish import PATTERNS, SHAPES, WORDS, Fish
from pondlight.classroom.simple.things import GARBAGE_KINDS, PUPIL_FILE
from pondlight.core.messages import N_, _
from pondlight.core.mistakes import Mistake, meant, mistake_in, offer

EVERYDAY = (
    "print",
    "range",
    "len",
    "str",
    "int",
    "round",
    "min",
    "max",
    *map(str, (True, False, None)),
)
QUOTED = (*NAMED, *SHAPES, *PATTERNS, *GARBAGE_KINDS)
NOUNS = {
    "str": N_("a word"),
    "Kind": N_("a word"),
    "int": N_("a number"),
    "float": N_("a number"),
    "list": N_("a list"),
    "tuple": N_("a list in round brackets"),
    "Colour": N_("a colour"),
    "Fish": N_("a fish"),
    "Thing": N_("garbage"),
    "Mouse": N_("the mouse"),
    "NoneType": N_("nothing (None)"),
    "function": N_("a function with no () after it"),
    "method": N_("a function with no () after it"),
    "builtin_function_or_method": N_("a function"),
}
# Python's own message, and ours. Each named group catches a type, which NOUNS puts into words.
REWORDED = {
    "can only concatenate str|for \\+=?: '(?:int|float)' and 'str'": N_(
        'words and numbers cannot be added. Turn the number into words first: "Fish " + str(3).'
    ),
    "unsupported operand.*: '(?P<one>.+)' and '(?P<other>.+)'": N_(
        "Python cannot do this sum with {one} and {other}."
    ),
    "instances of '(?:int|float)' and 'str'": N_(
        "a number is being compared with a word. Numbers take no quote marks."
    ),
    "not supported between instances of '(?P<one>.+)' and '(?P<other>.+)'": N_(
        "Python cannot compare {one} with {other}."
    ),
    "can't multiply sequence": N_("words cannot be multiplied. A number takes no quote marks."),
    "'int' object is not iterable": N_(
        "a for loop needs a list or a range. To count, use range(10)."
    ),
    "'(?P<thing>.+)' object is not iterable": N_(
        "a for loop needs a list or a range, and this is {thing}."
    ),
    "'(?P<thing>.+)' object is not callable": N_(
        "this is {thing}, so it cannot have () after it. Is = missing?"
    ),
    "'(?P<thing>.+)' object is not subscriptable": N_(
        "this is {thing}, not a list, so [ ] cannot pick from it."
    ),
    "'(.+)' object cannot be interpreted as an integer": N_(
        "a whole number is needed here, like 10."
    ),
    "list indices must be": N_("a place in a list is a whole number, like names[0]."),
    "index out of range": N_("the list is not that long. Its places are counted from 0."),
    "division by zero|modulo by zero": N_("nothing can be divided by zero."),
    "invalid literal for int|could not convert string": N_("those words are not a number."),
    "list.append.. takes exactly one": N_("append adds exactly one thing: school.append(fish)."),
}


def explain(error: BaseException, source: str) -> Mistake:
    stack = list(traceback.walk_tb(error.__traceback__))
    own = [(frame, line) for frame, line in stack if frame.f_code.co_filename == PUPIL_FILE]
    frame, line = own[-1] if own else (None, None)
    line = error.line if isinstance(error, PupilError) and error.line else line
    words = _words(error, frame, mistake_in(source, "", line).code, source)
    if isinstance(error, BadValue) and frame and line:
        line = _origin(error.refused, frame, source.split("\n")[:line]) or line
    return mistake_in(source, words[:LONGEST_MISTAKE], line)


def _origin(value: object, frame: FrameType, lines: list[str]) -> int | None:
    """Return the line that put a bad value into a variable which the last of these lines uses."""
    known = frame.f_globals | frame.f_locals
    for name in re.findall(r"(?<![.\"'\w])(\w+)\b(?!\s*=)", lines[-1]):
        if name in known and shown(known[name]).lower() == shown(value).lower():
            return _made_on(name, lines)
    return None


def _made_on(name: str, lines: list[str]) -> int | None:
    making = [n for n, line in enumerate(lines, 1) if re.match(rf"\s*{name}\s*=(?!=)", line)]
    return max(making, default=None)


def _words(error: BaseException, frame: FrameType | None, code: str, source: str) -> str:
    match error:
        case PupilError() if frame and (variable := _quoted_variable(error.refused, frame)):
            return _(
                '"{name}" in quote marks is only a word. For your variable, write {name}.'
            ).format(name=variable)
        case PupilError() | Stop():
            return str(error)
        case SystemExit():
            return _(
                "exit() would shut the tank. Take it out: the tank runs on after your last line."
            )
        case RecursionError():
            return _(TOO_DEEP)
        case MemoryError() | OverflowError():
            return _("this makes something too big for the computer. Try a smaller number.")
        case UnboundLocalError():
            name = str(error).split("'")[1]
            if frame and name in frame.f_globals:
                return _(
                    'to change "{name}" in a function, start the function with: global {name}'
                ).format(name=name)
            if frame and (owned := _of_a_fish(name, frame)):
                return owned
            return _('"{name}" is used here before it has been given a value.').format(name=name)
        case NameError(name=str(name)) if frame:
            return _unknown_name(name, frame, code, source)
        case AttributeError(name=str(name)):
            return _unknown_part(name, error.obj)
        case ImportError():
            return _unknown_import(error)
        case OSError():
            return _(NO_FILES)
        case KeyError():
            return _("there is nothing called {key} in here.").format(
                key=shown(next(iter(error.args), ""))
            )
        case TypeError() if frame and (words := _wrong_brackets(str(error), frame)):
            return words
    for pattern, words in REWORDED.items():
        if found := re.search(pattern, str(error)):
            return _(words).format_map({it: _noun(kind) for it, kind in found.groupdict().items()})
    return _("Python could not do this. It says: {error}").format(
        error=f"{type(error).__name__}: {error}"
    )


def _noun(kind: str) -> str:
    return _(NOUNS[kind]) if kind in NOUNS else _("a {kind}").format(kind=kind)


def _quoted_variable(refused: object, frame: FrameType) -> str | None:
    """Return the variable that a refused word names, if there is one."""
    known = frame.f_globals | frame.f_locals
    return str(refused) if isinstance(refused, str) and str(refused) in known else None


def _unknown_name(name: str, frame: FrameType, code: str, source: str) -> str:
    known = [word for word in (*frame.f_locals, *frame.f_globals) if not word.startswith("_")]
    function = frame.f_code.co_name
    if name in classroom.__all__:
        return _(
            'Python does not know "{name}" yet. '
            "Add it to the top: from pondlight.classroom import Fish, {name}"
        ).format(name=name)
    if name in ("random", "math"):
        words = _('Python does not know "{name}" yet. Add this line at the top: import {name}')
        return words.format(name=name)
    quotes = _('Python does not know "{name}". If it is a word, put it in quote marks: "{name}".')
    if name.lower() in QUOTED and not meant(name, known, 1):
        return quotes.format(name=name)
    later = "\n".join(source.split("\n")[frame.f_lineno :])
    if function == "<module>" and re.search(rf"(?m)^((def|class) {name}\b|{name} *=)", later):
        words = _(
            '"{name}" is made further down. Python reads from the top, so move this below it.'
        )
        return words.format(name=name)
    if owned := _of_a_fish(name, frame):
        return owned
    given = re.search(rf"def (\w+)\(.*\b{name}\b.*\):", source)
    if given and function == "<module>" and f"{name}(" not in code:
        return _(
            '"{name}" is known only inside def {function}. Push this line in, to be part of it.'
        ).format(name=name, function=given[1])
    if guess := meant(name, [*known, *EVERYDAY, *classroom.__all__], 0.7):
        if line := _made_on(guess, source.split("\n")):
            return _(
                'Python does not know "{name}". Did you mean "{guess}", from line {line}? Spell '
                "both the same."
            ).format(name=name, guess=guess, line=line)
        words = _('Python does not know "{name}". Did you mean "{guess}"?')
        return words.format(name=name, guess=guess)
    if re.search(rf"(=|say\(|print\(|Fish\(|\[)\s*{name}\s*($|[,)\]#])", code):
        return quotes.format(name=name)
    if function != "<module>" and name in ("fish", "garbage", "x", "y", "self"):
        return _(
            'Python does not know "{name}" here. Is it missing from the brackets of def {function}?'
        ).format(name=name, function=function)
    return _(
        'Python does not know "{name}". Check its spelling, or give it a value first: {name} = …'
    ).format(name=name)


def _of_a_fish(name: str, frame: FrameType) -> str | None:
    fishes = [word for word, it in frame.f_locals.items() if isinstance(it, Fish)]
    if name in WORDS and fishes and frame.f_code.co_name != "<module>":
        return _('Python does not know "{name}" by itself. Did you mean "{fish}.{name}"?').format(
            name=name, fish=fishes[0]
        )
    return None


def _unknown_part(name: str, owner: object) -> str:
    if owner is Fish:
        return _(
            "Fish with a capital F makes new fish. Use one fish, as in my_fish.{name}."
        ).format(name=name)
    if isinstance(owner, list) and name in WORDS:
        return _(
            'a list has no "{name}", but each fish in it has. Use a loop: for fish in school:'
        ).format(name=name)
    parts = [part for part in dir(owner) if not part.startswith("_")]
    guess = meant({"add": "append", "life": "health"}.get(name, name), parts)
    kind = (Fish if isinstance(owner, Fish) else type(owner)).__name__
    noun = owner.__name__ if isinstance(owner, ModuleType) else _noun(kind)
    if guess or isinstance(owner, Fish | Colour):
        return _('{noun} has no "{name}". {hint}').format(
            noun=noun, name=name, hint=offer(guess or name, parts)
        )
    return _('{noun} has no "{name}".').format(noun=noun, name=name)


def _unknown_import(error: ImportError) -> str:
    if wanted := re.match(r"cannot import name '(\w+)' from 'pondlight.classroom'", str(error)):
        return _('the tank has no "{wanted}". {hint}').format(
            wanted=wanted[1], hint=offer(wanted[1], classroom.__all__)
        )
    return _("Python cannot find what this line imports. Check its spelling.")


def _wrong_brackets(message: str, frame: FrameType) -> str | None:
    """Explain a call that was given too much or too little."""
    called = re.match(r"([\w.<>]+)\(\) (.*)", message)
    if not called or ("." in called[1] and called[1].split(".")[0] in vars(builtins)):
        return None
    path, complaint = called[1].removesuffix(".__init__").split("."), called[2]
    name = path[-1]
    if complaint == "takes no arguments":  # not translated: Python's own words
        return _(
            "{name} is not a kind of fish yet. Start its class like this: class {name}(Fish):"
        ).format(name=name)
    if missing := re.match("missing .*: (.+)", complaint):
        return _("{name} needs more in its brackets: {missing}.").format(
            name=name, missing=missing[1].replace(chr(39), "")
        )
    if complaint.startswith("takes 0 positional") and len(path) > 1:
        return _("{name} needs self in its brackets: def {name}(self):").format(name=name)
    if re.match("takes .* given", complaint):
        return _("there are too many things in the brackets after {name}.").format(name=name)
    if twice := re.match("got multiple values for argument '(.+)'", complaint):
        return _("{argument} is given twice in the brackets after {name}.").format(
            argument=twice[1], name=name
        )
    if unexpected := re.match("got an unexpected keyword argument '(.+?)'", complaint):
        function = (vars(classroom) | frame.f_globals).get(path[0])
        function = getattr(function, name, None) if len(path) > 1 else function
        function = Fish.__init__ if function is Fish else function
        takes = list(inspect.signature(function).parameters) if callable(function) else []
        cure = offer(unexpected[1], [it for it in takes if it != "self"]) if takes else ""
        return (
            _('{name} has no "{argument}". {cure}')
            .format(name=name, argument=unexpected[1], cure=cure)
            .strip()
        )
    return None
