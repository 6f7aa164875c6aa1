"""A class's folder as it really arrives."""

import shutil
import zipfile

import pytest
from helpers import pondlight, refusal
from marks import class_table

from pondlight.classroom.lesson import find_lesson

FIRST, SECOND, THIRD = map(find_lesson, "123")


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder


def scores(rows):
    return {pupil: int(row["Goals met"]) for pupil, row in rows.items()}


def test_every_hand_in_has_a_row_that_names_its_file(cases):
    rows = class_table(1, cases / "class/hand-ins")
    assert {pupil: (row["File"], int(row["Goals met"])) for pupil, row in rows.items()} == {
        "Copy of lesson_1.py": ("Copy of lesson_1.py", 5),
        "Pupil 01": ("Pupil 01.py", 5),
        "Pupil 02": ("Pupil 02.py.txt", 5),
        "Pupil 03": ("Pupil 03.txt", 5),
        "Pupil 04": ("Pupil 04", 5),
        "Pupil 05": ("Pupil 05.zip/lesson_1.py", 5),
        "Pupil 06": ("Pupil 06.py.docx", 0),
        "Pupil 07": ("Pupil 07/lesson_1 (1).py", 5),
        "Pupil 08": ("Pupil 08.py", 0),
        "Pupil 09": ("Pupil 09.py", 0),
        "Pupil 10": ("Pupil 10.py", 5),
    }
    notes = {
        "Copy of lesson_1.py": "whose it is",
        "Pupil 06": "word processor",
        "Pupil 07": "2 versions",
        "Pupil 08": "lesson 3's work",
        "Pupil 09": "empty",
    }
    for pupil, row in rows.items():
        assert notes[pupil] in row["Note"] if pupil in notes else not row["Note"]
        assert bool(row["Mistake"]) == (pupil == "Pupil 10")
    assert "line 11: a bracket" in rows["Pupil 10"]["Mistake"]


def test_a_pupils_files_are_gathered_and_nameless_ones_are_kept_apart(work):
    headless = THIRD.solution.partition("\n")[2]
    files = {
        "Al.py": FIRST.starter,
        "al - Copy (2).py": FIRST.solution,
        "Bo lesson_1.py": FIRST.starter,
        "Bo lesson_3.py": THIRD.solution,
        "Cy.py": headless,
        "Di.Jones": FIRST.solution,
        "Ed/screenshot.png": b"\x89PNG",
        "Fay.zip": b"PK\3\4 cut off",
        "lesson_1.py": FIRST.solution,
        "lesson_1 (1).py": FIRST.starter,
        "lesson_1_page.html": "",
        "Thumbs.db": "",
        "._Al.py": b"\0\5",
    }
    rows = class_table(1, write(work, files))
    assert scores(rows) == {
        **{"al": 5, "Bo": 0, "Cy": 0, "Di.Jones": 5, "Ed": 0, "Fay": 0},
        **{"lesson_1.py": 5, "lesson_1 (1).py": 0},
    }
    for pupil, words in {"Bo": "starter", "Cy": "lesson 3", "Ed": "picture", "Fay": "zip"}.items():
        assert words in rows[pupil]["Note"]


def test_work_that_carried_on_in_last_weeks_file_counts(work):
    carried_on = SECOND.solution.replace("Lesson 2: Garbage hurts", "Lesson 1: My fish")
    (row,) = class_table(2, write(work, {"Al/lesson_1.py": carried_on})).values()
    assert row["Goals met"] == "5" and "lesson 1's file" in row["Note"]


@pytest.mark.parametrize("zipped", [False, True])
def test_a_downloaded_class_is_marked_inside_its_wrapper(work, zipped):
    write(work, {"7B/Al/lesson_1.py": FIRST.solution, "7B/Bo_lesson_1.py": FIRST.starter})
    given = shutil.make_archive(work.parent / "download", "zip", work) if zipped else work
    assert scores(class_table(1, given)) == {"Al": 5, "Bo": 0}


def test_a_zip_is_never_unpacked_and_a_huge_one_is_refused_unread(work):
    with zipfile.ZipFile(work / "Al.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("lesson_1.py", "#" * 50_000_000)
    assert "over 100 kB" in class_table(1, work)["Al"]["Note"]
    assert [it.name for it in work.iterdir()] == ["Al.zip"]
    write(work, {f"{number}.py": "" for number in range(500)})
    assert "over 500" in refusal("learn", "check", 1, work)


def test_control_characters_reach_neither_the_table_nor_the_terminal(work):
    source = FIRST.solution.replace("Bubbles", "\\x1b[2J") + 'raise ValueError("\\x1b]0;x\\x07")'
    write(work, {"Al\x1b[31m\u202e.py": source})
    done = pondlight("learn", "check", 1, work, "--out", out := work.parent / "marks.csv")
    assert "ValueError" in out.read_text()
    assert not {"\x1b", "\x07", "\u202e"} & set(done.stdout + done.stderr + out.read_text())
