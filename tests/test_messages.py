import io
import runpy

import pytest
from babel.messages.pofile import read_po, write_po
from helpers import ROOT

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


def test_the_template_has_marked_and_declared_text():
    write_po(file := io.BytesIO(), SCRIPT["template"]())
    template = read_po(io.BytesIO(file.getvalue()))
    marked, scene, action, setting = "{player} wins!", "Koi Pond", "Drop food", "Time limit"
    assert all(it in template for it in (marked, scene, action, setting, "Close a hand"))
    assert template["a name of up to {count} letter"].pluralizable
    assert template["Delete {count} film?"].pluralizable and "All scores are deleted." in template
