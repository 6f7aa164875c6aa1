"""Says why Python does not know a name. Each cause is tried in turn, the surest first."""

import ast
import math
import random
import re
from collections.abc import Iterator

from pondlight import classroom
from pondlight.classroom.sandbox.guest.site import Site
from pondlight.classroom.sandbox.guest.unknown_parts import SYNONYMS
from pondlight.classroom.simple.colour import Colour
from pondlight.classroom.simple.colour_names import NAMED, own_names, recognised
from pondlight.classroom.simple.fish import AT_BIRTH, PATTERNS, SHAPES, WORDS, Fish
from pondlight.classroom.simple.rules import HOOKS
from pondlight.classroom.simple.things import GARBAGE_KINDS
from pondlight.core.messages import _
from pondlight.core.mistakes import meant, with_cure

FUNCTIONS = ("print", "range", "len", "str", "int", "round", "min", "max")
VALUES = tuple(map(str, (True, False, None)))
QUOTED = (*NAMED, "gray", *SHAPES, *PATTERNS, *GARBAGE_KINDS)
NUMBERS = "size|speed|health"
EXAMPLES = {"name": '"Bubbles"', "size": "5", "speed": "3", "colour": '"red"', "color": '"red"'}


def unknown_name(name: str, site: Site) -> str:
    causes = (
        *(_inside_a_class, _not_imported, _made_later, _a_quoted_word, _not_a_parameter),
        *(_of_another_function, _of_a_fish, _a_fishs_name, _misspelt, _needs_a_value),
    )
    for cause in causes:
        if words := cause(name, site):
            return words
    return _('Python does not know "{name}". Check its spelling.').format(name=name)


def unassigned_name(name: str, site: Site) -> str:
    """Explain a function's own variable that is read before it has a value."""
    if name in site.frame.f_globals:
        words = _('to change "{name}" in a function, start the function with: global {name}')
        return words.format(name=name)
    unset = _('"{name}" is used here before it has been given a value.').format(name=name)
    return _of_a_fish(name, site) or unset


def _unknown(name: str) -> str:
    return _('Python does not know "{name}".').format(name=name)


def _inside_a_class(name: str, site: Site) -> str | None:
    if name != site.scope:
        return None
    words = _("this line is pushed in, so it is part of class {name}. Start it at the very left.")
    return words.format(name=name)


def _not_imported(name: str, site: Site) -> str | None:
    top = _('Python does not know "{name}" yet. Add this line at the top: {code}')
    if name in ("random", "math", "time"):
        return top.format(name=name, code=f"import {name}")  # not translated
    for module in random, math:
        if name in ("randint", "choice", "uniform", "sqrt") and hasattr(module, name):
            if module.__name__ in site.known:
                return with_cure(_unknown(name), site.renamed(name, f"{module.__name__}.{name}"))
            code = f"from {module.__name__} import {name}"  # not translated
            return top.format(name=name, code=code)
    if name not in classroom.__all__ or (name != "mouse" and _own_guess(name, site, 1)):
        return None
    return top.format(name=name, code=f"from pondlight.classroom import {name}")  # not translated


def _made_later(name: str, site: Site) -> str | None:
    making = rf"(def|class) {name}\b|{name} *=(?!=)|for {name} in "  # not translated
    later = (n for n, it in enumerate(site.lines, 1) if n > site.line and re.match(making, it))
    if not (line := next(later, None)) or (site.at_top and _own_guess(name, site, 0.8)):
        return None
    return _(
        '"{name}" is not made until line {line}. Python reads downwards, so that must come first.'
    ).format(name=name, line=line)


def _a_quoted_word(name: str, site: Site) -> str | None:
    is_a_word = name.lower() in QUOTED or name.lower() in own_names()
    if not is_a_word or site.is_called(name) or _own_guess(name, site, 1):
        return None
    if re.search(rf"\b{name}\.", site.code):
        return None
    return _in_quotes(name, name, site)


def _in_quotes(name: str, word: str, site: Site) -> str:
    words = _('Python does not know "{name}". If it is a word, it needs quote marks.')
    return with_cure(words.format(name=name), site.renamed(name, f'"{word}"'))


def _not_a_parameter(name: str, site: Site) -> str | None:
    """The name is what the lessons call something that this function has, or could have."""
    code = site.frame.f_code
    takes, usual = code.co_varnames[: code.co_argcount], HOOKS.get(site.scope, ())
    if name in usual and usual.index(name) < len(takes):
        other = takes[usual.index(name)]
        words = _('in this function the {name} is called "{other}".').format(name=name, other=other)
        body = site.lines[code.co_firstlineno : max(it[2] or 0 for it in code.co_lines())]
        if other not in usual and re.search(rf"\b{other}\b", "\n".join(body)):
            return with_cure(words, site.renamed(name, other))
        if other not in usual:
            header = re.sub(rf"\b{other}\b", name, site.lines[code.co_firstlineno - 1])
            cure = _("Change line {line} to: {code}").format(line=code.co_firstlineno, code=header)
            return f"{words} {cure}"
    if name in usual:
        return _('Python does not know "{name}" here. Change line {line} to: {code}').format(
            name=name,
            line=code.co_firstlineno,
            code=f"def {site.scope}({', '.join(usual)}):",  # not translated
        )
    if site.at_top or name not in ("fish", "self", "garbage", "x", "y"):
        return None
    has_one = site.own_fish in takes or site.scope in HOOKS
    if name in ("fish", "self") and site.own_fish and has_one:
        words = _('there is no "{name}" in {function}, but there is {other}.')
        words = words.format(name=name, function=site.scope, other=site.own_fish)
        return with_cure(words, site.renamed(name, site.own_fish))
    if name == "garbage" and site.own_fish == "self":
        words = _('"{name}" has no value yet. Add a line above this one, such as: {code}')
        return words.format(name=name, code="garbage = self.nearest_garbage()")  # not translated
    if site.scope in (*HOOKS, "act"):
        return None
    return _(
        'Python does not know "{name}" here. Put it in the brackets of def {function}, and in '
        "the brackets wherever {function} is called."
    ).format(name=name, function=site.scope)


def _of_another_function(name: str, site: Site) -> str | None:
    functions = [it for it in ast.walk(site.tree) if isinstance(it, ast.FunctionDef)]
    # A call that is moved into its own function would never end.
    owners = [it for it in functions if name in _own_names(it) and not site.is_called(it.name)]
    if (
        not owners
        or site.is_called(name)
        or site.code.startswith("class ")
        or (not site.at_top and _of_a_fish(name, site))
    ):
        return None
    if site.at_top and (_own_guess(name, site, 0.8) and name not in ("fish", "self")):
        return None
    for last in (it for owner in owners for it in owner.body[-1:]):
        if isinstance(last, ast.Assign) and site.typed(last.targets[0]) == name:
            words = _(
                '"{name}" is made inside a def, on line {line}. Start that line at the very left.'
            )
            return words.format(name=name, line=last.lineno)
    above = [it for it in site.tree.body if (it.end_lineno or 0) < site.line][-1:]
    just_above = [it for it in owners if any(it.end_lineno == top.end_lineno for top in above)]
    words = _('"{name}" is known only inside def {function}.')
    if site.at_top and just_above and not site.lines[site.line - 1][:1].isspace():
        cure = _("Push this line in to be part of it, with any lines that belong under it.")
        return f"{words.format(name=name, function=just_above[0].name)} {cure}"
    if name == "fish" and site.at_top and site.own_fish:
        words = words.format(name=name, function=owners[0].name)
        return with_cure(words, site.renamed(name, site.own_fish))
    owner = min(owners, key=lambda it: it.name not in HOOKS).name
    cure = _("Move this line into {function}.") if site.at_top else ""
    return f"{words} {cure}".strip().format(name=name, function=owner)


def _own_names(function: ast.FunctionDef) -> Iterator[str]:
    for node in ast.walk(function):
        match node:
            case ast.arg(name) | ast.Name(name, ast.Store()):
                yield name


def _of_a_fish(name: str, site: Site) -> str | None:
    """The name belongs after a dot."""
    words = _('Python does not know "{name}" by itself.').format(name=name)
    if (
        (comma := re.search(rf"(\w+), ?{name}\b", site.code))
        and hasattr(site.known.get(comma[1]), name)
        and comma.start() == 0
    ):
        why = _("a dot goes between these, not a comma.")
        return with_cure(why, site.code.replace(comma[0], f"{comma[1]}.{name}"))
    for node in site.nodes:
        match node:
            case ast.Call(ast.Name(called), [first, *rest]) if called == name and rest:
                if name in ("mix", "append", "follow") and hasattr(site.value_of(first), name):
                    call = f"{site.typed(first)}.{name}({', '.join(map(site.typed, rest))})"
                    return with_cure(words, site.replaced(node, call))
    typed, name = name, SYNONYMS.get(name, name)
    is_a_deed = callable(getattr(Fish, name, None))
    if (
        name in WORDS
        and site.own_fish
        and is_a_deed == site.is_called(name)
        and (is_a_deed or name == "health" or site.own_fish in site.frame.f_code.co_varnames)
    ):
        return with_cure(words, site.renamed(typed, f"{site.own_fish}.{name}"))
    return None


def _a_fishs_name(name: str, site: Site) -> str | None:
    if re.search(rf"(name *= *|say\(|print\(|Fish\(){name}\b(?!\.)", site.code):
        return None
    for variable, fish in site.known.items():
        if isinstance(fish, Fish) and fish.name.lower() == name.lower():
            words = _('"{name}" is the name that it shows, but its variable is {variable}.')
            words = words.format(name=name, variable=variable)
            return with_cure(words, site.renamed(name, variable))
    return None


def _own_guess(name: str, site: Site, likeness: float) -> str | None:
    """Return one of the pupil's own names that is like this one, and could stand in its place."""
    called = site.is_called(name) or bool(re.match(rf"class \w+\({name}\)", site.code))
    fitting = [it for it, value in site.known.items() if callable(value) == called]
    if part := re.search(rf"\b{name}\.(\w+)", site.code):
        fitting = [it for it in fitting if hasattr(site.known[it], part[1])] or fitting
    elif not isinstance(site.known.get(f"{name}s"), str) and not site.code.startswith("for "):
        fitting = [it for it in fitting if it != f"{name}s"]  # a list is not one of its things
    return meant(name, fitting, likeness)


def _misspelt(name: str, site: Site) -> str | None:
    ours = [*FUNCTIONS, *classroom.__all__] if site.is_called(name) else [*VALUES, "mouse"]
    own = _own_guess(name, site, 0.7)
    if not (guess := meant(name, [*ours, own or ""], 0.7 if site.is_called(name) else 0.75) or own):
        return None
    guess = own if own and own.lower() == guess.lower() else guess
    # "size" and "baby_size" are two variables, and one is not a slip for the other.
    if (name in EXAMPLES and guess.endswith(f"_{name}")) or name.endswith(f"_{guess}"):
        return None
    traits = {it.rpartition("_")[2].replace("color", "colour") for it in (name, guess)}
    if len(traits) == 2 and traits <= EXAMPLES.keys():  # nor are "baby_speed" and "baby_size"
        return None
    if line := site.made_on(guess):
        return _(
            'Python does not know "{name}". Did you mean "{guess}", from line {line}? Spell '
            "both the same."
        ).format(name=name, guess=guess, line=line)
    return _('Python does not know "{name}". Did you mean "{guess}"?').format(
        name=name, guess=guess
    )


def _needs_a_value(name: str, site: Site) -> str | None:
    """Quote marks are offered only where a word would be right."""
    if site.is_called(name):
        return (
            _('Python does not know "{name}". Check its spelling, or make it with def.').format(
                name=name
            )
            if name.islower()
            else None
        )
    if (trait_name := name.rpartition("_")[2]) in EXAMPLES and site.at_top:
        words = _('"{name}" has no value yet. Add a line above this one, such as: {code}')
        return words.format(name=name, code=f"{name} = {EXAMPLES[trait_name]}")
    if wanted := re.search(rf"(\w*(?:{NUMBERS})) *(?:=|[<>]=?) *{name}\b", site.code):
        words = _('Python does not know "{name}", and {what} must be a number, like 5.')
        return words.format(name=name, what=wanted[1])
    if re.search(rf"(colou?r *= *|Colou?r\(){name}\b", site.code):
        return _as_a_colour(name, site)
    if trait := re.search(rf"(shape|pattern|garbage) *==? *{name}\b", site.code):
        choices = {"shape": SHAPES, "pattern": PATTERNS, "garbage": GARBAGE_KINDS}[trait[1]]
        return (guess := meant(name, choices)) and _in_quotes(name, guess, site)
    takes_words = rf"(name *=|say\(|print\(|\b[A-Z]\w*\(|= *\[(.*,)?)\s*{name}\s*($|[,)\]#])"
    if re.search(takes_words, site.code) and "_" not in name and name not in AT_BIRTH:
        return _in_quotes(name, name, site)
    return _(
        'Python does not know "{name}". Check its spelling, or give it a value further up.'
    ).format(name=name)


def _as_a_colour(name: str, site: Site) -> str | None:
    if shaded := re.fullmatch(r"(?i)(light|dark)_?(\w+)", name):
        guess = meant(shaded[2], NAMED)
        return guess and _in_quotes(name, f"{shaded[1].lower()} {guess}", site)
    if guess := name.lower() if recognised(name) else meant(name, own_names(), 0.7):
        return _in_quotes(name, guess, site)
    mine = [it for it, value in site.known.items() if isinstance(value, Colour)]
    return _('Python does not know "{name}". Give a colour, such as {example}.').format(
        name=name, example=next(iter(mine), EXAMPLES["colour"])
    )
