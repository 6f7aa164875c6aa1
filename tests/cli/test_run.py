"""run.py, in the environment that it has made."""

import subprocess
import sys

import av
import pytest
from helpers import ROOT, environment

pytestmark = pytest.mark.skipif(
    not (ROOT / ".venv/installed").exists(), reason="start the tests with: python run.py test"
)


def run(folder, *arguments):
    command = [sys.executable, ROOT / "run.py", *arguments]
    return subprocess.run(command, cwd=folder, env=environment(), capture_output=True, text=True)


def test_arguments_results_and_failures_pass_through(tmp_path):
    assert run(tmp_path, "settings", "littlefish").stdout.startswith("# How many fish")
    assert run(tmp_path, "settings", "nothing").returncode == 1


def test_with_no_display_it_writes_a_film_beside_any_earlier_one(tmp_path):
    (tmp_path / "pondlight.mp4").write_text("mine")
    done = run(tmp_path, "play", "littlefish", "--seconds", "1", "--size", "160x90")
    assert done.returncode == 0 and "no display" in done.stderr
    assert (tmp_path / "pondlight.mp4").read_text() == "mine"
    with av.open(tmp_path / "pondlight-2.mp4") as film:
        assert len(list(film.decode())) == 30
