import ast
import graphlib

import pytest
from helpers import ROOT

SOURCE = ROOT / "src"
MODULES = {
    ".".join(path.relative_to(SOURCE).with_suffix("").parts).removesuffix(".__init__"): path
    for path in SOURCE.rglob("*.py")
}


def imported_by(path):
    """Every import counts: those inside a function, and those that are only for types."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (it.name for it in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            for it in node.names:
                whole = f"{node.module}.{it.name}"
                yield whole if whole in MODULES else node.module


def test_no_files_import_each_other_in_a_circle():
    graph = {name: set(imported_by(path)) & MODULES.keys() for name, path in MODULES.items()}
    assert len(graph) > 300 and graph["pondlight.game.phases"]
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError as circle:
        pytest.fail(" <- ".join(circle.args[1]))
