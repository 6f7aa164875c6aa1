"""What can be told of a user's file without running it."""

import ast
from pathlib import Path


def calls_run(path: Path) -> bool:
    try:
        return bool(calls_to("run", ast.parse(path.read_bytes())))
    except (OSError, SyntaxError, ValueError):
        return False


def calls_to(name: str, tree: ast.Module) -> list[ast.Call]:
    """The name must be Pondlight's, and not one that the file defines or takes from elsewhere."""
    imports = (it for it in ast.walk(tree) if isinstance(it, ast.ImportFrom))
    ours = [one for it in imports if it.module == "pondlight" for one in it.names]
    names = {it.asname or name for it in ours if it.name in (name, "*")}
    modules = (one for it in ast.walk(tree) if isinstance(it, ast.Import) for one in it.names)
    names |= {f"{it.asname or it.name}.{name}" for it in modules if it.name == "pondlight"}
    calls = (it for it in ast.walk(tree) if isinstance(it, ast.Call))
    return [it for it in calls if ast.unparse(it.func) in names]


def may_take_chance(lines: list[ast.stmt]) -> bool:
    """Whether running these lines could draw a random number, or seed one."""
    run = (it for it in lines if not isinstance(it, ast.FunctionDef))
    calls = any(isinstance(node, ast.Call) for it in run for node in ast.walk(it))
    return calls and any("random" in ast.unparse(it) for it in lines)
