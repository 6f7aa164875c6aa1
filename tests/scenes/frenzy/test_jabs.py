"""Punching towards the screen."""

from dataclasses import replace

import pytest
from helpers import run, start
from scenes.frenzy.players import UP, body, named, put, room, until


def boxer(hand, depth=2.5):
    """Someone with one hand held before their chest, this many metres from the sensor."""
    person = body(1, 0.3, (0.3, 0.3))
    return room(replace(person, depth=depth, hands=(replace(person.hands[0], depth=hand),)))


def punches(moving, seconds=1.2):
    """Keep a fish just over the glove, and count the punches that it gets."""
    session = start("frenzy", fish=4, leaps=0)
    run(session, 1, room(body(1, 0.3, UP)))
    until(session, "play", moving(0))
    run(session, 0.5, moving(0))
    x, y = next(glove.at for glove in session.world.gloves if glove.present and glove.seat == 0)
    events = []
    for step in range(round(60 * seconds)):
        if not named(events, "punch"):
            put(session, 0, x, y - 1)
        events += session.step(moving(step / 60))
    return [it for it in named(events, "punch") if it["player"] == "Orange"]


@pytest.mark.parametrize("out, seconds", [(0.45, 0.15), (0.25, 0.2)], ids=["adult", "child"])
def test_a_jab_throws_the_fish_over_the_glove(out, seconds):
    (punch,) = punches(lambda t: boxer(2.4 - out * min(t / seconds, 1)))
    assert punch["speed"] > 8


@pytest.mark.parametrize(
    "moving",
    [
        lambda t: boxer(2.4 - 0.45 * t),
        lambda t: boxer(2.15 - 1.5 * t, depth=2.5 - 1.5 * t),
        lambda t: boxer(1.9),
        lambda t: boxer(None, None),
    ],
    ids=["a slow reach", "running forward", "an arm held out", "a webcam"],
)
def test_these_are_not_punches(moving):
    assert not punches(moving)
