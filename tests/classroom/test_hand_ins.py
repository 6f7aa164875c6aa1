"""A class's folder as it really arrives."""

import io
import shutil
import zipfile

import pytest
from helpers import pondlight, refusal
from marks import class_table

from pondlight.classroom.lesson import find_lesson
from pondlight.classroom.marking.hand_ins import class_hand_ins

FIRST, SECOND, THIRD, FOURTH = map(find_lesson, "1234")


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


@pytest.mark.parametrize("is_zip", [False, True])
def test_a_downloaded_class_is_marked_inside_its_wrapper(work, is_zip):
    write(work, {"7B/Al/lesson_1.py": FIRST.solution, "7B/Bo_lesson_1.py": FIRST.starter})
    given = shutil.make_archive(work.parent / "download", "zip", work) if is_zip else work
    assert scores(class_table(1, given)) == {"Al": 5, "Bo": 0}


def zipped(files):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def test_an_untouched_starter_does_not_hide_work_in_last_weeks_file(work):
    carried_on = SECOND.solution.replace("Lesson 2: Garbage hurts", "Lesson 1: My fish")
    files = {"Al/lesson_1.py": carried_on, "Al/lesson_2.py": SECOND.starter}
    files |= {"Bo/lesson_1.py": FIRST.solution, "Bo/lesson_2.py": SECOND.starter}
    rows = class_table(2, write(work, files))
    assert scores(rows) == {"Al": 5, "Bo": 0} and rows["Bo"]["File"] == "Bo/lesson_2.py"


def test_code_tells_a_later_lessons_file_and_a_comment_does_not(work):
    files = {
        "Al.py": "# Lesson 4 is next week\n" + THIRD.solution,
        "Bo.py": FOURTH.starter.replace("Lesson 4", "Lesson 3"),
    }
    rows = class_table(3, write(work, files))
    assert scores(rows) == {"Al": 4, "Bo": 0} and "lesson 4's work" in rows["Bo"]["Note"]


GOOD = FIRST.solution


@pytest.mark.parametrize(
    ("files", "pupils"),
    [
        (
            {"Lesson 1 submissions.zip": zipped({"Al.py": GOOD, "Bo.py": GOOD}), "Cy.py": GOOD},
            "Al,Bo,Cy",
        ),
        (["Al/Lesson 1/nemo.py", "Bo/work/a/lesson_1.py"], "Al,Bo"),
        (["7A/Al.py", "7A/Bo.py", "7B/Al.py"], "7A/Al,7A/Bo,7B/Al"),
        (["Robins/Al.py", "Robins/Bo/lesson_1.py", "Late/Cy.py"], "Cy,Robins/Al,Robins/Bo"),
        (
            [
                "Student Work/Submitted files/Al/Lesson 1/Version 1/lesson_1.py",
                "Student Work/Submitted files/Al/Lesson 1/Version 2/lesson_1.py",
                "Student Work/Working files/Al/Lesson 1/lesson_1.py",
                "Student Work/Working files/Bo/Lesson 1/lesson_1.py",
            ],
            "Al,Bo",
        ),
        (
            ["Al/fish.py", "Al/my fish 2.py", "Al/al again.py", "Bo/lesson_1.py", "Bo/nemo.py"],
            "Al,Bo",
        ),
        (["Al.py", "Al v2.py", "Al final.py", "Al Fish.py", ".Bo.py"], "Al,Al Fish,Bo"),
        (
            ["leeal_12_345_lesson_1.py", "leeal_LATE_12_678_lesson_1-1.py", "ngbo_9_1_a.py"],
            "leeal,ngbo",
        ),
        ([f"Al Lee_{n}_assignsubmission_file/a.py" for n in (1, 2)], "Al Lee (1),Al Lee (2)"),
        ({"all.zip": zipped({"Al.zip": zipped({"lesson_1.py": GOOD}), "Bo.py": GOOD})}, "Al,Bo"),
    ],
)
def test_no_pupil_is_taken_for_another_pupils_version(work, files, pupils):
    files = files if isinstance(files, dict) else dict.fromkeys(files, GOOD)
    found = class_hand_ins(FIRST, write(work, files))
    assert sorted(it.pupil for it in found) == pupils.split(",")
    assert all(it.files and all(work.source == GOOD for work in it.files) for it in found)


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
