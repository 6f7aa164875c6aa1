import json
import subprocess
import sys
import time
import tomllib

import av
import numpy as np
import pytest
from helpers import (
    COMMAND,
    HEADER,
    ROOT,
    environment,
    pondlight,
    read_lines,
    refusal,
    succeeds,
    write_recording,
)
from PIL import Image

SMALL = "--size", "320x180"


def simulate(*arguments):
    return json.loads(succeeds("simulate", "littlefish", *arguments))


def test_simulate_prints_the_state_that_the_settings_ask_for(tmp_path):
    (config := tmp_path / "mine.toml").write_text(succeeds("settings", "littlefish"))
    assert tomllib.loads(config.read_text())["fish"] == 300
    state = simulate("--seconds", 0.5, "--config", config, "--set", "fish=12", "--seed", 4)
    assert (state["scene"], state["seed"], state["time"]) == ("littlefish", 4, 0.5)
    assert [fish["id"] for fish in state["fish"]] == list(range(12))


@pytest.mark.parametrize(
    ("command", "name", "content"),
    [
        ("simulate littlefish --events", "visitors.csv", "a,b"),
        ("simulate littlefish --events", "scores.json", '{"best": 7}'),
        ("simulate littlefish --events", "take.jsonl", json.dumps(HEADER)),
        ("simulate littlefish --record", "events.jsonl", '{"t": 2.0, "event": "arrived"}'),
        ("play littlefish --record", "scores.json", "\n[7]"),
        ("track camera --out", "visits.jsonl", '{"t": 1}'),
    ],
)
def test_an_output_does_not_replace_a_file_of_another_kind(tmp_path, command, name, content):
    (file := tmp_path / name).write_text(content)
    assert "already exists" in refusal(*command.split(), file) and file.read_text() == content


def test_an_output_replaces_an_empty_file_or_one_of_its_own_kind(tmp_path):
    take, events = tmp_path / "take.jsonl", tmp_path / "events.log"
    take.touch()
    for seed in 1, 2:
        events_before = events.exists() and events.read_text()
        simulate("--input=bot", "--seconds=4", "--seed", seed, "--record", take, "--events", events)
        assert read_lines(take)[0]["seed"] == seed
        assert events.read_text() not in ("", events_before)


def test_a_take_replays_with_its_own_seed_settings_and_length(tmp_path):
    take, events = tmp_path / "take.jsonl", tmp_path / "events.jsonl"
    arguments = "--input", "bot", "--seconds", 6, "--seed", 9, "--set", "speed=6"
    played = simulate(*arguments, "--record", take, "--events", events)
    assert simulate("--input", take) == played
    assert read_lines(events)[0].items() >= {"t": 2.0, "event": "arrived"}.items()
    assert simulate("--input", ROOT / "tests/fixtures/recording-1.jsonl")["stats"]["alive"] == 40


def test_a_video_and_its_recording_move_the_fish_alike(footage, tmp_path):
    video, take = footage / "hands/walk.mkv", tmp_path / "ma vidéo.jsonl"
    succeeds("track", video, "--find", "hands,faces", "--out", take)
    header, *moments = read_lines(take)
    assert (header["aspect"], len(moments)) == (pytest.approx(4 / 3, abs=1e-3), 89)
    assert all(moment["people"][0]["mouth"] for moment in moments)
    direct, replayed = (simulate("--input", source, "--seconds", 1) for source in (video, take))
    assert direct["stats"]["hands"] == replayed["stats"]["hands"] == 2
    assert direct == replayed
    succeeds("track", video, "--find", "faces", "--seconds", 1, "--out", take)
    assert len(read_lines(take)) == 31


def test_an_mp4_is_what_browsers_play_and_ends_on_the_png(footage, tmp_path):
    film, still = tmp_path / "une démo: 1.mp4", tmp_path / "last.PNG"
    for out in (film, still):
        succeeds(
            "render", "littlefish", "--input", footage / "hands/want.mkv", *SMALL, "--out", out
        )
    with av.open(f"file:{film}") as video:
        codec = video.streams.video[0].codec_context
        frames = [frame.to_ndarray(format="rgb24") for frame in video.decode(video=0)]
        assert (codec.name, codec.pix_fmt, codec.colorspace) == ("h264", "yuv420p", 1)
    assert film.read_bytes().index(b"moov") < film.read_bytes().index(b"mdat")
    assert len(frames) == 47
    error = frames[-1] - np.asarray(Image.open(still)).astype(float)
    blocks = error.reshape(45, 4, 80, 4, 3).mean(axis=(1, 3))  # 4:2:0 keeps no finer colour
    assert np.abs(blocks).mean() < 4 and np.abs(error.mean(axis=(0, 1))).max() < 3


def test_a_gif_moves_and_an_odd_mp4_is_made_even(tmp_path):
    succeeds("render", "littlefish", "--seconds", 0.5, *SMALL, "--out", tmp_path / "a.gif")
    with Image.open(tmp_path / "a.gif") as gif:
        assert (gif.n_frames, gif.size, gif.info["duration"]) == (10, (320, 180), 50)
    succeeds("render", "littlefish", "--seconds", 0, "--size", "65x33", "--out", tmp_path / "a.mp4")
    with av.open(tmp_path / "a.mp4") as video:
        assert [(frame.width, frame.height) for frame in video.decode()] == [(66, 34)]


def test_a_users_own_scene_runs(tmp_path):
    scene, still = ROOT / "examples/firefly.py", tmp_path / "flies.png"
    lamp = write_recording(tmp_path / "lamp.jsonl", {"t": 0, "pointer": [0.8, 0.3]})
    state = json.loads(succeeds("simulate", scene, "--input", lamp, "--seconds", 20))
    assert state["stats"]["middle"] == pytest.approx([0.8, 0.3], abs=0.1)
    succeeds("render", scene, "--input", lamp, "--seconds", 20, *SMALL, "--out", still)
    rows, columns = np.nonzero(np.asarray(Image.open(still))[..., 0] > 128)
    assert (columns.mean() / 320, rows.mean() / 180) == pytest.approx((0.8, 0.3), abs=0.1)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("render litlefish --out a.png", 'Did you mean "littlefish"?'),
        ("render gone.py --out a.png", "no file gone.py"),
        ("render littlefish --out a.avi", ".png, .mp4 or .gif"),
        ("render littlefish --out no/a.png", "no folder no"),
        ("render littlefish --out a.png --size 9000x9000", "16 to 8192"),
        ("render littlefish --out a.png --size big", "such as 1280x720"),
        ("render littlefish --out a.gif --seconds 9999", "at most"),
        ("render littlefish --out a.mp4 --input gone.mp4", "no file gone.mp4"),
        ("render littlefish --out a.mp4 --input notes.txt", "not a video"),
        ("render littlefish --out a.mp4 --input webcam", 'Did you mean "camera"?'),
        ("simulate littlefish --seconds nan", "--seconds must be"),
        ("simulate littlefish --config ~draft.toml", "no file ~draft.toml"),
        ("simulate littlefish --record take.txt", "must end in .jsonl"),
        ("simulate littlefish --seed -1", "--seed must be"),
        ("simulate littlefish --set fish=1000000", "0 to 100000"),
        ("simulate littlefish --set fsh=3 --events e.jsonl", 'Did you mean "fish"?'),
        ("simulate littlefish --set fish", "fish=500"),
        ("simulate littlefish --config gone.toml", "no file gone.toml"),
        ("simulate littlefish --input late.jsonl", 'line 2: There is no setting "sped"'),
        ("simulate littlefish --input late.jsonl --record late.jsonl", "named twice"),
        ("simulate littlefish --input camera:none", "camera"),
        ("track notes.txt --out a.jsonl --find feet", 'cannot find "feet"'),
        ("track notes.txt --out a.mp4", "must end in .jsonl"),
        ("play littlefish --input mouse --record a.jsonl", "no display"),
    ],
)
def test_a_mistake_gets_a_plain_message_and_writes_nothing(tmp_path, arguments, words):
    (tmp_path / "notes.txt").write_text("Not a film.")
    write_recording(tmp_path / "late.jsonl", {"t": 5000, "changes": {"sped": 1}})
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    message = refusal(*arguments.split(), cwd=tmp_path)
    assert words in message and message.count("\n") == 1
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


@pytest.mark.parametrize("name", ["a.mp4", "a.png", "a.gif"])
def test_a_full_disk_leaves_no_half_written_film(tmp_path, name):
    (tmp_path / name).write_bytes(old := b"Yesterday's film")
    command = ["sh", "-c", 'ulimit -f 20; exec "$@"', "sh", *COMMAND, "render", "littlefish"]
    command += ["--seconds", "1", *SMALL, "--out", name]
    env = environment(MESA_SHADER_CACHE_DISABLE="true")
    done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
    assert done.returncode == 1
    assert f"Cannot write {name}" in done.stderr and "Traceback" not in done.stderr
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [old]


def test_a_stopped_render_leaves_nothing(tmp_path):
    command = [*COMMAND, "render", "littlefish", "--seconds", "9999", *SMALL, "--out", "a.mp4"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as render:
        while render.poll() is None and not any(p.stat().st_size for p in tmp_path.iterdir()):
            time.sleep(0.05)
        render.terminate()
        assert "Traceback" not in render.communicate()[1]
    assert render.returncode != 0 and not list(tmp_path.iterdir())


def test_doctor_and_models_say_what_is_there(tmp_path):
    assert (succeeds("models").strip()) == environment()["PONDLIGHT_MODELS"]
    report = succeeds("doctor", PONDLIGHT_MODELS=str(tmp_path))
    found = {line.split()[0]: line for line in report.splitlines()}
    assert " ".join(found) == "display graphics cameras models saves sound pads lessons"
    assert found["lessons"].split()[1] == "ok"
    assert found["graphics"].split()[1] == "ok"
    assert 'Run "pondlight models"' in found["models"]
    offline = {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(tmp_path)}
    assert "could not be downloaded" in refusal("models", PONDLIGHT_MODELS=str(tmp_path), **offline)


@pytest.mark.parametrize(
    ("code", "unwanted"),
    [
        ("from pondlight import Flock", "pygame OpenGL cv2 ai_edge_litert av pydantic"),
        ("import pondlight.app.window.app", "cv2 ai_edge_litert mediapipe"),
        ("import pondlight.cli", "numba pygame av"),
    ],
)
def test_imports_load_no_more_than_they_need(code, unwanted):
    command = [sys.executable, "-c", f"{code}; import sys; print(*sys.modules)"]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert not set(loaded) & set(unwanted.split())


TIDIES_UP = """
import os

class Tidy:
    def __del__(self, note=os.mkdir):
        note("tidied")

os.tidy = Tidy()
os.tidy.itself = os.tidy
"""


def test_a_command_ends_with_a_users_objects_collected_and_nothing_called_a_leak(tmp_path):
    (tmp_path / "mine.py").write_text(TIDIES_UP + (ROOT / "examples/firefly.py").read_text())
    for scene in "mine.py", "frenzy":
        done = pondlight("simulate", scene, "--seconds", 0.1, cwd=tmp_path)
        assert (done.returncode, done.stderr) == (0, "")
    assert (tmp_path / "tidied").exists()
