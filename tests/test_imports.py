import ast
import graphlib
import re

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


def test_the_exhibit_and_vr_use_no_private_member_of_the_window_loop():
    def private(*modules):
        nodes = (it for name in modules for it in ast.walk(ast.parse(MODULES[name].read_text())))
        names = {getattr(it, "attr", getattr(it, "name", None)) or "" for it in nodes}
        return {it for it in names if it.startswith("_") and not it.endswith("_")}

    loop = private("pondlight.app.window.loop", "pondlight.app.window.app")
    assert "_unsaved" in loop
    assert loop & private("pondlight.exhibit.kiosk", "pondlight.app.vr.app") == set()


def test_the_architecture_page_names_real_code():
    page = (ROOT / "docs/about/architecture.md").read_text(encoding="utf-8")
    named = re.findall(r"`([\w.]+)`\s+\(`([\w/]+\.py)`\)", page)
    assert len(named) > 15
    for name, file in named:
        code = (SOURCE / "pondlight" / file).read_text(encoding="utf-8")
        assert all(re.search(rf"(def|class) {part}\b", code) for part in name.split(".")), name


def test_no_files_import_each_other_in_a_circle():
    graph = {name: set(imported_by(path)) & MODULES.keys() for name, path in MODULES.items()}
    assert len(graph) > 300 and graph["pondlight.game.phases"]
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError as circle:
        pytest.fail(" <- ".join(circle.args[1]))
