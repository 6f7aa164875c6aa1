"""The whole program in a real window, under Xvfb, worked by xdotool."""

import json
import signal
import subprocess

import numpy as np
import pytest
from desk import HEIGHT, WIDTH
from helpers import read_lines, succeeds


def around(screen, x, y, radius=12):
    return screen[y - radius : y + radius, x - radius : x + radius].reshape(-1, 3)


def lips_at(x, y):
    return lambda screen: np.mean([r > g + 60 and b > g for r, g, b in around(screen, x, y)]) > 0.5


def gape_at(x, y):
    return lambda screen: np.mean(around(screen, x, y, 6).max(axis=1) < 90) > 0.4


def menu(screen):
    return np.sum(np.abs(screen - (255, 212, 102)).max(axis=2) < 6) > 3000


def test_the_mouse_plays_and_the_take_replays(desk, tmp_path):
    take, size = tmp_path / "take.jsonl", f"{WIDTH}x{HEIGHT}"
    with desk.playing("play", "littlefish", "--size", size, "--record", take, shown=menu):
        desk.do("mousemove", 240, 20, "key", "Return")  # the camera stays off
        desk.wait_until(lambda screen: not menu(screen))
        desk.do("mousemove", 240, 270)
        desk.wait_until(lips_at(240, 270))
        desk.do("mousedown", 1)
        desk.wait_until(gape_at(240, 270))
        desk.do("mouseup", 1, "key", "q", "Escape")
        desk.wait_until(menu)
        desk.do("key", "Up", "Return")
    moments = read_lines(take)[1:]
    assert [click for line in moments for click in line.get("clicks", ())] == [[0.3, 0.6]]
    assert not any("keys" in line for line in moments)  # keys that mean nothing are not kept
    events = tmp_path / "events.jsonl"
    state = json.loads(succeeds("simulate", "littlefish", "--input", take, "--events", events))
    assert state["time"] == pytest.approx(moments[-1]["t"], abs=1e-3)
    assert "gaped" in [event["event"] for event in read_lines(events)]


def test_a_video_plays_in_the_window_and_ctrl_c_keeps_the_take(desk, footage, tmp_path):
    take, video = tmp_path / "take.jsonl", footage / "hands/walk.mkv"
    arguments = "--input", video, "--size", f"{WIDTH}x{HEIGHT}", "--record", take, "--set", "fish=0"

    def lips(screen):
        middle = screen[100:200, 340:500]
        return np.sum(middle[..., 0] > middle[..., 1] + 60) > 100

    with desk.playing("play", "littlefish", *arguments) as game:
        desk.wait_until(lips)
        game.send_signal(signal.SIGINT)
    assert any(line.get("people") for line in read_lines(take))


def test_plain_pondlight_opens_the_launcher_and_a_scene_from_it_shows_help(desk):
    def first_card(screen):
        return menu(screen[:, : WIDTH // 3])

    with desk.playing(shown=first_card) as game:
        desk.do("mousemove", 470, 260, "sleep", 0.3, "click", 1)  # on Cubed
        desk.wait_until(lambda screen: not menu(screen))
        desk.do("key", "F1")
        desk.wait_until(menu)
        game.terminate()


@pytest.mark.parametrize("layout", ["fr", "ru"])
def test_steering_keys_go_by_their_place_on_any_keyboard(desk, tmp_path, layout):
    subprocess.run(["setxkbmap", "-display", desk.display, layout], check=True)
    take, x11_codes = tmp_path / "take.jsonl", {"w": 25, "a": 38, "q": 24, "f": 41}
    arguments = "play", "cubed", "--size", f"{WIDTH}x{HEIGHT}", "--record", take
    with desk.playing(*arguments, shown=lambda screen: screen.std() > 30) as game:
        desk.do("mousemove", 400, 200, "key", "--delay", 300, *x11_codes.values())
        seen = set()  # wait some frames, since a key in the same frame as Escape is never played
        desk.wait_until(lambda screen: seen.add(hash(screen.tobytes())) or len(seen) > 4)
        desk.do("key", "Escape")
        desk.wait_until(menu)
        game.terminate()
    assert [key for line in read_lines(take)[1:] for key in line.get("keys", ())] == [*x11_codes]
