"""Mistakes that can be found by reading a file, before any of it runs."""

import ast
import re
from collections import Counter

from pondlight.classroom.simple.errors import PupilError
from pondlight.classroom.simple.fish import Fish
from pondlight.classroom.simple.rules import HOOKS
from pondlight.classroom.simple.things import PUPIL_FILE
from pondlight.core.messages import _
from pondlight.core.mistakes import meant
from pondlight.core.syntax_errors import syntax_mistake


def parse(source: str) -> ast.Module:
    try:
        tree = ast.parse(source, PUPIL_FILE)
        compile(tree, PUPIL_FILE, "exec")  # some mistakes show only now
    except SyntaxError as error:
        raise PupilError(*syntax_mistake(error, source)[:2]) from None
    _check_statements(tree)
    _check_hooks(tree)
    return tree


def _check_statements(tree: ast.Module) -> None:
    """Refuse the lines that Python would run without complaint, and without any effect."""
    classes = {Fish.__name__, *(node.name for node in tree.body if isinstance(node, ast.ClassDef))}
    for node in ast.walk(tree):
        match node:
            case ast.Assign(value=ast.Name(made)) if made in classes:
                raise PupilError(
                    _("to make a fish, put brackets after its class: {name}().").format(name=made),
                    node.lineno,
                )
            case ast.Expr(ast.Compare(left, [ast.Eq()], [right])):
                cure = f"{ast.unparse(left)} = {ast.unparse(right)}".replace("'", '"')
                raise PupilError(
                    _("== only asks a question. To change it, use one =: {code}").format(code=cure),
                    node.lineno,
                )
            case ast.Expr(ast.BinOp(ast.Name() | ast.Attribute() as left) as total):
                cure = f"{ast.unparse(left)} = {ast.unparse(total)}"
                raise PupilError(
                    _("this works out an answer but does not keep it. Write {code}").format(
                        code=cure
                    ),
                    node.lineno,
                )
            case ast.Expr(ast.Attribute() | ast.Name() as name):
                words = _("{name} does nothing by itself. Does it need () or = after it?").format(
                    name=ast.unparse(name)
                )
                raise PupilError(words, node.lineno)
            case ast.Assign([ast.Attribute(attr="health") as name], ast.UnaryOp(ast.USub(), less)):
                cure = "{0} = {0} - {1}".format(*map(ast.unparse, (name, less)))
                raise PupilError(
                    _("this sets health below zero. To take some away: {code}").format(code=cure),
                    node.lineno,
                )


def _check_hooks(tree: ast.Module) -> None:
    nodes = list(ast.walk(tree))
    used = {node.id for node in nodes if isinstance(node, ast.Name)}
    used |= {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    times: Counter[str] = Counter()
    for node in nodes:
        if not isinstance(node, ast.FunctionDef):
            continue
        name, line = node.name, node.lineno
        times[name] += 1
        if name == "act" and node in tree.body:
            raise PupilError(
                _("act belongs inside a class. Push it in, under the class line."), line
            )
        if name not in HOOKS:
            if name not in used and (guess := meant(re.sub("^on_", "when_", name), HOOKS, 0.7)):
                raise PupilError(
                    _('the tank never calls "{name}". Did you mean "{guess}"?').format(
                        name=name, guess=guess
                    ),
                    line,
                )
        elif node not in tree.body:
            raise PupilError(
                _("def {name} must start at the very left, or the tank cannot see it.").format(
                    name=name
                ),
                line,
            )
        elif times[name] > 1:
            raise PupilError(
                _("there is already a {name} above. Put these lines into that one.").format(
                    name=name
                ),
                line,
            )
        elif len(node.args.args) > len(HOOKS[name]):
            cure = f"def {name}({', '.join(HOOKS[name])}):"  # not translated
            raise PupilError(
                _("there is too much in the brackets. Write {code}").format(code=cure), line
            )
