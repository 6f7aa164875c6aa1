import json
import signal
import socket
import subprocess
import sys

import pytest
from helpers import COMMAND, ROOT, refusal, run, start, succeeds, write_recording
from ports import UDP, free_port

from pondlight.app.persistence.resume import resume
from pondlight.app.run_config import RunConfig
from pondlight.app.session import Session
from pondlight.cli.configure import configured
from pondlight.cli.options import Request
from pondlight.core.errors import UserError
from pondlight.core.inputs import Hand, Inputs, Person
from pondlight.scenes import SCENES
from pondlight.scenes.tank.saving import SAVES

TANK, FIXTURE = SCENES["tank"], ROOT / "tests/fixtures/tank-1.json"


def controls(time):
    """Feeds for a while with a hand that is open at the moment of the save, then leaves."""
    if not 50 < time < 85:
        return Inputs()
    return Inputs(people=(Person(1, hands=(Hand(time % 0.9, 0.3, time % 1 > 0.5),)),))


def simulate(*arguments):
    return json.loads(succeeds("simulate", "tank", *arguments))


@pytest.mark.parametrize("seconds", [0, 45, 80.51])
def test_a_loaded_tank_goes_on_exactly_as_the_original_step_for_step(tmp_path, seconds):
    original = start("tank", aspect=1.3, gestation=5)
    run(original, seconds, controls)
    SAVES.format.write(path := tmp_path / "tank.json", SAVES.save(original.world))
    world = SAVES.format.read(path)
    loaded = Session(RunConfig(TANK, world.settings, 0, world=world))
    for _ in range(40 * 60):
        inputs = controls(world.time)
        assert loaded.step(inputs) == original.step(inputs)
        assert world.fish.tobytes() == original.world.fish.tobytes()
    assert SAVES.save(world) == SAVES.save(original.world)


def test_a_version_1_save_opens_whole():
    document = json.loads(FIXTURE.read_text())
    world = SAVES.format.read(FIXTURE)
    now = json.loads(json.dumps(SAVES.document(world)))
    for part in document.keys() - {"version"}:
        kept = (
            {key: now[part][key] for key in document[part]}
            if part in ("fish", "settings")
            else now[part]
        )
        assert kept == document[part]
    assert set(document["fish"]["stage"]) == {0, 1, 2, 3} and document["pellets"]["x"]


def test_save_load_and_a_recording_of_the_loaded_run_agree(tmp_path):
    save, take = tmp_path / "mon aquarium é.json", tmp_path / "take.jsonl"
    simulate("--seconds", 40, "--seed", 5, "--save", save)
    assert simulate("--seconds", 30, "--load", save) == simulate("--seconds", 70, "--seed", 5)
    feeding = write_recording(tmp_path / "feed.jsonl", {"t": 1, "clicks": [[0.5, 0.2]]}, {"t": 9})
    fed = simulate("--load", save, "--save", save, "--input", feeding, "--record", take)
    assert simulate("--input", take) == fed == simulate("--load", save, "--seconds", 0)


def spoiled(change):
    document = json.loads(FIXTURE.read_text())
    change(document)
    return json.dumps(document).encode()


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (lambda: FIXTURE.read_bytes()[:900], "cut off"),
        (lambda: b"", "is empty"),
        (lambda: b"\x89PNG\r\n", "not a saved tank"),
        (lambda: b'{"name": "package"}', "not a saved tank"),
        (lambda: spoiled(lambda d: d.update(version=4)), "newer Pondlight"),
        (lambda: spoiled(lambda d: d.pop("dice")), "dice"),
        (lambda: spoiled(lambda d: d["fish"]["shape"].__setitem__(0, 99)), "out of range"),
        (lambda: spoiled(lambda d: d["fish"]["x"].__setitem__(0, float("nan"))), "damaged"),
        (lambda: spoiled(lambda d: d["fish"]["age"].pop()), "incomplete"),
    ],
)
def test_a_bad_save_is_named_and_neither_loaded_nor_written_over(tmp_path, content, words):
    (path := tmp_path / "mine.json").write_bytes(content())
    for request in (Request("tank", load=path), Request("tank", save=path)):
        with pytest.raises(UserError, match=r"mine\.json") as refused, configured(request):
            pytest.fail("the run began")
        assert words in str(refused.value)
    assert path.read_bytes() == content()


def test_a_scene_with_nothing_to_keep_says_so(tmp_path):
    assert "nothing to keep" in refusal("simulate", "littlefish", "--save", tmp_path / "a.json")


@pytest.mark.parametrize(
    ("asked", "own"),
    [
        ({}, True),
        ({"changes": ["feeder=off"]}, True),
        ({"changes": ["fish=99"]}, False),
        ({"seed": 3}, False),
        ({"load": FIXTURE}, False),
    ],
)
def test_asking_for_another_tank_never_replaces_the_kept_one(asked, own):
    resume(TANK).save(start("tank", seed=77).world)
    with configured(Request("tank", **asked), in_window=True) as config:
        session = Session(config)
        session.finish()
    assert (session.world.seed == 77) == own
    assert resume(TANK).world.seed == 77


@pytest.mark.parametrize(
    "mishap",
    ["SIG_IGN", "SIG_DFL"],
    ids=["full disk", "killed halfway"],
)
def test_a_mishap_during_a_save_loses_nothing(mishap, tmp_path):
    resume(TANK).save(start("tank", seed=77).world)
    code = "import resource, signal; from pondlight.app.persistence.resume import resume; "
    code += "from pondlight.scenes import SCENES; config = resume(SCENES['tank']); "
    code += "resource.setrlimit(resource.RLIMIT_CORE, (0, 0)); "
    code += "resource.setrlimit(resource.RLIMIT_FSIZE, (999, 999)); "
    code += f"signal.signal(signal.SIGXFSZ, signal.{mishap}); config.save(config.world)"
    done = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, cwd=tmp_path
    )
    assert done.returncode < 0 or "Cannot write" in done.stderr
    config = resume(TANK)
    assert (config.world.seed, config.notices) == (77, [])


def played(**asked):
    with configured(Request("tank", **asked), in_window=True) as config:
        session = Session(config)
        session.step(Inputs(keys=("h",)))
        session.finish()


def test_the_command_line_leaves_no_mark_on_the_kept_tank():
    played(changes=["fish=200"])
    assert resume(TANK).world is None
    played(changes=["feeder=off"])
    kept = resume(TANK).settings
    assert (kept.feeder, kept.hunger) == (True, False)


def test_a_named_save_is_written_though_the_automatic_one_fails(home, tmp_path):
    (home / "data").write_text("not a folder")
    with pytest.raises(UserError, match="Cannot write"):
        played(save=tmp_path / "mine.json")
    assert SAVES.format.read(tmp_path / "mine.json").steps == 1


def test_a_live_run_that_is_stopped_keeps_its_files_and_they_agree(tmp_path):
    with socket.socket(type=socket.SOCK_DGRAM) as listener:
        listener.bind(("127.0.0.1", 0))
        source, heard = f"osc:{free_port(UDP)}", str(listener.getsockname()[1])
        command = [*COMMAND, "simulate", "tank", "--seconds", "999", "--input", source]
        command += ["--osc-out", heard, "--record", "take.jsonl", "--save", "end.json"]
        with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE) as live:
            listener.recv(9999)
            live.send_signal(signal.SIGHUP)
            state = json.loads(live.communicate()[0])
    assert simulate("--input", tmp_path / "take.jsonl") == state
    assert simulate("--load", tmp_path / "end.json", "--seconds", 0) == state


def test_a_recording_ends_before_it_is_too_large_to_play(monkeypatch):
    monkeypatch.setattr("pondlight.inputs.recording.writer.MAX_BYTES", 50_000)
    lines = []
    session = start("tank", record=lines.append)
    run(session, 30, lambda time: Inputs(pointer=(time / 30, 0.5)))
    assert len("\n".join(lines)) < 50_000 and json.loads(lines[-1])["end"]
    assert "ends here" in session.config.notices[0]


def test_a_version_3_save_opens_whole():
    stored = json.loads((path := FIXTURE.with_name("tank-3.json")).read_text())
    assert stored["current"] and stored["ancestors"] and stored["settings"]["habitat"] == "reef"
    again = json.loads(json.dumps(SAVES.document(SAVES.format.read(path))))
    assert again == stored | {"deaths": [], "settings": again["settings"] | stored["settings"]}
