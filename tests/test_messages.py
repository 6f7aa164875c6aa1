import csv
import io
import re
import runpy
import shutil
from functools import cache
from importlib import import_module

import pytest
from helpers import ROOT, pondlight, succeeds

from pondlight.app.persistence.language import starting_language
from pondlight.app.persistence.preferences import Preferences
from pondlight.classroom.lesson import find_lesson
from pondlight.classroom.simple.colour import Colour
from pondlight.classroom.simple.colour_names import NAMED, own_names
from pondlight.core.messages import LANGUAGES, set_language

SCRIPT = runpy.run_path(str(ROOT / "scripts" / "messages.py"))


def test_all_text_that_users_see_is_marked():
    assert SCRIPT["check"]() == []


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ('show("Feed the fish")', "not marked"),
        ('title = "Ready!"', "not marked"),
        ('show(f"{count} fish")', "not marked"),
        ('show(f"Round {count}")', "not marked"),
        ('canvas.text("or", rect)', "not marked"),
        ('raise UserError("That is too big.")', "not marked"),
        ('_("Hello, {name}").format(name="the fish")', "not marked"),
        ('Button("go", f"Go {way}")', "not marked"),
        ('_(f"{count}")', "put together"),
        ("_(first + second)", "put together"),
        ('_("{count}".format(count=1))', "put together"),
        ('_("{player} wins").format(name=1)', "does not supply player"),
        ('ngettext("One egg", "{count} eggs", n).format(n=n)', "does not supply count"),
        ('_("Close the { first").format()', "lone brace"),
        ('_("{} wins").format(name)', "no name"),
        ('show(_("{player} wins"))', "never filled"),
        ('x, _ = place; show(_("Go"))', "also a variable"),
        ('[_("Go") for _ in places]', "also a variable"),
        ('run(lambda *_: _("Go"))', "also a variable"),
        ('rows = {"Save preset": save}', "not marked"),
        ('pass\nTITLE = _("Go")', "on import"),
    ],
)
def test_the_check_finds_each_kind_of_fault(line, fault):
    assert any(fault in found for _, found in SCRIPT["faults"](f"def draw():\n    {line}"))


@pytest.mark.parametrize(
    "line",
    [
        '"""A docstring, in words."""',
        'show(_("Close the { first"))',
        'self.emit("egg_laid", by="bot")',
        'raise ValueError("for the programmer")',
        'run("SELECT name FROM fish")',
        'name = "Orange"  # not translated',
        'rewordings = {"division by zero": N_("nothing can be divided by zero.")}',
        'canvas.text("Pondlight", rect), lesson.text("page.md")',
        'Button("sneak", "Sneak about", ("left shift",))',
        'Scene(name="a", title="A pond", gestures=(("Wave a hand", "Feed"),))',
        'show(_("{player} wins!").format(player=name), [0 for _ in places])',
    ],
)
def test_the_check_passes_ids_and_marked_text(line):
    assert SCRIPT["faults"](f"def draw():\n    {line}") == []


@pytest.mark.parametrize(
    ("line", "is_a_fault"),
    [
        ('toast("Colour your fish in first.");', True),
        ("toast(`${count} drawings wait`);", True),
        ("toast(_(`Line ${line}`));", True),
        ('toast(_("Line {line}", { line })); // Some words', False),
        ('make("p", { className: "card step" });', False),
    ],
)
def test_the_check_reads_pages_scripts(line, is_a_fault):
    assert bool(list(SCRIPT["script_faults"](line))) == is_a_fault


@pytest.fixture(scope="module")
def catalogues():
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(ROOT / "scripts")
        script = import_module("catalogues")
        patch.setattr(script, "template", cache(script.template))
        yield script


def test_the_template_has_marked_and_declared_text_and_that_of_pages_and_lessons(catalogues):
    template = catalogues.template()
    marked, scene, action, setting = "{player} wins!", "Koi Pond", "Drop food", "Time limit"
    assert all(it in template for it in (marked, scene, action, setting, "Close a hand"))
    assert template["a name of up to {count} letter"].pluralizable
    assert template["Delete {count} film?"].pluralizable and "All scores are deleted." in template
    page, script, goal, stage = "Who are you?", "Kept on this device", "Eating heals", "Moonshot"
    assert all(it in template for it in (page, script, goal, stage, "Fill in the gaps:"))


def test_every_message_is_translated(catalogues):
    assert catalogues.check() == []


def test_a_missing_or_broken_translation_is_found(catalogues, tmp_path, monkeypatch):
    for path in catalogues.CATALOGUES.iterdir():
        shutil.copy(path, tmp_path)
    spanish = (tmp_path / "es.po").read_text(encoding="utf-8")
    changes = {"¡Gana {player}!": "¡Gana {jugador}!", '"Acércate"': '""', '"Come back!"': '"Back!"'}
    for old, new in changes.items():
        spanish = spanish.replace(old, new)
    (tmp_path / "es.po").write_text(spanish, encoding="utf-8")
    monkeypatch.setattr(catalogues, "CATALOGUES", tmp_path)
    monkeypatch.setattr(catalogues, "LANGUAGES", {"en": "", "es": ""})
    found = " ".join(catalogues.check())
    assert all(it in found for it in ("placeholders", "not translated", "missing", "out of date"))


@pytest.mark.parametrize(
    ("named", "system", "chosen", "used"),
    [
        ("", "fr_CA.UTF-8", "auto", "fr"),
        ("", "pt_BR.UTF-8", "auto", "en"),
        ("", "C.UTF-8", "de", "de"),
        ("es", "de_DE.UTF-8", "fr", "es"),
        ("en", "en_US.UTF-8", "fr", "en"),
        ("es_MX", "C", "fr", "es"),
        ("en_GB:en", "en_GB.UTF-8", "fr", "fr"),  # as a desktop sets it
        ("ca_ES:es", "ca_ES.UTF-8", "auto", "es"),
    ],
)
def test_the_language_to_start_in(named, system, chosen, used, monkeypatch):
    for name, value in {"LANGUAGE": named, "LC_ALL": system}.items():
        monkeypatch.setenv(name, value)
    (preferences := Preferences()).change("language", chosen)
    preferences.store()
    assert starting_language() == used


@pytest.mark.parametrize(
    "names",
    [
        ("light blue", "azul claro", "Bleu clair", "hellblau", "hell blau", "LIGHT_BLUE"),
        ("dark green", "verde oscuro", "vert foncé", "vert fonce", "dunkelgrün", "dunkelgruen"),
        ("white", "blanca", "blanc", "weiß", "WEISS"),
        ("brown", "marrón", "marron", "braun"),
        ("navy", "azul marino", "bleu marine", "marineblau"),
    ],
)
def test_a_pupils_colour_has_a_name_in_every_language(names):
    assert {str(Colour(it)) for it in names} == {names[0]}


@pytest.mark.parametrize("code", LANGUAGES)
def test_each_colour_on_a_lessons_page_is_the_one_that_it_shows(code):
    set_language(code)
    assert [str(Colour(it)) for it in own_names()] == list(NAMED)


def test_a_class_is_marked_the_same_in_any_language(tmp_path):
    set_language("de")
    lesson = find_lesson("2")
    solution = lesson.solution.replace('"red"', '"rojo"').replace("Help!", "Au secours !")
    files = {"Ana": solution, "Ben": lesson.translated_file("starter.py"), "Cy": "size = = 1"}
    for name, text in files.items():
        (tmp_path / f"{name}.py").write_text(text, encoding="utf-8")
    table = pondlight("learn", "check", 2, tmp_path, LANGUAGE="fr").stdout
    heading, ana, ben, cy = csv.reader(io.StringIO(table))
    assert heading[4] == "Une canette enlève 20 de santé" and ana[2] == "5"
    assert "inchangé" in ben[-2] and "ligne 1" in cy[-1]


def test_a_lab_report_is_written_in_the_language(tmp_path):
    (file := tmp_path / "quick.toml").write_text('question = "Q?"\nrepeats = 1\nduration = 3')
    succeeds("lab", "run", file, "--out", tmp_path / "out", "--workers", 1, LANGUAGE="pseudo")
    report = (tmp_path / "out/report.html").read_text(encoding="utf-8")
    # Latin names stay, and so do the names of settings, which are what one types.
    report, settings = report.rsplit("<table>", 1)
    report += re.sub("<tr><td>.*?</td>", "", settings)
    words = re.sub(r"(?s)<(style|code|metadata|i)\b.*?</\1>|<[^>]*>", " ", report)
    assert "Théññ ànswérñññ" in words
    assert set(re.findall(r"\b[A-Za-z][a-z]{2,}\b", words)) == set()
