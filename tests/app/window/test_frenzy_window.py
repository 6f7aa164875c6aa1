"""Frenzy in a real window, under Xvfb, worked by xdotool."""

import json
import signal

import numpy as np
from desk import HEIGHT, WIDTH
from helpers import succeeds


def orange_is_ready(screen):
    return np.mean(np.abs(screen[100:190, 130:300] - (255, 166, 60)).max(axis=2) < 8) > 0.5


def shows_the_score(screen):
    return np.mean(screen[10:50, 170:630].max(axis=2) < 120) > 0.5


def test_a_click_joins_and_a_bot_takes_the_other_seat(desk, tmp_path):
    take = tmp_path / "take.jsonl"
    options = "--size", f"{WIDTH}x{HEIGHT}", "--input", "mouse", "--record", take
    with desk.playing("play", "frenzy", *options) as game:
        desk.do("mousemove", 600, 420, "click", 1)
        desk.wait_until(orange_is_ready)
        desk.wait_until(shows_the_score)
        game.send_signal(signal.SIGINT)
    players = json.loads(succeeds("simulate", "frenzy", "--input", take))["stats"]["players"]
    assert [player["by"] for player in players.values()] == ["desk", "bot"]
