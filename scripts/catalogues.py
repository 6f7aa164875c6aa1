"""Keeps the translations in src/pondlight/locale in step with the product.

python scripts/catalogues.py update     brings each language's .po up to date, and compiles its .mo
python scripts/catalogues.py check      lists what is missing, out of date or wrongly translated
"""

import ast
import io
import re
import sys
import tomllib
from collections import Counter
from collections.abc import Callable, Iterator
from importlib import import_module
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from messages import LESSONS, SOURCE, called, marked, source_files

from pondlight.classroom.lesson import built_in, finished_tank
from pondlight.classroom.simple.colour_names import NAMES
from pondlight.core import translated_files as files
from pondlight.core.messages import CATALOGUES, ENGLISH, LANGUAGES
from pondlight.core.scene import COLLECTION_TEXT, load
from pondlight.core.settings import Settings, label_id
from pondlight.lab.experiment import BUILT_IN, find_experiment
from pondlight.lab.pupil.investigations import WORKSHEETS
from pondlight.scenes import SCENES
from pondlight.scenes.cubed.puzzles.catalogue import PUZZLES
from pondlight.scenes.orbs.catalogue import FOLDER as STAGES
from pondlight.scenes.tank.ecology.species import SPECIES, assumptions

# What a translation must keep, in any order: placeholders, tags and the rows of a table.
KEPT = re.compile(r"(?m)\{[^{}]*\}|</?\w[^<>]*>|^\|")
THOUSANDS = ":,}"  # a translation may leave this out, where a comma would mark decimals

Found = Iterator[tuple[Path, str | tuple[str, ...]]]


def in_python() -> Found:
    for path in source_files():
        tree = ast.parse(path.read_bytes())
        yield from ((path, it) for _, it in sorted(marked(tree), key=lambda it: it[0]))
        if any(called(node) == "setting" for node in ast.walk(tree)):
            yield from ((path, it) for it in settings_text(path))
    figures = [it for species in SPECIES.values() for it in species.figures.values()]
    for figure in *figures, *assumptions({"life_span": 1}).values():
        yield SOURCE / "scenes/tank/ecology/species.py", figure.source
    for collection in (load(it.keepsakes) for it in SCENES.values() if it.keepsakes):
        for ids in map(collection.message_ids, COLLECTION_TEXT):
            yield SOURCE / "core/scene.py", ids if len(ids) > 1 else ids[0]


def settings_text(path: Path) -> Iterator[str]:
    """A setting's label comes from its name, and its choices are seldom written in the call."""
    name = ".".join(path.relative_to(SOURCE.parent).with_suffix("").parts)
    for value in vars(import_module(name)).values():
        if isinstance(value, type) and issubclass(value, Settings) and value.__module__ == name:
            for setting, it in value.declarations().items():
                choices = () if setting == "language" else it.choices
                yield from filter(None, (label_id(setting), it.meaning, it.unit, *choices))


def pieces(paths: Iterator[Path], translated: Callable[[str, files.Translate], str]) -> Found:
    for path in sorted(paths):
        found: list[str] = []
        translated(path.read_text(encoding="utf-8"), lambda it, to=found: to.append(it) or it)
        yield from ((path, it) for it in found)


def in_other_files() -> Found:
    yield from pieces(SOURCE.rglob("*.html"), files.translated_html)
    for path in sorted(SOURCE.rglob("*.js")):
        yield from ((path, it) for it in files.script_messages(path.read_text(encoding="utf-8")))
    for lesson in *built_in(), finished_tank():
        words = lesson.title, lesson.idea, *lesson.goals
        yield from ((lesson.folder, it) for it in words)
    yield from pieces(LESSONS.glob("*/s*.py"), files.translated_comments)  # starter and solution
    yield from pieces(LESSONS.rglob("*.md"), files.translated_markdown)
    yield from pieces(WORKSHEETS.glob("*.md"), files.translated_markdown)
    yield from ((SOURCE / "lab/experiments", find_experiment(it).question) for it in BUILT_IN)
    for puzzle in PUZZLES:
        yield from ((SOURCE / "scenes/cubed/puzzles", it) for it in (puzzle.title, puzzle.lesson))
    for path in sorted(STAGES.glob("*.toml")):
        document = tomllib.loads(path.read_text(encoding="utf-8"))
        for table in document.get("chapter", [document]):
            for key in "title", "lesson", "hint", "insight":
                yield path, " ".join(table.get(key, "").split())


def template() -> Catalog:
    catalog = Catalog()
    for path, message in *in_python(), *in_other_files():
        if message and message != "Pondlight":
            catalog.add(message, locations=[(path.relative_to(SOURCE).as_posix(), None)])
    for message in catalog:
        message.flags.clear()  # Babel takes "{share}% of" for printf's style
    return catalog


def stored(code: str) -> Catalog:
    if not (path := CATALOGUES / f"{code}.po").exists():
        return Catalog(code, project="Pondlight", fuzzy=False)
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def compiled(catalog: Catalog) -> bytes:
    write_mo(file := io.BytesIO(), catalog)
    return file.getvalue()


def update() -> None:
    wanted = template()
    for code in LANGUAGES.keys() - {ENGLISH}:
        catalog = stored(code)
        catalog.update(wanted, no_fuzzy_matching=True, update_creation_date=False)
        for message in catalog:
            message.flags &= {"fuzzy"}
        with (CATALOGUES / f"{code}.po").open("wb") as file:
            write_po(file, catalog, width=0, ignore_obsolete=True, include_lineno=False)
        (CATALOGUES / f"{code}.mo").write_bytes(compiled(stored(code)))


def kept(text: str) -> Counter[str]:
    return Counter(KEPT.findall(text.replace(THOUSANDS, "}")))


def fault_in(message: Message) -> str:
    english, forms = ((it,) if isinstance(it, str) else it for it in (message.id, message.string))
    if not all(forms) or message.fuzzy:
        return "is not translated"
    if any(kept(it) not in map(kept, english) for it in forms):
        return "has other placeholders, tags or rows than the English"
    if message.id == NAMES and forms[0].count(", ") != NAMES.count(", "):
        return "has another number of colours"
    return ""


def check() -> list[str]:
    found, wanted = [], [it.id for it in template() if it.id]
    for code in sorted(LANGUAGES.keys() - {ENGLISH}):
        catalog = stored(code)
        for english in wanted:
            message = catalog.get(english)
            if fault := fault_in(message) if message and message.id == english else "is missing":
                found.append(f"{code}.po: {english!r} {fault}")
        if (CATALOGUES / f"{code}.mo").read_bytes() != compiled(catalog):
            found.append(f"{code}.mo is out of date. Run: python scripts/catalogues.py update")
    return found


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["update"]:
            update()
        case ["check"]:
            sys.exit("\n".join(check()) or 0)
        case _:
            sys.exit(__doc__)
