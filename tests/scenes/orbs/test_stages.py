"""Every stage that comes with Orbs can be solved, with room to spare, and not by brute force."""

import json
from itertools import groupby, product

import pytest
from helpers import run, start, succeeds
from scenes.orbs.players import Arm, Mouse

from pondlight.scenes.orbs.catalogue import ENTRIES, FOLDER
from pondlight.scenes.orbs.modules import KINDS
from pondlight.scenes.orbs.modules.sources import Dispenser
from pondlight.scenes.orbs.modules.targets import Goal
from pondlight.scenes.orbs.stage import Turn

NUMBERS = {entry.name: number for number, entry in enumerate(ENTRIES, 1)}
LATER = [entry.name for entry in ENTRIES if entry.chapter != ENTRIES[0].chapter]
every_stage = pytest.mark.parametrize("name", NUMBERS)


def test_the_list_has_every_file_and_every_module():
    assert len(NUMBERS) == len(ENTRIES) >= 24
    assert {path.stem for path in FOLDER.iterdir()} == {*NUMBERS, "chapters"}
    assert {type(it) for entry in ENTRIES for it in entry.stage.modules} == set(KINDS.values())
    assert all(entry.stage.lesson and entry.stage.hint for entry in ENTRIES)
    assert len(list(groupby(entry.chapter for entry in ENTRIES))) > 5


@every_stage
@pytest.mark.parametrize("aspect", [16 / 9, 9 / 16])
def test_a_mouse_solves_it_on_par(name, aspect):
    player = Mouse(start("orbs", aspect=aspect, stage=NUMBERS[name]))
    assert player.solve()
    assert player.world.best == {name: player.world.stage.par}


@every_stage
def test_it_still_wins_two_degrees_and_fifteen_percent_out(name):
    """A flat stage levels every throw, so there the worst error is all to one side."""
    step = 45 if ENTRIES[NUMBERS[name] - 1].stage.raised else 180
    for towards, speed in product(range(0, 360, step), (0.85, 1.15)):
        player = Arm(start("orbs", stage=NUMBERS[name]))
        assert player.solve(miss=2, towards=towards, speed=speed), (towards, speed)


def test_the_errors_reach_the_orb():
    player = Arm(start("orbs", stage=1))
    player.throw(player.world.space.each(Dispenser)[0], (0, 2.5, 0), miss=2, speed=1.15)
    assert player.named("thrown")[0]["velocity"] == pytest.approx([0.1003, 2.873, 0], abs=1e-3)
    assert not Arm(start("orbs", stage=2)).solve(miss=8)


@pytest.mark.parametrize("name", LATER)
def test_straight_throws_at_its_goals_do_not_solve_it(name):
    player = Arm(start("orbs", stage=NUMBERS[name]))
    space = player.world.space
    throws = list(product((0, -2, 2), space.each(Dispenser), space.each(Goal)))
    for miss, dispenser, goal in throws:
        player.throw(dispenser, goal.place, miss)
        player.settle()
        run(player.session, 0.3)
    assert player.world.throws == len(throws)
    assert not player.world.finished


@pytest.mark.parametrize("name", ["first-things-first", "turn-of-the-tide", "constellation"])
def test_some_need_their_orbs_in_the_right_order(name):
    player = Mouse(start("orbs", stage=NUMBERS[name]))
    first, *rest = player.world.stage.solution
    for move in *rest, first:
        modules = player.world.space.modules
        if isinstance(move, Turn):
            player.turn(modules[move.mirror], move.degrees)
        else:
            player.throw(modules[move.dispenser], move.aim)
        player.settle()
    assert player.named("switched")
    assert not player.world.finished


@pytest.mark.parametrize(("late", "wins"), [(-0.6, True), (0.6, True), (3.5, False)])
def test_the_ferry_needs_timing_but_no_reflexes(late, wins):
    player = Mouse(start("orbs", stage=NUMBERS["ferry"]))
    (throw,) = player.world.stage.solution
    run(player.session, throw.beat + late)
    player.throw(player.world.space.modules[throw.dispenser], throw.aim)
    player.settle()
    assert player.world.finished == wins


def test_the_short_way_is_too_early_in_patience():
    player = Mouse(start("orbs", stage=NUMBERS["patience"]))
    left, _, throw = player.world.stage.solution
    modules = player.world.space.modules
    player.turn(modules[left.mirror], left.degrees)
    player.throw(modules[throw.dispenser], throw.aim)
    player.settle()
    assert not player.world.finished
    player.throw(modules[throw.dispenser], throw.aim)
    player.settle()
    assert player.world.finished


def test_the_bot_plays_the_whole_game_on_par_and_starts_again():
    session, solved = start("orbs", bots=1), []
    while len(solved) <= len(ENTRIES) and session.time < 900:
        solved += [event.details for event in session.step() if event.name == "solved"]
    expected = [(entry.name, entry.stage.par) for entry in (*ENTRIES, ENTRIES[0])]
    assert [(result["name"], result["throws"]) for result in solved] == expected
    assert session.world.best == {}
    assert session.world.unsaved == []


def test_off_screen_the_chosen_stage_ends_with_a_winner():
    state = json.loads(succeeds("simulate", "orbs", "--set", "stage=14", "--seconds", 60))
    assert (state["stats"]["winner"], state["stats"]["stage"]) == ("Orange", 14)
    assert state["time"] < 15
