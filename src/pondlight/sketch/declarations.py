"""Finds what a user's file declares by running only the lines that the answer needs.

The rest of the file may open a log, a database or a port, which only playing it should do.
"""

import ast
import builtins
import sys
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType
from typing import Any

from pondlight.sketch.helper_files import importing_beside

DEFINITIONS = ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef
HARMLESS_IMPORTS = {"pondlight", "typing", "math"}


def evaluate(expression: ast.expr, place: ast.AST, tree: ast.Module, path: Path) -> Any:
    """Return what the expression would give if it stood at that place in the file."""
    with importing_beside(path):
        return _run(_needed_lines(expression, place, tree), expression, path)


def evaluate_if_harmless(expression: ast.expr, place: ast.AST, tree: ast.Module, path: Path) -> Any:
    """Return None if the lines could do anything but declare, since they will run again."""
    lines = _needed_lines(expression, place, tree)
    harmless = all(_only_declares(node) for it in (*lines, expression) for node in ast.walk(it))
    return _run(lines, expression, path) if harmless else None


def _only_declares(node: ast.AST) -> bool:
    match node:
        case ast.Call(function):
            return ast.unparse(function).rpartition(".")[2] == "setting"
        case ast.Import(names):
            return all(it.name in HARMLESS_IMPORTS for it in names)
        case ast.ImportFrom(module):
            return module in HARMLESS_IMPORTS
    return not (isinstance(node, ast.FunctionDef) or getattr(node, "decorator_list", None))


def _run(lines: list[ast.stmt], expression: ast.expr, path: Path) -> Any:
    names = vars(ModuleType("declarations")) | {"__file__": str(path)}
    exec(compile(ast.Module(lines, []), str(path), "exec"), names)
    whole = ast.fix_missing_locations(ast.Expression(expression))
    return eval(compile(whole, str(path), "eval"), names)


def _needed_lines(expression: ast.expr, place: ast.AST, tree: ast.Module) -> list[ast.stmt]:
    lines = list(_lines_before(place, tree.body))
    needed, kept = _names(expression), set[int]()
    changes = [_changed_by(line, lines) for line in lines]
    while more := {n for n, it in enumerate(changes) if it & needed} - kept:
        kept |= more
        needed = needed.union(*(_names(lines[n]) for n in more))
    if needed.difference(dir(builtins), *changes):  # it may be from another file's `import *`
        kept |= {n for n, it in enumerate(changes) if "*" in it}
    return [lines[n] for n in sorted(kept)]


def _lines_before(place: ast.AST, block: list[ast.stmt]) -> Iterator[ast.stmt]:
    """The place may be in a `def main():`, whose lines run after all those round it."""
    for number, line in enumerate(block):
        if place not in ast.walk(line):
            yield line
            continue
        if isinstance(line, DEFINITIONS):
            yield from block[number + 1 :]
        for inner in getattr(line, "body", []), getattr(line, "orelse", []):
            if any(place in ast.walk(it) for it in inner):
                yield from _lines_before(place, inner)
        return


def _names(node: ast.AST) -> set[str]:
    return {it.id for it in ast.walk(node) if isinstance(it, ast.Name)}


def _changed_by(line: ast.stmt, lines: list[ast.stmt]) -> set[str]:
    if isinstance(line, DEFINITIONS):
        return {line.name}
    called = [it for it in lines if isinstance(it, ast.FunctionDef) and it.name in _names(line)]
    shared = (it for function in called for it in ast.walk(function) if isinstance(it, ast.Global))
    changed = {name for it in shared for name in it.names}
    for node in ast.walk(line):
        match node:
            case ast.Name(name, ast.Store()) | ast.FunctionDef(name) | ast.ClassDef(name):
                changed.add(name)
            case ast.ImportFrom("pondlight", [ast.alias("*")]):
                changed.update(sys.modules["pondlight"].__all__)
            case ast.alias(name, other):
                changed.add(other or name.partition(".")[0])
            case (
                ast.Subscript(owner, _, ast.Store())
                | ast.Attribute(owner, _, ast.Store())
                | ast.Expr(ast.Call(ast.Attribute(ast.Name() as owner)))
            ):
                changed |= _names(owner)
    return changed
