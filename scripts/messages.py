"""Lists the text for users that is unmarked, or marked wrongly, in Python and in pages' scripts.

python scripts/messages.py [PATH...]

A PATH is a package or file under src/pondlight. Text is marked by the calls in `core/messages.py`,
or by standing in one of the DECLARATIONS below. A string that only looks like prose, such as a
stored id, is excused by the comment `# not translated` on its line, or on the first line of its
statement, or on a line of its own just above that statement.
"""

import ast
import builtins
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from string import Formatter

SOURCE = Path(__file__).parents[1] / "src" / "pondlight"
EXCUSE = "# not translated"
# A lesson's text needs no marks: `scripts/catalogues.py` takes all of it.
LESSONS = SOURCE / "classroom" / "lessons"

# For each call, the arguments that hold text, by place and by name.
MARKERS = {"_": (0,), "N_": (0,), "N_all": range(99), "ngettext": (0, 1)}
ACTIONS = "Button", "Axis", "Pointer", "Dial", "Tracked", "RiseAndSink"
SCENE_TEXT = "title", "tagline", "summary", "gestures"
DECLARATIONS = {  # whoever shows this text passes it to `_`
    **dict.fromkeys(ACTIONS, (1, "meaning")),
    "Scene": SCENE_TEXT,
    "replace": SCENE_TEXT,
    "CollectionSpec": (5, "about"),
    "Format": (0,),
    "Measure": (0, 3),
    "Scenario": (0, 1),
}
# Calls that show their strings, so that even one lower-case word in them is prose.
SHOWING = {"text", "shout", "draw_pill", "draw_caption", "draw_banner", "Choice", "UserError"}
# Calls whose text is extracted by importing it, since much of it is put together there.
IMPORTED = {"setting", "SourcedValue", "_species"}
# Calls whose strings are for programs or programmers.
NOT_SHOWING = {"TypeVar", "getattr", "hasattr", "strftime", "filterwarnings", "WasmtimeError"}
NOT_SHOWING |= {"startswith", "endswith", "removeprefix", "removesuffix"}
NOT_SHOWING |= {name for name in dir(builtins) if name.endswith(("Error", "Warning"))}
# The command line's --help stays in English: Typer takes half of it from docstrings, and adds words
# of its own, so marking the rest would give a page in two languages.
NOT_SHOWING |= {"Typer", "Option", "Argument"}

WORD = r"[^\W\d_]{2,}"
PROSE = re.compile(
    rf"{WORD}[,.:;!?]? +[\"(]?(?:[^\W\d_]|\{{)"  # a word, and then another or a value
    rf"|[}}\d][,.:;%\"]* +{WORD}"  # a value, and then a word
    r"|^\W*[A-Z][a-z]+(?:-[a-z]+)?(?: \d+)?[ .!?:…]*$"  # one word with a capital
)
CODE = re.compile(r"\s*(?:(?:SELECT|INSERT|CREATE|UPDATE|DELETE|PRAGMA|BEGIN|DROP) |#[a-z]+ )")
NAME = re.compile(r"Pondlight|[\w-]+\.(?:py|md)")  # of the product, or of a file
TAG = re.compile(r"<[!/]?[a-z][^<>]*(?:>|$)")
STROKES = re.compile(r"[ -]*(?:fill|line|dot) [\d.]+ ")  # of an icon, for `ui/stamps.py`
JS_EXCUSE = "// not translated"
JS_STRING = re.compile(r"""(?P<mark>\b_\()?(?P<quote>["'`])(?P<text>(?:\\.|.)*?)(?P=quote)""")
JS_PROSE = re.compile(r"^\W*[A-Z][a-z]+\b|(\b[a-z]{2,} ){2}[a-z]{2,}|\b0 [a-z]{4,}")
JS_NAMES = re.compile(r"Enter|Escape|Tab|Backspace|Arrow|Shift|Nobody|main small push")


def called(node: ast.AST) -> str:
    function = node.func if isinstance(node, ast.Call) else None
    return getattr(function, "id", "") or getattr(function, "attr", "")


def assigned(node: ast.AST) -> str:
    return getattr(node.targets[0], "id", "") if isinstance(node, ast.Assign) else ""


def is_string(node: ast.AST) -> bool:
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


def text_arguments(call: ast.Call) -> list[ast.expr]:
    wanted = MARKERS.get(called(call)) or DECLARATIONS.get(called(call), ())
    given = [*enumerate(call.args), *((it.arg, it.value) for it in call.keywords)]
    return [value for key, value in given if key in wanted]


def literals(node: ast.expr) -> Iterator[ast.Constant]:
    """Yield a plain string, or those in a tuple or a conditional."""
    if is_string(node):
        yield node
    elif isinstance(node, ast.IfExp):
        yield from (*literals(node.body), *literals(node.orelse))
    elif isinstance(node, ast.Tuple):
        yield from (it for part in node.elts for it in literals(part))


def marked(tree: ast.AST) -> Iterator[tuple[int, str | tuple[str, ...]]]:
    """Yield each message with its line. One with a plural is a pair."""
    for call in (it for it in ast.walk(tree) if isinstance(it, ast.Call)):
        found = [it.value for part in text_arguments(call) for it in literals(part) if it.value]
        if called(call) == "ngettext" and len(found) == 2:
            yield call.lineno, tuple(found)
        else:
            yield from ((call.lineno, it) for it in found)


def source_files(root: Path = SOURCE) -> list[Path]:
    paths = sorted(root.rglob("*.py")) if root.is_dir() else [root]
    return [it for it in paths if not it.is_relative_to(LESSONS)]


def wording(node: ast.AST) -> str | None:
    """Return a string's or an f-string's text, with {} for each value."""
    if isinstance(node, ast.JoinedStr):
        return "".join(it.value if is_string(it) else "{}" for it in node.values)
    return node.value if is_string(node) else None


def is_prose(text: str, shown: bool) -> bool:
    if CODE.match(text) or STROKES.match(text) or NAME.fullmatch(text):
        return False
    return any(PROSE.search(it) or (shown and re.search(WORD, it)) for it in TAG.split(text))


def for_programs(node: ast.AST) -> bool:
    """Whether nothing inside this is shown to a user."""
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
        owner = node.func.value
        if getattr(owner, "id", "") == "re" or (node.func.attr == "split" and is_string(owner)):
            return True
    if isinstance(node, ast.Subscript):
        return getattr(node.value, "id", "") == "Literal"
    if isinstance(node, ast.Assign):
        return assigned(node) in ("__all__", "__slots__")
    docstring = isinstance(node, ast.Expr) and is_string(node.value)
    return docstring or isinstance(node, ast.Assert) or called(node) in NOT_SHOWING | IMPORTED


def unmarked(node: ast.AST, lines: list[str], shown: bool = False) -> Iterator[tuple[int, str]]:
    text = wording(node)
    if getattr(node, "is_marked", False):
        return
    if text is not None or isinstance(node, ast.stmt):
        above = lines[node.lineno - 2].strip() if isinstance(node, ast.stmt) else ""
        if EXCUSE in lines[node.lineno - 1] or above.startswith(EXCUSE):
            return
    if text and is_prose(text, shown):
        yield node.lineno, f"not marked: {text[:70]!r}"
        return
    if for_programs(node):
        return
    skipped = [getattr(node, name, None) for name in ("annotation", "returns", "format_spec")]
    if isinstance(node, ast.Dict):  # the key of a message is its id, or a pattern that selects it
        pairs = zip(node.keys, node.values, strict=True)
        skipped += [key for key, value in pairs if called(value) in MARKERS]
    if isinstance(node, ast.Call):
        texts = text_arguments(node)
        for literal in (it for part in texts for it in literals(part)):
            literal.is_marked = True
        if called(node) in ACTIONS:  # their other strings name keys
            skipped += [it for it in (*node.args, *node.keywords) if it not in texts]
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.keyword) and child not in skipped:
            child = child.value
        if child not in skipped:
            passed_on = shown and isinstance(node, ast.IfExp | ast.BoolOp)
            given = called(node) in SHOWING and child in node.args
            yield from unmarked(child, lines, passed_on or given)


def placeholders(call: ast.Call) -> set[str] | None:
    """Return None if a lone brace would make `format` fail."""
    texts = [it.value for part in text_arguments(call) for it in literals(part)]
    try:
        fields = [field for text in texts for _, field, _, _ in Formatter().parse(text)]
    except ValueError:
        return None
    return {re.split(r"[.\[]", field)[0] for field in fields if field is not None}


def misused(tree: ast.AST) -> Iterator[tuple[int, str]]:
    parents = {child: node for node in ast.walk(tree) for child in ast.iter_child_nodes(node)}
    functions = ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda
    loops = ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp

    def around(node: ast.AST, kinds: tuple[type, ...]) -> Iterator[ast.AST]:
        while node := parents.get(node):
            if isinstance(node, kinds):
                yield node

    names = (it for it in ast.walk(tree) if isinstance(it, ast.Name) and it.id == "_")
    stores = [it for it in names if isinstance(it.ctx, ast.Store)]
    stores += [it for it in ast.walk(tree) if isinstance(it, ast.arg) and it.arg == "_"]
    hiding = {next(around(it, (*functions, *loops)), tree) for it in stores}
    for call in (it for it in ast.walk(tree) if called(it) in MARKERS):
        name, parent, needed = called(call), parents[call], placeholders(call) or set()
        if placeholders(call) is None and getattr(parent, "attr", "").startswith("format"):
            yield call.lineno, "a lone brace must be doubled for format()"
        if any(isinstance(it, ast.JoinedStr | ast.BinOp) for it in text_arguments(call)) or any(
            called(it) in ("format", "join") for it in text_arguments(call)
        ):
            yield call.lineno, f"{name}() is given text that is put together first"
        if any(not it.isidentifier() for it in needed):
            yield call.lineno, "a placeholder has no name"
        if name == "_" and not hiding.isdisjoint([*around(call, (*functions, *loops)), tree]):
            yield call.lineno, "_ is also a variable here"
        if not name.startswith("N_") and not any(around(call, functions)):
            yield call.lineno, "translated on import: mark it with N_, and translate it when shown"
        if isinstance(parent, ast.Attribute) and parent.attr == "format_map":
            continue
        if isinstance(parent, ast.Attribute) and parent.attr == "format":
            given = {it.arg for it in getattr(parents[parent], "keywords", ())}
            if None not in given and (missing := needed - given):
                yield call.lineno, f"format() does not supply {', '.join(sorted(missing))}"
        elif (
            needed
            and not name.startswith("N_")
            and not isinstance(parent, ast.IfExp | ast.Assign | ast.Tuple)
        ):
            yield call.lineno, "its placeholders are never filled"


def faults(source: str) -> list[tuple[int, str]]:
    tree = ast.parse(source)
    exports = (it.value for it in tree.body if assigned(it) == "__all__")
    names = {it.value for export in exports for it in ast.walk(export) if is_string(it)}
    for node in filter(is_string, ast.walk(tree)):
        node.is_marked = node.value in names  # a name that the module exports is no prose
    return sorted([*unmarked(tree, source.splitlines()), *misused(tree)])


def script_faults(script: str) -> Iterator[tuple[int, str]]:
    """Capitals or a run of words make prose. Some names of keys and styles only look like it."""
    for number, line in enumerate(script.splitlines(), 1):
        code = re.sub(r"(^|\s)// .*", "", line)
        for found in JS_STRING.finditer("" if JS_EXCUSE in line else code):
            text = re.sub(r"\$\{.*?\}", "0", found["text"])
            if found["mark"] and found["quote"] != '"':
                yield number, "_() takes one string in double quotes"
            elif not found["mark"] and JS_PROSE.search(text) and not JS_NAMES.fullmatch(text):
                yield number, f"not marked: {text[:70]!r}"


def check(*names: str) -> list[str]:
    found = []
    for root in [SOURCE / name for name in names] or [SOURCE]:
        for path in source_files(root):
            for line, fault in faults(path.read_text(encoding="utf-8")):
                found.append(f"{path.relative_to(SOURCE).as_posix()}:{line}: {fault}")
        for path in sorted(root.rglob("*.js")):
            for line, fault in script_faults(path.read_text(encoding="utf-8")):
                found.append(f"{path.relative_to(SOURCE).as_posix()}:{line}: {fault}")
    return found


if __name__ == "__main__":
    sys.exit("\n".join(check(*sys.argv[1:])) or 0)
