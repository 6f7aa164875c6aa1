"""Whether a frame can be read: badges in a crowd, colours, the leader, the guide and the help."""

import runpy
from itertools import combinations

import cv2
import numpy as np
import pytest
from helpers import ROOT
from scenes.dominion.field import SUMMIT, Field, home
from scenes.dominion.view.test_view import MenuScreen

from pondlight.app.screens.menu_screens import HelpScreen
from pondlight.gfx.color import rgb
from pondlight.scenes.dominion import SCENE
from pondlight.scenes.dominion.controls.command import lab_spot
from pondlight.scenes.dominion.controls.layout import layout_for, on_board
from pondlight.scenes.dominion.overlay import guides, legend, squads
from pondlight.scenes.dominion.overlay.space import overlaps
from pondlight.scenes.dominion.rules.pieces import STATS
from pondlight.scenes.dominion.rules.traits import TRAITS
from pondlight.scenes.dominion.view.island import HILL, MEADOW
from pondlight.scenes.dominion.view.palette import TEAMS

DEUTERANOPIA = runpy.run_path(str(ROOT / "scripts/colour_blindness.py"))["KINDS"]["deuteranopia"]


@pytest.mark.parametrize("seat", [1, 2])
def test_seven_attackers_share_one_badge_and_leave_the_lab_in_view(gpu, seat):
    field = Field(guide=False)
    screen, spot = MenuScreen(gpu, field.world), lab_spot(field.sides[seat])
    before = screen.look()
    raiders = [field.unit(0, "fighter", (13 + n % 2, 2.5 + n // 2)) for n in range(7)]
    field.orders[0].assign(raiders, "attack", home(seat))
    field.sides[seat].zapped_at = 99  # so that none is driven off
    field.run(12)
    field.world._recent.clear()
    screen.look()
    covered = screen.around(np.abs(screen.look() - before).max(axis=2) > 30, spot, 0.9)
    assert [(name, len(bunch)) for name, bunch in squads.bunches(field.arena)] == [("attack", 7)]
    assert screen.words.count("7 attacking") == 2 and covered.mean() < 0.25


def test_with_deuteranopia_teams_differ_in_lightness_and_stand_out_from_the_grass():
    linear = np.array([rgb(code) for code in (*TEAMS, MEADOW[0], HILL[0])]) ** 2.2
    seen = np.clip(linear @ np.transpose(DEUTERANOPIA), 0, 1) ** (1 / 2.2)
    colors = cv2.cvtColor(seen[None].astype(np.float32), cv2.COLOR_RGB2Lab)[0]
    teams, grass = colors[:4], colors[4:]
    assert min(abs(a[0] - b[0]) for a, b in combinations(teams, 2)) > 10
    assert min(np.linalg.norm(a - b) for a, b in combinations(teams, 2)) > 30
    assert min(np.linalg.norm(a - b) for a in teams for b in grass) > 15


def test_the_screen_names_the_leader_and_a_scientist_reacts(gpu):
    field = Field(guide=False)
    screen = MenuScreen(gpu, field.world)
    field.run(11)
    screen.look()
    assert "Nobody leads yet" in screen.words
    field.sides[3].crystals = 400
    field.orders[3].use_power()
    field.run(0.1)
    screen.look()
    assert "Pink leads, with 380 crystals" in screen.words
    assert {"Fly, my darlings!", "Wings! Now, why not more wings?"} & set(screen.words)
    field.stars[0].owner = field.stars[1].owner = 2
    field.stars[0].ice = field.stars[1].ice = 0
    screen.look()
    assert "Lime leads, with 2 stars of 3" in screen.words


@pytest.mark.parametrize("place", [(3, 3), (8, 1), (14, 4), (25, 3), (3, 19), (20, 20)])
def test_no_guide_lies_under_an_open_ring(place):
    field = Field()
    field.click(on_board(SUMMIT, place))
    layout = layout_for(field.world.aspect)
    (ring,), bubbles = (
        guides.ring_areas(field.world, layout),
        guides.bubble_places(field.world, layout),
    )
    assert len(bubbles) == 4
    assert not any(overlaps(a, b) for a, b in combinations([ring, *bubbles.values()], 2))


def test_help_explains_the_ways_to_win_every_badge_and_every_statistic(gpu):
    screen, pages = MenuScreen(gpu, Field().world), HelpScreen(SCENE, print)
    for _ in legend.PAGES:
        pages.menu.move("accept")
        screen.canvas.begin(screen.target)
        pages.draw_card(screen.canvas)
    read = {word.lower() for word in screen.words}
    assert {"three stars", "or the last lab standing", *STATS, *TRAITS} <= read
    assert {entry.icon for entry in legend.BADGES} >= set(squads.ACTIVITIES)
