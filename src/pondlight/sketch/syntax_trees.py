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
    imports = [it for it in ast.walk(tree) if isinstance(it, ast.ImportFrom)]
    ours = [one for it in imports if it.module == "pondlight" for one in it.names]
    taken = {one.asname or one.name for it in imports for one in it.names}
    taken |= {it.name for it in tree.body if isinstance(it, ast.FunctionDef | ast.ClassDef)}
    names = {it.asname or name for it in ours if it.name == name}
    names |= {name for it in ours if it.name == "*"} - taken
    modules = (one for it in ast.walk(tree) if isinstance(it, ast.Import) for one in it.names)
    names |= {f"{it.asname or it.name}.{name}" for it in modules if it.name == "pondlight"}
    calls = (it for it in ast.walk(tree) if isinstance(it, ast.Call))
    return [it for it in calls if ast.unparse(it.func) in names]


def may_use(module: str, lines: list[ast.stmt]) -> bool:
    """Whether running these lines could call on a module, such as `random`."""
    run = (it for it in lines if not isinstance(it, ast.FunctionDef))
    calls = any(isinstance(node, ast.Call) for it in run for node in ast.walk(it))
    calls |= any(getattr(it, "decorator_list", None) for it in lines)
    return calls and any(module in ast.unparse(it) for it in lines)


def waiting_for(call: ast.Call, tree: ast.Module) -> ast.stmt | None:
    """Return a line that counts on the call returning: one after it, or a `with` or `try`."""
    parents = {child: it for it in ast.walk(tree) for child in ast.iter_child_nodes(it)}
    waiting: list[ast.AST] = [call]
    for node in waiting:  # which grows, outwards and through the callers of a `def main():`
        parent = parents.get(node)
        if isinstance(node, ast.FunctionDef):
            named = (it for it in parents if isinstance(it, ast.Name) and it.id == node.name)
            waiting += [it for it in named if it not in waiting]
        elif isinstance(node, ast.With | ast.Try):
            return node
        elif parent:
            for block in getattr(parent, "body", None), getattr(parent, "orelse", None):
                if isinstance(block, list) and node in block[:-1]:
                    after: ast.stmt = block[block.index(node) + 1]
                    if not isinstance(after, ast.Return):
                        return after
            waiting += [parent] * (parent not in waiting)
    return None
