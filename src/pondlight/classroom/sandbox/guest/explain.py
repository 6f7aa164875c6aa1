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
from pondlight.core.mistakes import Mistake, meant, mistake_in, offer

EVERYDAY = ("print", "range", "len", "str", "int", "round", "min", "max", "True", "False", "None")
QUOTED = (*NAMED, *SHAPES, *PATTERNS, *GARBAGE_KINDS)
NOUNS = {
    "str": "a word",
    "Kind": "a word",
    "int": "a number",
    "float": "a number",
    "list": "a list",
    "tuple": "a list in round brackets",
    "Colour": "a colour",
    "Fish": "a fish",
    "Thing": "garbage",
    "Mouse": "the mouse",
    "NoneType": "nothing (None)",
    "function": "a function with no () after it",
    "method": "a function with no () after it",
    "builtin_function_or_method": "a function",
}
JOINING = 'words and numbers cannot be added. Turn the number into words first: "Fish " + str(3).'
# Python's own message, and ours. What the pattern caught is a type, which we name in our own way.
REWORDED = {
    "can only concatenate str|for \\+=?: '(?:int|float)' and 'str'": JOINING,
    "unsupported operand.*: '(.+)' and '(.+)'": "Python cannot do this sum with {0} and {1}.",
    "instances of '(?:int|float)' and 'str'": "a number is being compared with a word. "
    "Numbers take no quote marks.",
    "not supported between instances of '(.+)' and '(.+)'": "Python cannot compare {0} with {1}.",
    "can't multiply sequence": "words cannot be multiplied. A number takes no quote marks.",
    "'int' object is not iterable": "a for loop needs a list or a range. To count, use range(10).",
    "'(.+)' object is not iterable": "a for loop needs a list or a range, and this is {0}.",
    "'(.+)' object is not callable": "this is {0}, so it cannot have () after it. Is = missing?",
    "'(.+)' object is not subscriptable": "this is {0}, not a list, so [ ] cannot pick from it.",
    "'(.+)' object cannot be interpreted as an integer": "a whole number is needed here, like 10.",
    "list indices must be": "a place in a list is a whole number, like names[0].",
    "index out of range": "the list is not that long. Its places are counted from 0.",
    "division by zero|modulo by zero": "nothing can be divided by zero.",
    "invalid literal for int|could not convert string": "those words are not a number.",
    "list.append.. takes exactly one": "append adds exactly one thing: school.append(fish).",
}


def explain(error: BaseException, source: str) -> Mistake:
    stack = list(traceback.walk_tb(error.__traceback__))
    own = [(frame, line) for frame, line in stack if frame.f_code.co_filename == PUPIL_FILE]
    frame, line = own[-1] if own else (None, None)
    line = error.line if isinstance(error, PupilError) and error.line else line
    words = _words(error, frame, mistake_in(source, "", line).code, source)
    if isinstance(error, BadValue) and frame and line:
        line = _origin(error.value, frame, source.split("\n")[:line]) or line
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
        case PupilError() if frame and (boxed := _quoted_variable(str(error), frame)):
            return f'"{boxed}" in quote marks is only a word. For your variable, write {boxed}.'
        case PupilError() | Stop():
            return str(error)
        case SystemExit():
            return "exit() would shut the tank. Take it out: the tank runs on after your last line."
        case RecursionError():
            return TOO_DEEP
        case MemoryError() | OverflowError():
            return "this makes something too big for the computer. Try a smaller number."
        case UnboundLocalError():
            name = str(error).split("'")[1]
            if frame and name in frame.f_globals:
                return f'to change "{name}" in a function, start the function with: global {name}'
            if frame and (owned := _of_a_fish(name, frame)):
                return owned
            return f'"{name}" is used here before it has been given a value.'
        case NameError(name=str(name)) if frame:
            return _unknown_name(name, frame, code, source)
        case AttributeError(name=str(name)):
            return _unknown_part(name, error.obj)
        case ImportError():
            return _unknown_import(error)
        case OSError():
            return NO_FILES
        case KeyError():
            return f"there is nothing called {shown(next(iter(error.args), ''))} in here."
        case TypeError() if frame and (words := _wrong_brackets(str(error), frame)):
            return words
    for pattern, words in REWORDED.items():
        if found := re.search(pattern, str(error)):
            return words.format(*(NOUNS.get(kind, f"a {kind}") for kind in found.groups()))
    return f"Python could not do this. It says: {type(error).__name__}: {error}"


def _quoted_variable(words: str, frame: FrameType) -> str | None:
    refused = re.search(r'(?:called|not) "(\w+)"\.', words)
    known = frame.f_globals | frame.f_locals
    return refused[1] if refused and refused[1] in known else None


def _unknown_name(name: str, frame: FrameType, code: str, source: str) -> str:
    unknown = f'Python does not know "{name}"'
    known = [word for word in (*frame.f_locals, *frame.f_globals) if not word.startswith("_")]
    if name in classroom.__all__:
        return f"{unknown} yet. Add it to the top: from pondlight.classroom import Fish, {name}"
    if name in ("random", "math"):
        return f"{unknown} yet. Add this line at the top: import {name}"
    quotes = f'{unknown}. If it is a word, put it in quote marks: "{name}".'
    if name.lower() in QUOTED and not meant(name, known, 1):
        return quotes
    later = "\n".join(source.split("\n")[frame.f_lineno :])
    if frame.f_code.co_name == "<module>" and re.search(
        rf"(?m)^((def|class) {name}\b|{name} *=)", later
    ):
        return f'"{name}" is made further down. Python reads from the top, so move this below it.'
    if owned := _of_a_fish(name, frame):
        return owned
    given = re.search(rf"def (\w+)\(.*\b{name}\b.*\):", source)
    if given and frame.f_code.co_name == "<module>" and f"{name}(" not in code:
        return f'"{name}" is known only inside def {given[1]}. Push this line in, to be part of it.'
    if guess := meant(name, [*known, *EVERYDAY, *classroom.__all__], 0.7):
        if made := _made_on(guess, source.split("\n")):
            return f'{unknown}. Did you mean "{guess}", from line {made}? Spell both the same.'
        return f'{unknown}. Did you mean "{guess}"?'
    if re.search(rf"(=|say\(|print\(|Fish\(|\[)\s*{name}\s*($|[,)\]#])", code):
        return quotes
    if frame.f_code.co_name != "<module>" and name in ("fish", "garbage", "x", "y", "self"):
        return f"{unknown} here. Is it missing from the brackets of def {frame.f_code.co_name}?"
    return f"{unknown}. Check its spelling, or give it a value first: {name} = …"


def _of_a_fish(name: str, frame: FrameType) -> str | None:
    fishes = [word for word, it in frame.f_locals.items() if isinstance(it, Fish)]
    if name in WORDS and fishes and frame.f_code.co_name != "<module>":
        return f'Python does not know "{name}" by itself. Did you mean "{fishes[0]}.{name}"?'
    return None


def _unknown_part(name: str, owner: object) -> str:
    if owner is Fish:
        return f"Fish with a capital F makes new fish. Use one fish, as in my_fish.{name}."
    if isinstance(owner, list) and name in WORDS:
        return f'a list has no "{name}", but each fish in it has. Use a loop: for fish in school:'
    parts = [part for part in dir(owner) if not part.startswith("_")]
    guess = meant({"add": "append", "life": "health"}.get(name, name), parts)
    kind = "Fish" if isinstance(owner, Fish) else type(owner).__name__
    noun = owner.__name__ if isinstance(owner, ModuleType) else NOUNS.get(kind, f"a {kind}")
    if guess or isinstance(owner, Fish | Colour):
        return f'{noun} has no "{name}". {offer(guess or name, parts)}'
    return f'{noun} has no "{name}".'


def _unknown_import(error: ImportError) -> str:
    if wanted := re.match(r"cannot import name '(\w+)' from 'pondlight.classroom'", str(error)):
        return f'the tank has no "{wanted[1]}". {offer(wanted[1], classroom.__all__)}'
    return "Python cannot find what this line imports. Check its spelling."


def _wrong_brackets(message: str, frame: FrameType) -> str | None:
    """Explain a call that was given too much or too little."""
    called = re.match(r"([\w.<>]+)\(\) (.*)", message)
    if not called or ("." in called[1] and called[1].split(".")[0] in vars(builtins)):
        return None
    path, complaint = called[1].removesuffix(".__init__").split("."), called[2]
    name = path[-1]
    if complaint == "takes no arguments":
        return f"{name} is not a kind of fish yet. Start its class like this: class {name}(Fish):"
    if missing := re.match("missing .*: (.+)", complaint):
        return f"{name} needs more in its brackets: {missing[1].replace(chr(39), '')}."
    if complaint.startswith("takes 0 positional") and len(path) > 1:
        return f"{name} needs self in its brackets: def {name}(self):"
    if re.match("takes .* given", complaint):
        return f"there are too many things in the brackets after {name}."
    if twice := re.match("got multiple values for argument '(.+)'", complaint):
        return f"{twice[1]} is given twice in the brackets after {name}."
    if unexpected := re.match("got an unexpected keyword argument '(.+?)'", complaint):
        function = (vars(classroom) | frame.f_globals).get(path[0])
        function = getattr(function, name, None) if len(path) > 1 else function
        function = Fish.__init__ if function is Fish else function
        takes = list(inspect.signature(function).parameters) if callable(function) else []
        cure = offer(unexpected[1], [it for it in takes if it != "self"]) if takes else ""
        return f'{name} has no "{unexpected[1]}". {cure}'.strip()
    return None
