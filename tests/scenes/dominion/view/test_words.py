import ast
import re
from pathlib import Path

from pondlight.scenes import dominion
from pondlight.scenes.dominion.controls.guide import LESSONS
from pondlight.scenes.dominion.overlay import words
from pondlight.scenes.dominion.rules.pieces import TASKS

SOURCE = "\n".join(
    path.read_text(encoding="utf-8")
    for path in Path(dominion.__file__).parent.rglob("*.py")
    if path.name != "words.py"
)


def written_ids(function, place):
    """Yield the pattern of each id that a call is given, with the names of its details."""
    for call in ast.walk(ast.parse(SOURCE)):
        if isinstance(call, ast.Call) and ast.unparse(call.func).endswith(function):
            given = call.args[place]
            for it in (given.body, given.orelse) if isinstance(given, ast.IfExp) else (given,):
                if isinstance(it, ast.Constant | ast.JoinedStr):
                    pattern = re.sub(r"\{.*?\}", r"\\w+", ast.unparse(it).lstrip("f").strip("'"))
                    yield pattern, [keyword.arg for keyword in call.keywords]


def test_every_refusal_and_reason_has_a_sentence_that_its_details_fill():
    cases = [(words.REFUSALS, it) for it in written_ids("Refused", 0)]
    cases += [(words.REASONS, it) for it in written_ids("_say", 1) if it[0] != "delivering"]
    assert len(cases) > 30
    for table, (pattern, details) in cases:
        ids = [pattern] if pattern in table else table.keys() - {it for _, (it, _) in cases}
        sentences = [table[id] for id in ids if re.fullmatch(pattern, id)]
        assert sentences, pattern
        for sentence in sentences:
            sentence.format_map(dict.fromkeys(details, 1))
    assert all(f"cannot_{task}" in words.REFUSALS for task in TASKS)


def test_a_lesson_names_the_players_own_way_to_choose():
    assert words.lesson("hatch", "hand", "Fist").startswith("Make a fist on your lab")
    assert words.lesson("hatch", "pad", "A").startswith("Press A on your lab")
    assert all(words.lesson(lesson.id, "mouse", "Click") for lesson in LESSONS)
