"""The cube's algebra, its tiles and its paint."""

from collections import Counter
from itertools import count

import numpy as np
import pytest
from helpers import run, start
from hypothesis import given
from hypothesis import strategies as st

from pondlight.scenes.cubed.rules import tiles
from pondlight.scenes.cubed.rules.cube import FACES, FRONT, RIGHT, TOP, Cube, Turn
from pondlight.scenes.cubed.rules.difficulty import difficulty
from pondlight.scenes.cubed.rules.ground import BODY, NODES_A_TILE, Ground
from pondlight.scenes.cubed.rules.paint import Paint
from pondlight.scenes.cubed.rules.player import LOW_JUMP

R, U = Turn(0, 2, -1), Turn(1, 2, -1)


def new_cube(pieces=3, size=4, seed=1):
    return Cube(pieces, size, np.random.default_rng(seed))


@st.composite
def cubes_and_turns(draw):
    pieces = draw(st.integers(2, 5))
    layers = st.none() | st.integers(0, pieces - 1)
    turns = st.builds(Turn, st.integers(0, 2), layers, st.sampled_from([-1, 1]))
    cube = new_cube(pieces, draw(st.integers(4, 6)), draw(st.integers(0, 99)))
    return cube, draw(st.lists(turns, min_size=1, max_size=25))


def daubed(cube):
    paint = Paint(cube)
    paint.on[:] = cube.counted & (np.random.default_rng(0).random(paint.on.shape) < 0.5)
    return paint


def looks(cube, paint):
    """Every block, and the paint on each of its faces, by where it is in the world."""
    grounds = [Ground(cube, face) for face in FACES]
    return [
        (
            sorted((it[:5], paint.on[it.solid, [*it.faces, 4]].tolist()) for it in ground.blocks),
            [paint.on[ground.floor(*spot), 4] for spot in ground.spots[::5].tolist()],
        )
        for ground in grounds
    ]


def colours(cube):
    return dict(zip(map(tuple, cube.places.tolist()), cube.colours.tolist(), strict=True))


def oriented(cube):
    return cube.places.tolist(), cube.frames.tolist()


@given(cubes_and_turns())
def test_four_quarter_turns_restore_the_cube_and_its_paint(case):
    cube, (turn, *scramble) = case
    for earlier in scramble:
        cube.turn(earlier)
    paint = daubed(cube)
    before = oriented(cube), looks(cube, paint)
    for quarter in range(1, 5):
        cube.turn(turn)
        assert (oriented(cube) == before[0]) == (looks(cube, paint) == before[1]) == (quarter == 4)


@given(cubes_and_turns())
def test_a_sequence_and_its_inverse_restore_the_cube_and_its_paint(case):
    cube, turns = case
    paint = daubed(cube)
    before = oriented(cube), looks(cube, paint)
    for turn in [*turns, *(turn.inverse for turn in reversed(turns))]:
        cube.turn(turn)
    assert (oriented(cube), looks(cube, paint)) == before


@pytest.mark.parametrize(("seen", "order"), [(colours, 105), (oriented, 420)])
def test_the_order_of_r_u(seen, order):
    cube = new_cube()
    solved = seen(cube)
    for repeats in count(1):
        cube.turn(R)
        cube.turn(U)
        if seen(cube) == solved or repeats > order:
            break
    assert repeats == order


def test_r_takes_the_front_up_and_u_takes_the_right_to_the_front():
    for turn, place, colour in (R, (2, 3, 0), FRONT), (U, (0, 2, 3), RIGHT):
        (cube := new_cube()).turn(turn)
        assert colours(cube)[place] == colour


@given(cubes_and_turns())
def test_any_arrangement_can_be_crossed_without_touching_a_block(case):
    cube, turns = case
    for turn in turns:
        cube.turn(turn)
    ground = Ground(cube, TOP)
    first = tuple(ground.spots[0])
    for spot in ground.spots[len(turns) % 9 :: 9].tolist():
        route = np.array([first, *ground.route(first, spot)])
        assert route[-1].tolist() == spot
        assert (ground.clear_shares(route[:-1], route[1:], width=BODY - 1e-9) == 1).all()


def test_tiles_are_dealt_in_shuffled_sets():
    kinds = new_cube(5).kinds
    hands = [tuple(kinds[n : n + 10]) for n in range(0, 150, 10)]
    assert len(tiles.KINDS) == 10 and len(set(hands)) == 15
    assert all(Counter(hand) == Counter(list(tiles.KINDS)) for hand in hands)


@pytest.mark.parametrize("kind", tiles.KINDS)
def test_a_tile_leaves_its_seams_free_and_its_tops_in_reach(kind):
    for plan in tiles.KINDS[kind]:
        assert min(plan[:4]) >= 3 and max(plan[:4]) <= 13
        thinnest = min(plan.east - plan.west, plan.north - plan.south) / tiles.GRID
        assert thinnest * 6 + 2 * BODY > 6 / NODES_A_TILE
        lower = [it.height for it in tiles.KINDS[kind] if it.height < plan.height]
        assert 2 * BODY < plan.height < max(lower, default=0) + LOW_JUMP


def test_a_face_pressed_against_another_block_is_not_counted():
    step, tall = tiles.KINDS["steps"]
    assert tiles.open_faces(step, (step, tall)) == [False, True, True, True, True]
    assert tiles.open_faces(tall, (step, tall)) == [True] * 5


def test_a_touch_paints_only_the_faces_that_it_meets():
    cube = new_cube(5)
    ground, paint = Ground(cube, TOP), Paint(cube)
    crate = next(it for it in ground.blocks if cube.kinds[cube.owners[it.solid]] == "crate")
    y = (crate.south + crate.north) / 2
    touched = paint.touch(ground, crate.east + BODY, y, BODY, 0)
    assert touched == [(cube.owners[crate.solid], tiles.LID), (crate.solid, crate.faces[0])]
    assert paint.touch(ground, crate.east + BODY, y, BODY, 0) == []
    assert paint.touch(ground, crate.east, y, crate.height + BODY, 0) == [(crate.solid, tiles.LID)]
    assert paint.share == 3 / cube.counted.sum()


def test_speed_raises_the_score_a_little_and_the_share_not_at_all():
    cube = new_cube()
    ground, quick, slow = Ground(cube, TOP), Paint(cube), Paint(cube)
    for x, y in ground.spots.tolist():
        quick.touch(ground, x, y, BODY, 5)
        slow.touch(ground, x, y, BODY, 3000)
    assert quick.share == slow.share and 1.1 < quick.score / slow.score < 1.25


def test_everything_gets_harder_with_paint():
    levels = np.array([difficulty(share) for share in np.linspace(0, 1, 11)])
    assert (np.diff(levels[:, :-1], axis=0) > 0).all() and (np.diff(levels[:, -1]) < 0).all()


def test_a_bot_paints_every_counted_face_of_every_kind_of_tile_and_wins():
    session = start("cubed", 1, bots=1, guards=0, pieces=2)
    events = []
    while not session.world.finished and session.time < 400:
        events += run(session, 1)
    assert sum(event.name == "face_done" for event in events) == 6
    stats = session.state()["stats"]
    assert (stats["painted"], stats["faces_painted"], stats["winner"]) == (1, 6, "Orange")
    assert not session.world.new_scores


def test_a_bot_passes_half_of_the_usual_cube_on_all_six_faces():
    session = start("cubed", 1, bots=1, guards=0)
    run(session, 200)
    stats = session.state()["stats"]
    assert stats["painted"] > 0.5 and stats["faces_painted"] == 6
