"""Tracking in a child process: files in step with the scene, and live sources."""

import itertools
import multiprocessing
import os
import select
import signal
import subprocess
import sys
import threading
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
from helpers import wait_for
from inputs.vision.clips import hands, mouths, write_video
from inputs.vision.pretend_camera import install

from pondlight.core.errors import UserError
from pondlight.core.stage import to_stage
from pondlight.inputs.camera import Camera
from pondlight.inputs.source import Status
from pondlight.inputs.vision.capture.cameras import choose
from pondlight.inputs.vision.models import model_download
from pondlight.inputs.vision.models.files import fetch_models
from pondlight.inputs.vision.sources import FileSightings, LiveTracking, TrackedFile, list_cameras
from pondlight.inputs.vision.worker import tracking_thread
from pondlight.inputs.vision.worker.newest_frame import use_newest

BOTH = ["faces", "hands"]
posix = pytest.mark.skipif(os.name != "posix", reason="it sends POSIX signals")


@pytest.fixture(autouse=True)
def children():
    """Give the test's own child processes, none of which may outlive it."""
    before = set(multiprocessing.active_children())

    def started():
        return list(set(multiprocessing.active_children()) - before)

    yield started
    assert started() == []


@pytest.fixture(scope="module")
def clip(walk, tmp_path_factory):
    return write_video(tmp_path_factory.mktemp("clip") / "signing.mkv", walk[20:35])


def test_the_signer_is_tracked_quietly_in_a_child(footage, capfd):
    with FileSightings(footage / "hands" / "walk.mkv", BOTH) as file:
        assert (file.seconds, file.frames) == (2.966, 89)
        seen = list(file)
    assert [sighting.time for sighting in seen] == pytest.approx(np.arange(89) / 30, abs=0.001)
    assert all(len(mouths(sighting)) == 1 for sighting in seen)
    assert all(len(hands(sighting)) == 2 for sighting in seen[:80])
    assert capfd.readouterr() == ("", "")


def test_a_tracked_file_keeps_step_with_the_scene_and_repeats(clip):
    with FileSightings(clip, BOTH) as file:
        frames = [to_stage(sighting, 2.4) for sighting in file]
    with closing(TrackedFile(clip, BOTH)) as source:
        assert source.seconds == pytest.approx(0.5, abs=0.002)
        steps = [source.poll(step / 60, 2.4).people for step in range(33)]
        assert steps == [people for people in frames for _ in range(2)] + [()] * 3
        assert source.poll(0.1, 2.4).people == frames[3]


def test_a_pictures_people_hold_for_ever(hopper_file):
    with closing(TrackedFile(hopper_file, BOTH)) as source:
        assert source.seconds is None
        assert source.poll(0.0, 1.0).people == source.poll(1e6, 1.0).people != ()


def test_a_child_that_dies_is_no_short_run(footage, children):
    long = footage / "bodies" / "one-by-one-person-detection.mp4"
    with FileSightings(long, BOTH) as file, pytest.raises(UserError, match="stopped unexpectedly"):
        for _ in file:
            for child in children():
                child.kill()


def test_a_live_video_loops_and_its_restart_is_no_movement(clip):
    with closing(LiveTracking(clip, ["faces"])) as source:
        seen = list(itertools.takewhile(lambda s: s.time < 2.2, source.sightings()))
        assert source.status == Status()
    assert all(earlier.time < later.time for earlier, later in itertools.pairwise(seen))
    laps = {(sighting.time // 0.5, person.id) for sighting in seen for person in sighting.people}
    assert len({person for _, person in laps}) >= len({lap for lap, _ in laps}) > 1
    assert source.latest() is None
    source.close()


def test_a_long_frame_is_not_a_stall(tmp_path, hopper):
    slides = write_video(tmp_path / "slides.mkv", [hopper] * 2, times=[0, 60])
    with closing(LiveTracking(slides, ["faces"])) as source:
        again = next(sighting for sighting in source.sightings() if sighting.time > 0)
    assert again.time < 60
    assert mouths(again)


def test_a_live_picture_holds(hopper_file):
    with closing(LiveTracking(hopper_file, BOTH)) as source:
        (sighting,) = source.sightings()
        assert source.poll(1e6, 2.0).people == to_stage(sighting, 2.0) != ()
        assert source.status == Status()


def test_a_live_source_refuses_a_bad_file_at_once(tmp_path):
    (tmp_path / "notes.txt").write_text("Feed the fish.\n" * 200)
    for name in ("gone.mp4", "notes.txt"):
        with pytest.raises(UserError, match=name):
            LiveTracking(tmp_path / name, BOTH)


@posix
def test_people_go_while_the_child_is_stuck_and_return_after_it_dies(clip, children):
    with closing(LiveTracking(clip, ["faces"])) as source:
        wait_for(source.latest)
        (child,) = children()
        os.kill(child.pid, signal.SIGSTOP)
        wait_for(lambda: "The video has stopped sending pictures." in source.status.message)
        assert source.poll(0.0, 1.0).people == ()
        os.kill(child.pid, signal.SIGCONT)
        wait_for(lambda: source.poll(0.0, 1.0).people and source.status == Status())
        child.kill()
        wait_for(lambda: "stopped unexpectedly" in source.status.message)
        wait_for(lambda: source.poll(0.0, 1.0).people and source.status == Status())
        assert children() != [child]


def test_a_slow_tracker_gets_the_newest_frame():
    taken, read, used = threading.Event(), threading.Event(), []

    def camera():
        assert threading.current_thread() is threading.main_thread()  # as macOS needs
        yield (0,)
        taken.wait()
        yield from zip(range(1, 100))
        read.set()

    def track(frame):
        used.append(frame)
        taken.set()
        read.wait()

    use_newest(camera(), track)
    assert used == [0, 99]


def test_a_tracker_that_fails_ends_an_endless_camera():
    with pytest.raises(ZeroDivisionError):
        use_newest(itertools.repeat((0,)), lambda frame: 1 / frame)


@pytest.fixture
def pretend_camera(footage, monkeypatch, tmp_path):
    return install(monkeypatch, footage / "hands" / "walk.mkv", tmp_path)


def test_a_camera_comes_back_from_every_fault(pretend_camera, monkeypatch):
    monkeypatch.setattr(tracking_thread, "STUCK", 2.5)
    pretend_camera.write_text("slow")
    with closing(LiveTracking(None, ["faces"])) as source:
        wait_for(lambda: source.cameras)
        assert source.poll(0, 1).people == ()
        assert source.status == Status("Starting tracking…", starting=True)
        faults = {"unplugged": "is unplugged", "frozen": "is frozen", "blocks": "no pictures"}
        for fault, words in [*faults.items(), ("", "")]:
            pretend_camera.write_text("")
            wait_for(lambda: source.poll(0, 1).people and source.status == Status(camera_on=True))
            assert source.camera == "Desk Webcam"  # the other one never stands in for it
            pretend_camera.write_text(fault)
            wait_for(lambda words=words: words in source.status.message)
            assert not source.status.failed
            assert bool(source.latest()) == (not fault)


def test_one_open_camera_looks_for_one_thing_after_another(pretend_camera, children):
    with closing(Camera(None, ["faces"], on=True)) as camera:
        (first,) = wait_for(lambda: camera.poll(0, 1).people)
        child = children()
        camera.look_for(["bodies"], lanes=1)
        (second,) = wait_for(lambda: [p for p in camera.poll(0, 1).people if p.joints])
        assert (second.mouth, children()) == (None, child)
        assert second.id != first.id


def test_silhouettes_stand_in_until_the_models_come(pretend_camera, monkeypatch):
    come = threading.Event()

    def slow_download(progress):
        while not come.wait(0.02):
            progress(0.5)
        return fetch_models()

    monkeypatch.setattr(model_download, "fetch_models", slow_download)
    with closing(LiveTracking(None, ["faces"])) as source:
        wait_for(lambda: source.poll(0, 1).silhouettes)
        assert source.status.progress == 0.5
        come.set()
        wait_for(lambda: source.poll(0, 1).people and source.status == Status(camera_on=True))


def test_a_slow_clip_is_interpolated_to_every_step(walk, tmp_path):
    slow = write_video(tmp_path / "slow.mkv", walk[20:29:3], times=[0, 0.1, 0.2])
    with closing(TrackedFile(slow, ["faces"])) as source:
        xs = [source.poll(step / 60, 1).people[0].mouth.x for step in range(7)]
    assert xs[0] != xs[6]
    assert xs == pytest.approx(np.linspace(xs[0], xs[6], 7), abs=1e-9)


def test_closing_turns_the_camera_off(pretend_camera):
    with closing(LiveTracking("desk", ["faces"])) as source:
        wait_for(lambda: source.status.camera_on)
    assert not source.status.camera_on


def test_a_busy_camera_is_not_swapped_for_another(pretend_camera):
    source = LiveTracking("busy", ["faces"])
    with closing(source), pytest.raises(UserError, match="would not start"):
        next(source.sightings())


def test_a_camera_that_is_not_there():
    expected = "There is no camera" if list_cameras() else "No camera was found."
    with closing(LiveTracking("no such camera", ["faces"])) as source:
        wait_for(lambda: source.status.failed)
        assert source.status.message.startswith(expected)


def test_cameras_are_chosen_by_number_or_part_of_a_name():
    names = ["FaceTime HD Caméra", "C920 Pro", "C920"]
    wanted = [None, "1", "CAMÉRA", "920", "c920"]
    assert [choose(names, text) for text in wanted] == [[0, 1, 2], [1], [0], [1, 2], [2]]
    for text in ("9", "kinect"):
        with pytest.raises(UserError, match='Choose from: 0 "FaceTime'):
            choose(names, text)


PARENT = """
import multiprocessing, signal, sys, time
from pathlib import Path
from pondlight.inputs.vision.sources import LiveTracking

if __name__ == "__main__":
    signal.signal(signal.SIGINT, lambda *_: None)
    source = LiveTracking(Path(sys.argv[1]), ["faces"])
    print("started", flush=True)
    next(source.sightings())
    heavy = {"cv2", "ai_edge_litert", "cv2_enumerate_cameras", "mediapipe"} & set(sys.modules)
    print(multiprocessing.active_children()[0].pid, *heavy, flush=True)
    time.sleep(600)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_the_child_ignores_ctrl_c_and_dies_with_its_light_parent(clip, tmp_path):
    (tmp_path / "parent.py").write_text(PARENT)
    command = [sys.executable, tmp_path / "parent.py", clip]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, start_new_session=True, **pipes) as parent:
        try:
            parent.stdout.readline()
            wait_for(lambda: os.killpg(parent.pid, signal.SIGINT) or readable(parent.stdout))
            child, *heavy = parent.stdout.readline().split()
            assert heavy == []
            os.kill(int(child), 0)
        finally:
            parent.kill()
        wait_for(lambda: gone(child))
        assert parent.stderr.read() == ""


def readable(pipe):
    return select.select([pipe], [], [], 0)[0]


def gone(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2].startswith("Z")
    except OSError:
        return True
