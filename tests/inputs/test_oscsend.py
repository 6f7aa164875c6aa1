"""liblo's oscsend drives a running scene, through the real command line."""

import os
import shutil
import socket
import subprocess

import pytest
from helpers import COMMAND, environment, read_lines, succeeds
from ports import UDP, free_port

SENDERS = {
    "FaceOSC": (
        "mouth",
        ["/found i 1", "/pose/position ff 320 200", "/gesture/mouth/height f 9"],
    ),
    "TUIO": (
        "hand",
        [f"/tuio/2Dcur {m}" for m in ("si alive 4", "sifffff set 4 .5 .5 0 0 0", "si fseq -1")],
    ),
    "OSCeleton": ("hand", ["/new_skel i 1", "/joint sifff r_hand 1 0.5 0.5 1.6"]),
    "KinectV2-OSC": (
        "hand",
        ["/bodies/72/joints/HandLeft fffs 0 0 2 Tracked", "/bodies/72/hands/Left ss Closed High"],
    ),
}


@pytest.mark.parametrize("protocol", SENDERS)
def test_oscsend_frightens_the_fish(protocol, tmp_path):
    if not (shutil.which("oscsend") or os.environ.get("CI")):
        pytest.skip("liblo's oscsend is not installed")
    part, messages = SENDERS[protocol]
    events, take = tmp_path / "events.jsonl", tmp_path / "take.jsonl"
    with socket.socket(type=socket.SOCK_DGRAM) as ear:
        ear.bind(("127.0.0.1", 0))
        port = str(free_port(UDP))
        ear.settimeout(120)
        command = [*COMMAND, "simulate", "littlefish", "--seconds", "2", "--input", f"osc:{port}"]
        command += ["--osc-out", str(ear.getsockname()[1]), "--events", events, "--record", take]
        with subprocess.Popen(command, env=environment(), stdout=subprocess.PIPE, text=True) as run:
            assert b"/pondlight/people" in ear.recv(2000)  # the scene is running
            for message in [*messages, "/pondlight/set/speed f 2.5"]:
                subprocess.run(["oscsend", "127.0.0.1", port, *message.split()], check=True)
            state, _ = run.communicate(timeout=120)
        assert run.returncode == 0
        while f"/pondlight/{part}".encode() not in ear.recv(2000):
            pass
    happened = [(one["event"], one.get("part"), one.get("person")) for one in read_lines(events)]
    assert any(event[:2] == ("arrived", part) and event[2] > 0 for event in happened)
    # A touch also clicks, which is a gape.
    assert ("startled", "mouth" if protocol == "TUIO" else part) in {one[:2] for one in happened}
    assert {"speed": 2.5} in [line.get("changes") for line in read_lines(take)]
    if protocol == "TUIO":
        assert succeeds("simulate", "littlefish", "--input", take) == state
