import sqlite3
from contextlib import closing

import pytest
from exhibit.running import FISH, run, wait

SKETCH = """
import atexit, pathlib
from pondlight import run
atexit.register(pathlib.Path(__file__).with_name("saved").touch)
def update(): {}
run()
"""
SHOW = f'inputs = []\n[[play]]\nscene = "art.py"\n{FISH}'


def test_a_sketch_saves_as_its_turn_ends(show, tmp_path):
    (tmp_path / "art.py").write_text(SKETCH.format("pass"))
    exhibit = show(SHOW)
    assert exhibit.status()["scene"] == "art" and not (tmp_path / "saved").exists()
    exhibit.play(1)
    assert (tmp_path / "saved").exists()


def test_a_stuck_sketch_saves_and_stays_a_fault_as_the_show_goes_on(show, tmp_path, monkeypatch):
    monkeypatch.setattr("pondlight.exhibit.sketch_turns.STUCK_SECONDS", 0.5)
    (tmp_path / "art.py").write_text(SKETCH.format("\n    while True: pass"))
    exhibit = show(SHOW)
    wait(exhibit, (tmp_path / "saved").exists)
    exhibit.play(1)
    assert "art.py, line 6: this has run for seconds" in str(exhibit.faults())


def test_a_sketch_that_exits_halfway_through_a_transaction_has_it_undone(show, tmp_path):
    opens = f"import sqlite3\ndb = sqlite3.connect({str(tmp_path / 'v.db')!r})"
    fault = "db.execute('delete from v'); raise SystemExit"
    (tmp_path / "art.py").write_text(opens + SKETCH.format(fault))
    with closing(sqlite3.connect(tmp_path / "v.db", timeout=0)) as rows:
        rows.executescript("create table v (n); insert into v values (7)")
        with pytest.raises(SystemExit):
            run(show(SHOW), frames=5)
        assert rows.execute("delete from v where n = 7").rowcount == 1  # and it is not locked


def test_a_scene_of_classes_that_fails_as_it_loads_is_a_fault_and_loses_nothing(show, tmp_path):
    (log := tmp_path / "log.txt").write_text("visitors")
    code = f"from pondlight import Scene\nopen({str(log)!r}, 'w')\n1 / 0\nit = Scene('a', '', '')"
    (tmp_path / "art.py").write_text(code)
    assert "art.py, line 3: Zero" in str(show(SHOW).faults())
    assert log.read_text() == "visitors"
