import tomllib
from pathlib import Path

import pytest
from marks import mark, marked_row

from pondlight.classroom.lesson import find_lesson
from pondlight.classroom.marking.table import report

OPENING = 'from pondlight.classroom import Colour, Fish, drop_pellet\nmy_fish = Fish("Bo")\n'
TABLE = tomllib.loads(Path(__file__).with_name("mistakes.toml").read_text("utf-8"))["mistake"]
LESSON = find_lesson("1")


def marked(work, content):
    (path := work / "my_fish.py").write_bytes(content)
    return mark(LESSON, path)


@pytest.mark.parametrize("row", TABLE, ids=lambda row: row["code"].split("\n")[-1].strip())
def test_a_beginners_mistake_is_told_with_its_line(work, row):
    mistake = marked(work, f"{OPENING}{row['code']}\n".encode()).mistake
    assert (mistake.line - 2, mistake.words) == (row["line"], row["told"])
    assert mistake.code == row["code"].split("\n")[row["line"] - 1].strip()


@pytest.mark.parametrize("ending", ["\r\n", "\r"])
def test_a_file_from_notepad_works_and_keeps_its_line_numbers(work, ending):
    text = LESSON.text("solution.py").replace("Bubbles", "Zoë 李")
    marks = marked(work, text.replace("\n", ending).encode("utf-8-sig"))
    assert marks.met == set(LESSON.goals) and marks.fish["name"] == "Zoë 李"
    broken = f"{OPENING}\nmy_fish.helth = 1\n".replace("\n", ending).encode("utf-8-sig")
    assert marked(work, broken).mistake.told("my_fish.py") == (
        'my_fish.py, line 4: a fish has no "helth". Did you mean "health"?'
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (OPENING.encode("utf-16"), "UTF-8"),
        (f'{OPENING}my_fish.name = "Zoë"'.encode("cp1252"), "UTF-8"),
        (b"{\\rtf1 name = 3}", "word processor"),
        (b"#" * 100_001, "over 100 kB"),
        (b"import random\nrandom._os._exit(0)", "shut down"),
    ],
    ids=["utf-16", "ansi", "rtf", "huge", "vanishing"],
)
def test_a_file_that_cannot_run_is_told_why(work, content, cause):
    (path := work / "my_fish.py").write_bytes(content)
    assert cause in report(LESSON, marked_row(LESSON, path))


def test_ordinary_python_is_not_taken_for_a_mistake(work):
    (work / "random.py").write_text("raise SystemExit")
    code = """
import random
import math
class Hungry(Fish):
    speed = 7
    def __init__(self):
        self.hunger = random.random()
    def act(self):
        self.size += 1
        self.swim_to(self.nearest_fish())
def when_hit(fish):
\tfish.health -= 500
Hungry()
my_fish.size, my_fish.colour = math.sqrt(81), "Light Blue"
"""
    marks = marked(work, (OPENING + code).encode())
    assert marks.mistake is None
    assert (marks.fish["size"], marks.fish["colour"]) == (9, "light blue")
    assert not (work / "__pycache__").exists()
