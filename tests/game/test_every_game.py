"""Joining, leaving and a rematch, in every game for more than one player."""

import pytest
from helpers import ROOT, run

from pondlight.app.run_config import RunConfig
from pondlight.app.session import Session
from pondlight.core.inputs import Controls, Inputs
from pondlight.core.world import LEAVE
from pondlight.scenes import SCENES, find_scene

GAMES = [scene for scene in SCENES.values() if scene.seats > 1]
GAMES.append(find_scene(str(ROOT / "examples/net_the_fish.py")))
pytestmark = pytest.mark.parametrize("scene", GAMES, ids=lambda scene: scene.name)


def open_lobby(scene):
    declared, settings = scene.settings.declarations(), scene.settings()
    if "time_limit" in declared:
        settings = settings.changed({"time_limit": declared["time_limit"].low})
    return Session(RunConfig(scene, settings, 1))


def press(session, *keys):
    return session.step(Inputs(keys=keys)) + run(session, 0.1)


def give_up(session, seat):
    return session.step(Inputs(seats=(Controls(),) * seat + (Controls(frozenset({LEAVE})),)))


def until(session, phase, pressing=()):
    events = []
    for _ in range(2000):
        if session.world.phase == phase:
            return events
        events += press(session, *pressing) + run(session, 0.3 * (not pressing))
    pytest.fail(f"it never came to {phase}")


def seated(events, name):
    return [(it.details["player"], it.details["by"] == "bot") for it in events if it.name == name]


def test_players_join_leave_and_play_again(scene):
    session = open_lobby(scene)
    world = session.world
    assert seated(press(session, "pad2.a"), "joined") == [("Violet", False)]
    assert world.pad_seats == (1,)
    assert seated(give_up(session, 1), "left") == [("Violet", False)]
    run(session, 8)
    assert world.phase == "lobby" and not world.seats.taken

    assert seated(press(session, "space", "pad2.a"), "joined")[:2] == [
        ("Orange", False),
        ("Violet", False),
    ]
    until(session, "countdown", pressing=("space", "pad2.a"))
    until(session, "play")
    assert seated(give_up(session, 1), "joined") == [("Violet", True)]
    assert 1 in world.bot_seats and 0 not in world.bot_seats and world.pad_seats == ()

    (result,) = (event for event in until(session, "result") if event.name == "result")
    assert world.finished and world.state()["stats"]["winner"] == result.details["winner"]
    press(session, "space")
    assert world.phase == "result"  # too soon: the player was still playing
    run(session, world.CHEER_SECONDS)
    press(session, "space")
    until(session, "play")
    assert not world.finished and world.state()["stats"]["winner"] is None
    assert [seat.name for seat in world.seats.humans] == ["Orange"]
