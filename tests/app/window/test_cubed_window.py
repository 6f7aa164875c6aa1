"""Cubed in a real window, under Xvfb, with the keys and the mouse."""

import json

import numpy as np
from app.window.test_window import menu
from desk import HEIGHT, WIDTH
from helpers import read_lines, succeeds


def showing(color, pixels):
    return lambda screen: np.sum(np.abs(screen - color).max(axis=2) < 12) > pixels


def square_to_a_side(screen):
    """Only then does the cube's dark body make a long level line."""
    red, green, blue = screen[HEIGHT // 4 : -HEIGHT // 4, WIDTH // 3 : -WIDTH // 3].T
    return ((blue > green + 30) & (green < 110) & (red < 140)).mean(axis=0).max() > 0.6


def test_keys_and_mouse_turn_a_slice_and_step_off_and_the_take_replays(desk, tmp_path):
    take, events = tmp_path / "take.jsonl", tmp_path / "events.jsonl"
    options = "--size", f"{WIDTH}x{HEIGHT}", "--set", "guards=0", "--seed", 1, "--record", take
    with desk.playing("play", "cubed", *options):
        desk.do("mousemove", 20, 420, "key", "f")
        desk.wait_until(showing((255, 108, 148), 300))  # the hearts
        desk.wait_until(lambda screen: showing((255, 140, 196), 30)(screen[45:62, 20:40]))  # paint
        desk.do("mousemove", 400, 80, "mousedown", 1, "sleep", 0.5, "mousemove", 460, 120)
        desk.do("sleep", 0.5, "mouseup", 1, "keydown", "s", "keydown", "d")
        desk.wait_until(square_to_a_side)
        desk.do("keyup", "s", "keyup", "d", "key", "Escape")
        desk.wait_until(menu)
        desk.do("key", "Up", "Return")
    state = json.loads(succeeds("simulate", "cubed", "--input", take, "--events", events))
    assert {"turned", "stepped_off"} <= {line["event"] for line in read_lines(events)}
    assert state["stats"]["painted"] > 0
