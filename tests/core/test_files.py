import re
import subprocess
import sys
import time

import pytest
from helpers import COMMAND

from pondlight.core.errors import UserError
from pondlight.core.file_writing import atomic_path, write_table, write_text
from pondlight.core.files import read_text


def test_a_failure_leaves_the_old_file_and_no_draft(tmp_path):
    (path := tmp_path / "kept.txt").write_text("old")
    with pytest.raises(KeyboardInterrupt), atomic_path(path) as draft:
        draft.write_text("half")
        raise KeyboardInterrupt
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_text() == "old"


def test_a_private_file_stays_private(tmp_path):
    (path := tmp_path / "mine").touch(mode=0o600)
    with atomic_path(path):
        pass
    assert path.stat().st_mode & 0o777 == 0o600


def test_a_link_is_written_through(tmp_path):
    (link := tmp_path / "link").symlink_to(real := tmp_path / "real")
    with atomic_path(link) as draft:
        draft.write_text("new")
    assert link.is_symlink() and real.read_text() == "new"


@pytest.mark.parametrize("name", [".", "missing/file", "x" * 300, "/dev/null"])
def test_an_impossible_place_is_refused_before_the_work(tmp_path, name):
    with pytest.raises(UserError, match="Cannot write"), atomic_path(tmp_path / name):
        pytest.fail("the work began")


def test_finished_output_is_kept_under_a_free_name_if_its_place_is_taken(tmp_path):
    (tmp_path / "film-2.mp4").write_text("another")
    told = pytest.raises(UserError, match=r"kept as .*film-3\.mp4")
    with told, atomic_path(tmp_path / "film.mp4") as draft:
        draft.write_text("finished")
        (tmp_path / "film.mp4").mkdir()
    assert [(tmp_path / f"film-{n}.mp4").read_text() for n in (2, 3)] == ["another", "finished"]
    assert len(list(tmp_path.iterdir())) == 3


def test_a_table_that_is_open_in_a_spreadsheet_is_written_beside(tmp_path, monkeypatch):
    def in_use(*paths):  # as Windows answers
        raise PermissionError(13, "Access is denied")

    (path := tmp_path / "marks.csv").write_text("old")
    monkeypatch.setattr("pathlib.Path.replace", in_use)
    with pytest.raises(UserError, match="Access is denied"):
        write_table(path, [["new"]])
    assert (path.read_text(), read_text(tmp_path / "marks-2.csv")) == ("old", "new\n")


def test_one_output_that_fails_takes_no_other_with_it(tmp_path):
    command = [*COMMAND, "render", "tank", "--seconds", "2", "--size", "64x36", "--out", "a.mp4"]
    command += ["--record", "a.jsonl", "--save", "gone/a.json"]
    (tmp_path / "gone").mkdir()
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as run:
        while len(list(tmp_path.glob("*.part"))) < 2:
            assert run.poll() is None
            time.sleep(0.01)
        (tmp_path / "gone").rmdir()
        (tmp_path / "a.jsonl").mkdir()
        said = run.communicate()[1]
    assert run.returncode == 1 and (tmp_path / "a.mp4").stat().st_size
    kept = re.findall(r"kept as (.*)", said)
    assert len(kept) == 2 and all((tmp_path / name).stat().st_size for name in kept)


def test_a_draft_is_cleared_after_its_writer_is_killed_and_not_before(tmp_path):
    code = "import pathlib; from pondlight.core.files import atomic_path\n"
    code += "with atomic_path(pathlib.Path('film.mp4')) as draft: input(f'{draft}\\n')"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", code], cwd=tmp_path, **pipes) as writer:
        draft = tmp_path / writer.stdout.readline().strip()
        write_text(tmp_path / "other", "")
        assert draft.exists()
        writer.kill()
    write_text(tmp_path / "other", "")
    assert [path.name for path in tmp_path.iterdir()] == ["other"]
