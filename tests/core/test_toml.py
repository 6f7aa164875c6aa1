"""Every reader of TOML refuses an odd file plainly."""

import tomllib
from contextlib import suppress
from pathlib import Path

import pytest
from helpers import ROOT, refusal

from pondlight.classroom.lesson import read_lesson
from pondlight.core.errors import UserError
from pondlight.core.files import read_text, read_toml
from pondlight.exhibit.programme import read_programme
from pondlight.lab.experiment import find_experiment
from pondlight.scenes import SCENES
from pondlight.scenes.orbs.stage_file import parse_stage

READERS = {
    "settings": SCENES["tank"].settings().changed_by_file,
    "show": read_programme,
    "experiment": lambda path: find_experiment(str(path)),
    "stage": lambda path: parse_stage(read_text(path), path),
    "lesson": lambda path: read_lesson(path.parent),
}
CASES = {"deep": "nested", "long-number": "over 100 characters", "dotted": "parts with dots"}
ODD_VALUES = ["[]", "[[1]]", "{}", "{a = 1}", "[{}]", "1979-05-27", "07:32:00", "nan", "-inf"]
ODD_VALUES += ["true", "-1", "9" * 99, "1e308", '""', f'"{"x" * 3000}"', f'"{"x" * 3000}.toml"']
SOUND_FILES = {
    "settings": "fish = 5\nfeeder = true\nspeed = 1.5\nspecies_a = 'Burbot'",
    "show": "inputs = 'a.mp4'\nstatus = 'a.json'\ndisplay = 1\nstaff_key = 'f9'\n[hours]\n"
    "daily = '10-17'\n[[play]]\nscene = 'orbs'\nfind = 'hands'\nminutes = 1\nsettings.stage = 1",
    "experiment": "question = 'Why?'\nspecies = ''\nrepeats = 1\nsettings.fish = 50\n"
    "sweep.temperature = [10, 20]",
    "stage": "par = 1\n[[dispenser]]\nat = [0, 1]\n[[goal]]\nname = 'a'\nat = [0, 3]\n"
    "[[trigger]]\nwhen = 'a'\nthen = 'a'\n[[solution]]\nthrow = [0, 3]",
}


@pytest.mark.parametrize("reader", READERS)
@pytest.mark.parametrize("case", CASES)
def test_the_shared_cases_are_refused_by_every_reader(cases, tmp_path, reader, case):
    (path := tmp_path / "lesson.toml").write_bytes((cases / f"files/{case}.toml").read_bytes())
    with pytest.raises(UserError, match=CASES[case]):
        READERS[reader](path)


@pytest.mark.parametrize(
    ("case", "command"),
    [
        ("deep", "simulate tank --config"),
        ("long-number", "exhibit"),
        ("dotted", "lab run --out results"),
    ],
)
def test_a_command_refuses_them_in_one_line(cases, tmp_path, case, command):
    said = refusal(*command.split(), cases / f"files/{case}.toml", cwd=tmp_path)
    assert CASES[case] in said and said.count("\n") == 1


@pytest.mark.parametrize(
    "text",
    [
        "a = " + "{a = " * 5000,
        "[" + '"a" . ' * 20_000 + "a]",
        "a = 0x" + "f" * 9000,
        "a = [" + "1," * 400_000 + "]",
        'a = "' + "x" * 900_000 + '"',
        r'a = "x\u0000.py"',
        'a = """x""""\nb = ' + "[" * 5000,
        "a = '\\'\nb = " + "[" * 5000,
    ],
    ids=lambda text: text[:12],
)
def test_their_relatives_are_refused_before_parsing(tmp_path, text):
    (path := tmp_path / "odd.toml").write_text(text)
    with pytest.raises(UserError, match="Check that it is the right file"):
        read_toml(path)


def test_texts_and_comments_may_hold_anything_and_our_own_files_pass(tmp_path):
    odd = "[" * 50 + "a." * 50 + "9" * 200
    lines = f"# it's {odd}", f'a = "\\"{odd}"', f"b = '''{odd}\n'{odd}'''", r"c = 'C:\u0000'"
    (path := tmp_path / "sound.toml").write_text("\n".join(lines))
    for one in path, *Path(ROOT / "src").rglob("*.toml"):
        assert read_toml(one) == tomllib.loads(one.read_text(encoding="utf-8"))


@pytest.mark.parametrize("reader", SOUND_FILES)
def test_a_value_of_any_wrong_shape_gives_no_traceback(tmp_path, reader):
    (path := tmp_path / "odd.toml").write_text(SOUND_FILES[reader])
    READERS[reader](path)
    lines = SOUND_FILES[reader].splitlines()
    for number, line in enumerate(lines):
        for value in ODD_VALUES:
            changed = f"{line.partition('=')[0].strip('[]')} = {value}"
            path.write_text("\n".join([*lines[:number], changed, *lines[number + 1 :]]))
            with suppress(UserError):
                READERS[reader](path)


@pytest.mark.parametrize(
    ("text", "cause"), [("a =\u00a01", "no-break"), ("a = \u201cb\u201d", "curly"), ("```", "```")]
)
def test_what_came_along_with_a_paste_is_named(tmp_path, text, cause):
    (path := tmp_path / "pasted.toml").write_text(text, encoding="utf-8")
    with pytest.raises(UserError, match=cause):
        read_toml(path)


@pytest.mark.parametrize("text", ["", "# to do\n", "[settings]\n[sweep]\n"])
def test_an_empty_experiment_is_refused(tmp_path, text):
    (path := tmp_path / "empty.toml").write_text(text)
    with pytest.raises(UserError, match="no experiment in it"):
        find_experiment(str(path))
