"""A sketch that never closes its files loses none of what it wrote."""

import subprocess
import sys

from helpers import environment, succeeds

SKETCH = """
from pathlib import Path
from pondlight import run
import csv, notes
here = Path(__file__).parent
early, late = open(here / "early.txt", "a"), None
table = csv.writer((here / "table.txt").open("a"), lineterminator="")
def update(world):
    global late
    late = late or open(here / "late.txt", "ab")
    early.write("x"), late.write(b"x"), table.writerow("x"), notes.file.write("x")
run()
"""
REPLACED = """
import gc, sys
from pondlight.core.quick_exit import exit_fully
exit_fully()
for generation in 0, 1, 2:
    gc.collect()
    names = {"path": sys.argv[1]}
    exec("log = open(path, 'a'); log.write('x')\\ndef update(): pass", names)
    del names
    gc.collect(generation)
    assert open(sys.argv[1]).read() == "x" * (generation + 1)
"""


def test_files_that_are_open_at_the_end(tmp_path):
    (tmp_path / "notes.py").write_text('file = open(__file__[:-2] + "txt", "a")')
    (tmp_path / "logger.py").write_text(SKETCH)
    succeeds("simulate", tmp_path / "logger.py", "--seconds", 1)
    written = {it.stem: it.read_text() for it in tmp_path.glob("*.txt")}
    assert written == dict.fromkeys(("early", "late", "table", "notes"), "x" * 60)


def test_files_of_a_sketch_that_has_been_started_afresh(tmp_path):
    command = [sys.executable, "-c", REPLACED, tmp_path / "log.txt"]
    subprocess.run(command, env=environment(), check=True)
