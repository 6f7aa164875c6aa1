"""Says why something has no part of the name that follows its dot."""

import ast
import re
from types import ModuleType

from pondlight.classroom.sandbox.guest.site import Site
from pondlight.classroom.simple.colour import Colour
from pondlight.classroom.simple.english_words import in_english
from pondlight.classroom.simple.fish import AMERICAN, AT_BIRTH, WORDS, Fish
from pondlight.classroom.simple.things import Kind
from pondlight.core.messages import N_, _
from pondlight.core.mistakes import meant, with_cure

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
# Words that children try, and ours.
SYNONYMS = {
    **dict.fromkeys(("add", "push"), "append"),
    **dict.fromkeys(("life", "lives", "hp"), "health"),
    **dict.fromkeys(("speak", "talk", "shout", "print"), "say"),
    **dict.fromkeys(("chase", "go_to", "move_to"), "swim_to"),
    **dict.fromkeys(("dodge", "avoid", "flee", "run_away"), "swim_away"),
    "blend": "mix",
}
CHANGES = {
    "heal": ("health", "+"),
    "hurt": ("health", "-"),
    "damage": ("health", "-"),
    "grow": ("size", "+"),
    "shrink": ("size", "-"),
}


def noun(kind: str) -> str:
    return _(NOUNS[kind]) if kind in NOUNS else _("a {kind}").format(kind=kind)


def class_for_a_fish(site: Site) -> str | None:
    """Explain a line such as Fish.say("Hi"), which can fail in many ways."""
    for node in site.nodes:
        if (
            isinstance(node, ast.Attribute)
            and node.attr in WORDS
            and "(self" not in site.code
            and isinstance(kind := site.value_of(node.value), type)
            and issubclass(kind, Fish)
        ):
            words = _("{kind} is the plan for making fish, and not one fish.")
            words = words.format(kind=kind.__name__)
            own = site.own_fish
            return with_cure(words, site.replaced(node.value, own)) if own else words
    return None


def unknown_part(name: str, owner: object, site: Site) -> str:
    nodes = [it for it in site.nodes if isinstance(it, ast.Attribute) and it.attr == name]
    node = max(nodes, key=lambda it: site.value_of(it.value) is owner, default=None)
    if node and (words := _wrong_owner(name, owner, node, site)):
        return words
    kind = (Fish if isinstance(owner, Fish) else type(owner)).__name__
    what = owner.__name__ if isinstance(owner, ModuleType | type) else noun(kind)
    lacks = _('{noun} has no "{name}".').format(noun=what, name=name)
    if (split := re.search(rf"\.{name}\.(\w+)", site.code)) and hasattr(
        owner, joined := f"{name}_{split[1]}"
    ):
        return with_cure(lacks, site.code.replace(split[0], f".{joined}"))
    # Only what can be used in the same way is offered.
    public = [it for it in dir(owner) if not it.startswith("_") and it != "act"]
    begun = [it for it in public if it.startswith(name) and it not in AMERICAN]
    if begun and site.code.endswith(name) and name not in CHANGES:
        begun = [it + "()" * callable(getattr(owner, it, None)) for it in begun]
        return _("this line is not finished. It could end in: {names}").format(
            names=", ".join(begun)
        )
    if node and isinstance(owner, Fish) and name in CHANGES and site.is_called(name):
        trait, sign = CHANGES[name]
        part = f"{site.typed(node.value)}.{trait}"
        amount = re.search(r"\(([\d.]+)\)", site.code)
        return with_cure(lacks, f"{part} = {part} {sign} {amount[1] if amount else 1}")
    parts = [it for it in public if callable(getattr(owner, it, None)) == site.is_called(name)]
    if guess := meant(SYNONYMS.get(name, in_english(name)), parts):
        return f"{lacks} " + _('Did you mean "{meant}"?').format(meant=guess)
    if isinstance(owner, Fish | Colour):
        names = ", ".join(it for it in parts if it not in AMERICAN)
        return f"{lacks} " + _("Choose from: {names}.").format(names=names)
    return lacks


def _wrong_owner(name: str, owner: object, node: ast.Attribute, site: Site) -> str | None:
    """The part is a real one, and what comes before the dot is the mistake."""
    typed = site.typed(node.value)
    for call in site.nodes:
        match call:
            case ast.Call(func, [given], []) if func is node and name == "append":
                if isinstance(site.value_of(given), list):
                    words = _("the list comes first, and what joins it goes in the brackets.")
                    return with_cure(
                        words, site.replaced(call, f"{site.typed(given)}.append({typed})")
                    )
    if isinstance(owner, Kind) and name in ("kind", "type", "name"):
        words = _('{name} is already a word, such as "can".').format(name=typed)
        return with_cure(words, site.replaced(node, typed))
    if isinstance(owner, str) and name == "mix":
        words = _("{name} is only a word, and it takes a Colour to mix.").format(name=typed)
        return with_cure(words, site.replaced(node.value, f"Colour({typed})"))
    if name not in WORDS or isinstance(owner, Fish):
        return None
    if isinstance(owner, list) and all(isinstance(it, Fish) for it in owner):
        words = _(
            'a list has no "{name}", but each fish in it has. Use a loop: for fish in {list}:'
        )
        return words.format(name=name, list=typed)
    if isinstance(owner, tuple) and typed.isidentifier() and (line := site.made_on(typed)):
        words = _("{name} is not a fish, because line {line} has no Fish before its brackets.")
        return words.format(name=typed, line=line)
    if isinstance(owner, str) and (name not in AT_BIRTH or not isinstance(owner, Kind)):
        words = _('{name} holds the word "{word}" here, and not a fish.')
        loop = next((it for it in ast.walk(site.tree) if _loops_over(it, typed, site)), None)
        if isinstance(loop, ast.For):
            words += " " + _("The loop on line {line} needs a list of fish.").format(
                line=loop.lineno
            )
        return words.format(name=typed, word=owner[:30])
    return None


def _loops_over(node: ast.AST, name: str, site: Site) -> bool:
    is_ours = isinstance(node, ast.For) and site.typed(node.target) == name
    return is_ours and node.lineno <= site.line <= node.end_lineno  # type: ignore[attr-defined]
