"""Marking pupils' files in tests."""

import csv
import io

from helpers import pondlight

from pondlight.classroom.marking.hand_ins import single_hand_in
from pondlight.classroom.marking.rows import mark_hand_in


def marked_row(lesson, path):
    return mark_hand_in(lesson, single_hand_in(lesson, path))


def mark(lesson, path):
    return marked_row(lesson, path).marks


def class_table(lesson, folder):
    """The rows that `learn check` prints, by pupil."""
    done = pondlight("learn", "check", lesson, folder)
    assert "Traceback" not in done.stderr, done.stderr
    rows = list(csv.DictReader(io.StringIO(done.stdout)))
    assert len({row["Pupil"] for row in rows}) == len(rows)
    return {row["Pupil"]: row for row in rows}
