"""Dominion in a real window, under Xvfb, with four virtual pads."""

import json
import subprocess
import sys
from pathlib import Path

from helpers import environment, succeeds


def test_four_pads_play_and_an_unplugged_one_offers_its_seat_to_a_bot(desk, tmp_path):
    take = tmp_path / "take.jsonl"
    command = [sys.executable, Path(__file__).with_name("dominion_sofa.py"), take]
    env = environment(DISPLAY=desk.display)
    seen = json.loads(subprocess.check_output(command, env=env, timeout=300))
    assert seen["driver"] == "x11" and seen["hatching"]["by"] == ["pad"] * 4
    assert seen["squads"] == [["scavenge"] * 3 + ["fighter"]] * 4
    assert seen["unplugged"]["menu"] == "Lime's pad is unplugged"
    assert seen["paused"] == seen["unplugged"]
    assert seen["handed_over"]["by"] == ["pad", "pad", "bot", "pad"]
    assert seen["handed_over"]["time"] > seen["paused"]["time"]
    assert seen["back"]["by"] == ["pad"] * 4
    assert json.loads(succeeds("simulate", "dominion", "--input", take)) == seen["state"]
