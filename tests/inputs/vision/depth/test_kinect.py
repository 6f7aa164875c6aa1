"""The Kinect as a source, through libfreenect's own replay library."""

import ctypes
import os
import re
import shutil
import subprocess
from contextlib import closing
from ctypes.util import find_library
from pathlib import Path

import pytest
from helpers import read_lines, refusal, succeeds, wait_for
from inputs.vision.depth.depth_scenes import film, needs, replay

from pondlight.core.errors import UserError
from pondlight.inputs.camera import Camera
from pondlight.inputs.camera_choice import CameraChoice, CameraMemory, Mounting
from pondlight.inputs.recording.reader import Recording
from pondlight.inputs.source import KINECT, OVERHEAD_KINECT, camera_or_file
from pondlight.inputs.vision.capture import freenect, kinect


def test_the_declarations_are_those_of_the_header():
    header = Path("/usr/include/libfreenect.h")
    needs(header.exists(), "Debian's freenect")
    kinds = {None: "void", ctypes.c_int: "int", freenect.FrameMode: "freenect_frame_mode"}

    def kind(declared):
        pointer = "*" in declared or "_cb " in declared
        name = declared.replace("const ", "").split()[0]
        return "pointer" if pointer else name if name in kinds.values() else "int"  # or an enum

    for name, types in freenect.FUNCTIONS.items():
        result, arguments = re.search(
            rf"FREENECTAPI (.*) {name}\((.*)\);", header.read_text()
        ).groups()
        declared = [result, *filter(None, arguments.split(","))]
        assert list(map(kind, declared)) == [kinds.get(it, "pointer") for it in types], name

    if not shutil.which("cc"):
        pytest.skip("the layout of a frame mode needs a C compiler")
    facts = {"sizeof(freenect_frame_mode)": ctypes.sizeof(freenect.FrameMode)}
    for name, _ in freenect.FrameMode._fields_:
        field = name.replace("format", "depth_format")
        facts[f"offsetof(freenect_frame_mode, {field})"] = getattr(freenect.FrameMode, name).offset
    constants = "DEVICE_CAMERA", "RESOLUTION_MEDIUM", "VIDEO_RGB", "DEPTH_11BIT", "DEPTH_REGISTERED"
    facts |= {f"FREENECT_{name}": getattr(freenect, name) for name in constants}
    lines = [f'_Static_assert({fact} == {value}, "");' for fact, value in facts.items()]
    source = "\n".join(["#include <stddef.h>", "#include <libfreenect.h>", *lines])
    subprocess.run(["cc", "-fsyntax-only", "-xc", "-"], input=source, text=True, check=True)


def test_the_real_library_lists_depth_that_is_lined_up_with_the_colour(monkeypatch):
    needs(find_library("freenect"), "Debian's freenect")
    monkeypatch.delenv("PONDLIGHT_FREENECT", raising=False)
    library = freenect.load()
    modes = map(library.freenect_get_depth_mode, range(library.freenect_get_depth_mode_count()))
    (mode,) = (it for it in modes if it.format == freenect.DEPTH_REGISTERED)
    assert (mode.width, mode.height, mode.bytes, mode.is_valid) == (640, 480, 640 * 480 * 2, 1)
    assert kinect._metres(mode.format)[[0, 2500]].tolist() == [0, 2.5]


def test_track_writes_the_real_frames_people_with_their_depth(five_people, monkeypatch, tmp_path):
    replay(monkeypatch, tmp_path, [five_people] * 300)
    take = tmp_path / "take.jsonl"
    succeeds("track", "kinect", "--find", "bodies,silhouettes", "--seconds", 1, "--out", take)
    seen = Recording(take).poll(read_lines(take)[-1]["t"], 4 / 3)
    depths = sorted(shape.depth for shape in seen.silhouettes)
    assert depths == pytest.approx([1.84, 2.03, 2.36, 2.57, 2.78], abs=0.05)
    assert any(len(person.joints) == 17 and person.depth for person in seen.people)
    assert any(hand.depth for person in seen.people for hand in person.hands)


def test_a_kinect_is_waited_for_and_reconnects_and_can_be_turned_off(monkeypatch, tmp_path):
    replay(monkeypatch, tmp_path, [(None, film((0.6, 0), overhead=True, tilt=0))] * 30)
    real, late = Path(os.environ["PONDLIGHT_FREENECT"]), tmp_path / "libfreenect.so"
    monkeypatch.setenv("PONDLIGHT_FREENECT", str(late))
    CameraMemory().keep(CameraChoice(name="Desk Webcam"))
    with closing(Camera(OVERHEAD_KINECT, ("bodies",), on=True)) as camera:
        wait_for(lambda: "cannot be loaded as libfreenect" in camera.status.message)
        assert not camera.status.camera_on
        late.symlink_to(real)
        (shape,) = wait_for(lambda: camera.poll(0, 4 / 3).silhouettes)
        assert camera.status.camera_on and max(shape.outline)[0] < 0.5
        camera.mount(Mounting(mirror=False))
        wait_for(lambda: "The Kinect stopped" in camera.status.message)  # the replay has run out
        assert camera.status.message.endswith("Reconnecting…") and not camera.status.camera_on
        (shape,) = wait_for(lambda: camera.poll(0, 4 / 3).silhouettes)
        assert min(shape.outline)[0] > 0.5 and CameraMemory().choice.name == "Desk Webcam"
        camera.switch()
        assert not (camera.status.camera_on or camera.poll(0, 4 / 3).silhouettes)


def test_depth_goes_on_when_no_colour_comes(monkeypatch, tmp_path):
    replay(monkeypatch, tmp_path, [(None, film((0, 2.5)))] * 90)
    names = (tmp_path / "INDEX.txt").read_text().splitlines(keepends=True)
    (tmp_path / "INDEX.txt").write_text("".join(name for name in names if name[0] == "d"))
    with closing(Camera(KINECT, ("silhouettes",), on=True)) as camera:
        (shape,) = wait_for(lambda: camera.poll(0, 4 / 3).silhouettes)
    assert shape.depth == pytest.approx(2.4, abs=0.1)


def test_with_the_real_library_and_no_kinect_the_message_is_plain(monkeypatch, tmp_path):
    needs(find_library("freenect"), "Debian's freenect")
    monkeypatch.delenv("PONDLIGHT_FREENECT", raising=False)
    take = tmp_path / "take.jsonl"
    assert "No Kinect was found" in refusal(
        "track", "kinect:overhead", "--seconds", 1, "--out", take
    )


def test_the_kinects_names():
    assert (camera_or_file("Kinect"), camera_or_file("camera:kinect")) == (KINECT, "kinect")
    for name, says in ("kinnect", '"kinect"'), ("kinect:up", "overhead"), ("kinect2", "osc:12345"):
        with pytest.raises(UserError, match=says):
            camera_or_file(name)
