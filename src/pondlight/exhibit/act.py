"""One [[play]] entry of a show's file."""

import ast
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from typing import Any

from pondlight.core.errors import UserError
from pondlight.core.files import file_sha256, typed_path
from pondlight.core.inputs import SettingValue
from pondlight.core.messages import _, in_every_language
from pondlight.core.scene import Scene, load
from pondlight.core.settings import Settings, declared_name, setting
from pondlight.exhibit.tables import check_keys, check_types, wrong_type
from pondlight.inputs.documents import read_document
from pondlight.inputs.vision import check_find
from pondlight.scenes import SCENES, find_scene
from pondlight.sketch.helper_files import helper_trees
from pondlight.sketch.mistakes import CodeError
from pondlight.sketch.runs import ending_on_failure
from pondlight.sketch.scene_file import read_declared, read_scene
from pondlight.sketch.users_file import UsersFile

ACT_KEYS = ("scene", "find", "settings", "minutes")


class ActLength(Settings):
    minutes: float = setting(5.0, "How long it plays", 0.01, 24 * 60, "minutes")


@dataclass
class Act:
    scene: Scene
    changes: Mapping[str, SettingValue]
    seconds: float
    # Reading a sketch runs it, so until its first turn the scene has only a name and a title.
    read_sketch: Callable[[], "Act"] | None = None

    @property
    def shows_drawings(self) -> bool:
        return self.scene.world == SCENES["tank"].world and not self.changes.get("ecology")

    def make_ready(self) -> None:
        if self.read_sketch:
            ready = self.read_sketch()
            self.scene, self.changes = ready.scene, ready.changes


@contextmanager
def naming_entry(number: int) -> Iterator[None]:
    try:
        yield
    except UserError as error:
        words = _("[[play]] number {number}: {error}")
        raise UserError(words.format(number=number, error=error)) from None


def read_act(table: dict[str, Any], number: int, folder: Path, to_play: bool) -> Act:
    with naming_entry(number):
        name, changes = table.get("scene"), table.get("settings", {})
        if not isinstance(name, str) or not isinstance(changes, dict):
            words = _('It needs scene = "NAME", and may have settings = {example}.')
            raise UserError(words.format(example="{ fish = 100 }"))
        if not name.lower().endswith(".py"):
            return _act(_built_in(name), table, folder)
        path = (file := UsersFile(folder / name)).path
        if not (file.is_sketch or to_play):
            return _act(read_declared(path), table, folder)
        if not file.is_sketch:
            with suppress(CodeError):  # its turn meets the mistake again, and lists it as a fault
                return _act(_scene_of_classes(path, _version(path)), table, folder)
        known = _class_attributes(path)
        for typed in changes:
            declared_name(typed, known)
        unread = Scene(path.stem, "", "", title=file.title, file=path)
        seconds = _act(unread, table | {"settings": {}}, folder).seconds
        return Act(unread, changes, seconds, partial(_run_sketch, path, table, number, folder))


def _built_in(name: str) -> Scene:
    titles = {t.lower(): it.name for it in SCENES.values() for t in in_every_language(it.title)}
    return find_scene(titles.get(name.lower(), name))


def _run_sketch(path: Path, table: dict[str, Any], number: int, folder: Path) -> Act:
    with naming_entry(number):
        return _act(read_scene(path, seed=None), table, folder)


@cache
def _scene_of_classes(path: Path, version: tuple[str | None, ...]) -> Scene:
    """It runs once, as an import does, and not again for each edit of the show."""
    with ending_on_failure(path):
        return read_scene(path)


def _version(path: Path) -> tuple[str | None, ...]:
    return tuple(map(file_sha256, helper_trees(path)))


def _class_attributes(path: Path) -> list[str]:
    """Return every name that may be one of a sketch's settings."""
    nodes = (node for tree in helper_trees(path).values() if tree for node in ast.walk(tree))
    lines = (line for node in nodes if isinstance(node, ast.ClassDef) for line in node.body)
    return [ast.unparse(it.target) for it in lines if isinstance(it, ast.AnnAssign)]


def _act(scene: Scene, table: dict[str, Any], folder: Path) -> Act:
    for key in table.keys() & scene.settings.declarations().keys() - {"minutes"}:
        raise UserError(
            _('"{key}" is a setting. Write settings = {{ {key} = ... }}.').format(key=key)
        )
    check_keys(table, ACT_KEYS)
    check_types(table, ActLength)
    check_types(changes := table.get("settings", {}), scene.settings)
    find = table.get("find", [])
    if not all(isinstance(it, str) for it in (find if isinstance(find, list) else [find])):
        raise wrong_type("find", find, _('words in quotes, such as ["hands", "silhouettes"]'))
    if find:
        scene = replace(scene, tracks=check_find(re.findall(r"\w+", str(find).lower())))
    changes = {name: _beside(value, folder) for name, value in changes.items()}
    settings = scene.settings().changed(changes)
    if scene.document and (path := load(scene.document).path(settings)):
        read_document(load(scene.document), path)
    length = ActLength().changed({"minutes": table["minutes"]} if "minutes" in table else {})
    return Act(scene, scene.settings().checked(changes), 60 * length.minutes)


def _beside(value: object, folder: Path) -> object:
    """A file that a setting names, such as a stage, lies beside the show."""
    is_file = isinstance(value, str) and value.lower().endswith(".toml")
    return str(folder / typed_path(str(value))) if is_file else value
