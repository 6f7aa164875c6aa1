import csv
import json
import re
import shutil
import signal
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from html.parser import HTMLParser

import pytest
from helpers import COMMAND, ROOT, environment, refusal, succeeds, wait_for
from ports import free_port

from pondlight.app.session import Session
from pondlight.core.errors import UserError
from pondlight.lab.conditions import gather
from pondlight.lab.experiment import find_experiment
from pondlight.lab.report import write_outputs
from pondlight.lab.results import Results
from pondlight.lab.scenarios import replay_of

NAME = "=1+1 <script>$x^$</script> 鯉"
SPECIES = (
    f"name,life_span,maturity,length,feeding_q10,feeds_best,feeds_until\n{NAME},3,0.2,90,2,24,31"
)
EXPERIMENT = f"""question = "<b>Who lasts?</b>"
repeats = 3
duration = 5
species = "fish.csv"
[sweep]
temperature = [20, 29]
species_b = ["Fathead minnow", "{NAME}"]
"""
FORMAT_1 = {"format": "pondlight-run", "version": 1}
TABLES = "runs.csv", "series.csv"


@pytest.fixture(scope="module")
def done(tmp_path_factory):
    """An experiment's file, and its results on one worker."""
    folder = tmp_path_factory.mktemp("lab")
    (folder / "fish.csv").write_text(SPECIES, encoding="utf-8")
    (file := folder / "mine.toml").write_text(EXPERIMENT, encoding="utf-8")
    succeeds(
        "lab", "run", file, "--out", folder / "out", "--workers", 1, PONDLIGHT_HOME=str(folder)
    )
    return file, folder / "out"


def table(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def finished(folder):
    return {path.name: path.stat().st_mtime_ns for path in folder.glob("runs/*.json")}


@contextmanager
def running(*command):
    with subprocess.Popen([*map(str, command)], env=environment(), stderr=subprocess.DEVNULL) as it:
        try:
            yield it
        finally:
            it.kill()


def test_the_tables(done):
    runs, series = (table(done[1] / name) for name in TABLES)
    assert [row["run"] for row in runs] == [str(n) for n in range(1, 13)]
    assert {row["outcome"] for row in runs if row["temperature"] == "29.0"} == {"A extinct"}
    assert len({(row["final_a"], row["final_b"]) for row in runs[:3]}) == 3
    assert runs[3]["species_b"] == f"'{NAME}" and runs[3]["b_length"] == "90.0"
    last = {row["run"]: row for row in series}
    assert all(last[row["run"]]["b"] == row["final_b"] for row in runs)
    assert {row["year"] for row in last.values()} == {"5.0"}


def test_the_report_needs_nothing_else_and_names_stay_text(done):
    tags, words, links = [], [], []

    class Page(HTMLParser):
        def handle_starttag(self, tag, attributes):
            tags.append(tag)
            links.extend(value for name, value in attributes if name.endswith(("href", "src")))

        def handle_data(self, data):
            words.append(data)

    Page().feed((done[1] / "report.html").read_text(encoding="utf-8"))
    assert tags.count("svg") == 5 and not {"script", "b", "link", "img"} & set(tags)
    assert all(link.startswith("#") for link in links)
    assert NAME in words and "<b>Who lasts?</b>" in words
    said = " ".join(words[words.index("The answer") :])
    assert "with water temperature at 29 °C, Yellow perch died out" in said
    assert "The water is too warm for Yellow perch" in said and "What the fish died of" in said
    assert not re.search(r"\b[AB]\b(?! [a-z]+ )", said) and "theory" not in said
    assert any("teaching model, not a forecast" in text for text in words)


def test_an_interrupted_run_resumes_to_the_same_results_on_other_workers(done, tmp_path):
    command = "lab", "run", done[0], "--out", tmp_path
    for stop in (signal.SIGINT, signal.SIGKILL):
        before = len(finished(tmp_path))
        with running(*COMMAND, *command, "--workers", 1) as process:
            wait_for(lambda before=before: len(finished(tmp_path)) > before)
            process.send_signal(signal.SIGSTOP)
            assert "is running in" in refusal("lab", "run", "warming", "--out", tmp_path)
            process.send_signal(stop)
            process.send_signal(signal.SIGCONT)
            assert process.wait(60)
    kept = finished(tmp_path)
    assert 2 <= len(kept) < 12
    succeeds(*command, "--workers", 3)
    assert kept.items() <= finished(tmp_path).items()
    for name in (*TABLES, "report.html"):
        assert (tmp_path / name).read_bytes() == (done[1] / name).read_bytes()


def test_a_cluster_gives_the_same_results_though_a_worker_is_killed(done, tmp_path):
    address, dask = f"tcp://127.0.0.1:{free_port()}", [sys.executable, "-m", "dask"]
    quiet = "--no-dashboard", "--dashboard-address", "127.0.0.1:0"
    shutil.copytree(done[1], out := tmp_path / "out", ignore=shutil.ignore_patterns("run*", "s*"))
    with ExitStack() as stack:
        stack.enter_context(running(*dask, "scheduler", "--host", address, *quiet))
        worker = *dask, "worker", address, "--host", "127.0.0.1", "--nthreads", 1, "--no-nanny"
        workers = [
            stack.enter_context(running(*worker, *quiet, "--local-directory", tmp_path))
            for _ in range(2)
        ]
        lab = stack.enter_context(
            running(*COMMAND, "lab", "run", done[0], "--out", out, "--scheduler", address)
        )
        wait_for(lambda: len(finished(out)) >= 3 or lab.poll() is not None)
        workers[0].kill()
        assert len(finished(out)) < 12 and lab.wait(120) == 0
    for name in TABLES:
        assert (out / name).read_bytes() == (done[1] / name).read_bytes()


def test_another_experiments_results_are_never_overwritten(done, tmp_path):
    before = {path: path.read_bytes() for path in done[1].rglob("*.*")}
    assert "different experiment" in refusal("lab", "run", "equal-start", "--out", done[1])
    assert before == {path: path.read_bytes() for path in done[1].rglob("*.*")}
    (tmp_path / "runs.csv").write_text("mine")
    assert "already holds" in refusal("lab", "run", "equal-start", "--out", tmp_path)
    assert "already exists" in refusal("lab", "new", tmp_path / "runs.csv")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_a_row_replays_to_its_final_numbers_in_a_window_of_any_shape(done):
    row = table(done[1] / "runs.csv")[4]
    session = Session(replay_of(Results.open(done[1]).trial(5), 5), aspect=0.7)
    for _ in range(5 * 12 * 60):
        session.step()
    stats = session.state()["stats"]
    assert [str(stats[kind]["alive"]) for kind in "ab"] == [row["final_a"], row["final_b"]]
    assert "from 1 to 12" in refusal("lab", "replay", done[1], 13)


def test_version_1_results_open_whole():
    folder = ROOT / "tests/fixtures/experiment-1"
    results = Results.open(folder)
    stored = json.loads((folder / "runs/run-1.json").read_text())
    assert results.trial(1).model_dump(mode="json", exclude_unset=True) | FORMAT_1 == stored
    assert gather(results)[0].runs[0].final_b == stored["series"][-1][2]


def test_runs_under_the_earlier_rules_are_reported_and_replayed_but_never_added_to(tmp_path):
    shutil.copytree(ROOT / "tests/fixtures/experiment-1", old := tmp_path / "old")
    stored = {path: path.read_bytes() for path in old.rglob("*.json")}
    assert "earlier rules" in " ".join(write_outputs(Results.open(old)))
    assert [(it["rules"], it["final_a"]) for it in table(old / "runs.csv")] == [("1", "76")]
    assert "rules have changed" in replay_of(Results.open(old).trial(1), 1).notices[0]

    (file := tmp_path / "same.toml").write_text(
        "repeats = 1\nduration = 0.5\nsweep.pollution = [3]"
    )
    again = Results.begin(old, find_experiment(str(file)))
    assert again.unfinished() == [] and stored == {path: path.read_bytes() for path in stored}
    (old / "runs/run-1.json").unlink()
    with pytest.raises(UserError, match="earlier rules"):
        again.unfinished()


def test_the_pairs_script_runs_every_pair_of_a_file(tmp_path):
    (file := tmp_path / "fish.csv").write_text(
        "name,life_span,maturity,length\nBrown trout,20,3.5,700\nCommon roach,14,2.5,350"
    )
    command = ROOT / "scripts/lab_pairs.py", tmp_path, "--species", file, "--seeds=1", "--years=2"
    said = subprocess.check_output([sys.executable, *command], env=environment(), text=True)
    assert "| Brown trout | Common roach | 24 | 1 of 1 |" in said
    assert "Common roach does not hunt here" in said
