"""The koi pond's rules, measured."""

import json
import math

import numpy as np
import pytest
from helpers import run, start
from hypothesis import given, settings
from hypothesis import strategies as st

from pondlight.core.inputs import Hand, Inputs, Mouth, Person, Silhouette
from pondlight.scenes.koi import swimming
from pondlight.scenes.koi.figures import BODY_RADIUS
from pondlight.scenes.koi.pond import stage_floor
from pondlight.scenes.koi.pose import JOINT
from pondlight.scenes.koi.settings import SEASONS, KoiSettings
from pondlight.scenes.koi.shoals import SHOALS

SLIDERS = {name: it for name, it in KoiSettings.declarations().items() if it.is_number}


def holding(*keys, **more):
    return Inputs(held=frozenset(keys), **more)


def put(world, *koi):
    """Give the first koi these places, counted from the pond's middle, and velocities."""
    for row, (place, velocity) in enumerate(koi):
        world.flock.positions[row] = (place + world.pond.middle) % world.pond
        world.flock.velocities[row] = velocity


def flee_force(world):
    now, forces = world.settings, np.zeros_like(world.flock.positions)
    school = world.koi, world.flock.positions, world.flock.velocities, forces
    limits = swimming.Limits(now.speed, now.force, now.flee_radius)
    swimming.flee(*school, world.figures.colliders(world.pond), world.pond, limits)
    return forces[0]


def body(x, y=0.5, depth=None, **moved):
    """Someone seen from the waist up, with their arms down."""
    joints = {"nose": (0, -0.28)}
    for side, way in (("left", -1), ("right", 1)):
        for part, (out, down) in {
            "shoulder": (0.045, -0.2),
            "elbow": (0.055, -0.07),
            "wrist": (0.06, 0.05),
            "hip": (0.03, 0),
        }.items():
            joints[f"{side}_{part}"] = way * out, down
    placed = {name: (x + u, y + v, 0.9) for name, (u, v) in (joints | moved).items()}
    return Person(1, joints=placed, depth=depth)


def around(world, figure):
    """Each koi's distance from a figure, and the share of its speed that goes round it."""
    offsets = world.pond.shortest(world.flock.positions - world.pond.middle - figure.place)
    (x, _, z), (u, _, w) = offsets.T, world.flock.velocities.T
    return np.hypot(x, z), (z * u - x * w) / np.hypot(x, z) / np.hypot(u, w)


@pytest.mark.parametrize("strength", [0.01, 0.25, 0.5, 1.0])
def test_fleeing_wants_the_stated_speed_and_steers_within_the_stated_force(strength):
    world = start("koi", fish=1, flee_radius=2, speed=1.5, force=2).world
    place = (2 - strength * (2 - BODY_RADIUS), 1, 0)
    put(world, (place, (1.5 * (0.8 + strength), 0, 0)))
    assert flee_force(world) == pytest.approx((0, 0, 0), abs=1e-3)  # it has what it wants
    put(world, (place, (-1.5, 0, 0)))
    assert flee_force(world) == pytest.approx((2 * (1.6 + strength), 0, 0), abs=1e-3)
    put(world, ((2.01, 1, 0), (-1.5, 0, 0)))
    assert not flee_force(world).any()


def test_a_koi_heading_for_the_figure_curves_off_without_touching():
    session = start("koi", fish=1)
    world, velocities, distances = session.world, [], []
    put(world, ((1.0, 0.5, 0.1), (-1.3, 0, 0)))
    for _ in range(90):
        assert not session.step()
        velocities.append(world.flock.velocities[0].copy())
        distances.append(around(world, world.figures.player)[0][0])
    assert BODY_RADIUS < min(distances) < 0.95 < distances[-1]
    assert np.linalg.norm(np.diff(velocities, axis=0), axis=1).max() < 0.15  # it never snaps


@pytest.mark.parametrize("radius", [1.0, 3.0])
def test_the_flee_radius_stays_clear(radius):
    session = start("koi", flee_radius=1.0)
    run(session, 1, Inputs(changes={"flee_radius": radius}))
    run(session, 5)
    distances, _ = around(session.world, session.world.figures.player)
    assert np.mean(distances < 0.9 * radius) < 0.01
    assert np.mean(distances < radius + 1) > 0.1


def test_a_koi_that_leaves_one_side_comes_in_at_the_other():
    session = start("koi", fish=1, player=False)
    put(session.world, ((8.99, 0.5, 2), (1.3, 0, 0)))
    session.step()
    assert session.state()["fish"][0]["x"] < 0.01
    assert session.world.wrapped.tolist() == [0]
    assert session.world.flock.velocities[0, 0] > 1


def test_a_figure_is_felt_across_the_wrap():
    world = start("koi", fish=1).world
    world.figures.player.place[:] = 8.8, 0, -8.9
    put(world, ((-8.7, 1, 8.9), (0, 0, 0)))
    force = flee_force(world)
    assert force / np.linalg.norm(force) == pytest.approx((0.928, 0, -0.371), abs=0.01)


def test_neighbours_are_felt_across_the_wrap():
    world = start("koi", fish=2, player=False).world
    put(world, ((8.95, 1, 0), (0, 0, 1)), ((-8.95, 1, 0), (0, 0, 1)))
    pushes = world.flock.steering()[:, 0]
    assert pushes[0] < -0.1 and pushes[1] > 0.1


@pytest.mark.parametrize("dragged", [0, 0.3])
@pytest.mark.parametrize(
    ("key", "way"), [("w", (0, -1)), ("left", (-1, 0)), ("s", (0, 1)), ("d", (1, 0))]
)
def test_walking_is_relative_to_the_camera(dragged, key, way):
    session = start("koi", fish=0)
    session.step(holding("mouse", pointer=(0.5, 0.5)))
    session.step(holding("mouse", pointer=(0.5 + dragged, 0.5)))
    run(session, 1.5)
    shot = session.world.orbit.shot
    assert abs(shot.yaw) == pytest.approx(4.6 * dragged, abs=0.05)
    run(session, 0.7, holding(key))
    right, _, nearer = shot.camera(1).axes @ session.world.figures.player.place
    assert np.array([right, nearer]) / math.hypot(right, nearer) == pytest.approx(way, abs=0.01)


@pytest.mark.parametrize(("aspect", "wheel"), [(16 / 9, 0), (9 / 16, 0), (9 / 16, 9)])
@pytest.mark.parametrize("key", ["d", "s"])
def test_the_camera_keeps_a_walking_player_in_the_picture(aspect, wheel, key):
    session = start("koi", fish=0, aspect=aspect)
    session.step(Inputs(wheel=wheel))
    run(session, 1)
    for _ in range(12):
        run(session, 0.25, holding(key))
        shot, waist = (
            session.world.orbit.shot,
            np.add(session.world.figures.player.place, (0, 1, 0)),
        )
        right, up, back = shot.camera(1).axes @ (waist - shot.camera(1).eye)
        assert max(abs(right) / aspect, abs(up)) < -back * shot.half_height / shot.distance


def test_shift_rises_and_ctrl_sinks_to_the_floor():
    session = start("koi", fish=0)
    run(session, 1, holding("left shift"))
    assert session.world.figures.player.place[1] > 1
    run(session, 4, holding("right ctrl"))
    assert 0 <= session.world.figures.player.place[1] < 0.01


def test_the_camera_zooms_pans_resets_and_drifts_only_when_idle():
    session = start("koi", fish=0)
    home = session.state()["camera"]
    session.step(holding("right mouse", pointer=(0.5, 0.5), wheel=3))
    run(session, 10, holding("right mouse", pointer=(0.7, 0.5)))
    moved = session.state()["camera"]
    assert moved["distance"] < 0.8 * home["distance"] and moved["x"] < -1 and moved["yaw"] == 0
    session.step(Inputs(keys=("r",)))
    run(session, 3)
    assert session.state()["camera"] == home
    run(session, 12)
    assert 0.05 < session.state()["camera"]["yaw"] < 0.3


def test_the_top_down_view_cannot_be_nudged():
    session = start("koi", fish=0, top_down=True)
    before = session.state()["camera"]
    run(session, 1, lambda t: holding("mouse", pointer=(t, t), wheel=1))
    run(session, 9)
    assert session.state()["camera"] == before


@pytest.mark.parametrize("aspect", [16 / 9, 0.5, 4])
@pytest.mark.parametrize(
    "seen",
    [
        Inputs(people=(Person(1, mouth=Mouth(0.2, 0.7)),)),
        Inputs(people=(Person(1, hands=(Hand(0.1, 0.7), Hand(0.3, 0.7))),)),
        Inputs(people=(body(0.2, 0.7),)),
        Inputs(people=(body(0.2, 0.7, depth=4),)),
        Inputs(silhouettes=(Silhouette(1, ((0.1, 0.6), (0.3, 0.6), (0.3, 0.8), (0.1, 0.8))),)),
    ],
)
def test_anyone_tracked_stands_where_they_are_in_the_top_down_view(seen, aspect):
    session = start("koi", aspect=aspect, fish=0, top_down=True)
    assert [event.name for event in run(session, 1, seen)] == ["arrived"]
    (figure,) = session.world.figures.present.values()  # the idle player has made way
    assert figure.place[::2] / stage_floor(aspect) + 0.5 == pytest.approx((0.2, 0.7), abs=1e-3)
    assert [event.name for event in run(session, 2)] == ["left"]


def test_a_person_and_their_own_silhouette_are_one_figure():
    session = start("koi", fish=0)
    outline = Silhouette(1, ((0.4, 0.1), (0.6, 0.1), (0.6, 0.9), (0.4, 0.9)))
    run(session, 1, Inputs(people=(body(0.5),), silhouettes=(outline,)))
    assert [it["name"] for it in session.state()["figures"]] == ["person 1"]


def test_a_figure_follows_its_person_across_and_toward_the_camera_and_copies_their_arms():
    session = start("koi", fish=0)
    run(session, 1, Inputs(people=(body(0.3, depth=4),)))
    figure = session.world.figures.people["person 1"]
    assert figure.place[0] < -1 and figure.place[2] < -1
    raised = body(0.7, depth=1.5, right_elbow=(0.06, -0.33), right_wrist=(0.06, -0.45))
    run(session, 2, Inputs(people=(raised,)))
    assert figure.place[0] > 1 and figure.place[2] > 1
    right, left, crown = figure.joints[[JOINT[it] for it in ("right_wrist", "left_wrist", "crown")]]
    assert right[1] > crown[1] > left[1] + 0.6 and right[0] > 0 > left[0]


def test_koi_circle_someone_who_stands_still_but_not_someone_who_fidgets():
    def circling(sway):
        session = start("koi", fish=200, top_down=True, player=False)
        run(session, 14, lambda t: Inputs(people=(body(0.8 + sway * math.sin(4 * t), 0.3),)))
        distances, going_round = around(session.world, session.world.figures.people["person 1"])
        return np.mean((distances < 4.5) & (going_round > 0.9))

    assert circling(0) > 0.55
    assert circling(0.04) < 0.2


def test_shoals_keep_together_after_many_laps():
    session = start("koi", fish=150)
    run(session, 60)
    x, _, z = (session.world.flock.positions - session.world.pond.middle).T
    bearings = ((x + 1j * z) / np.hypot(x, z)).reshape(-1, SHOALS)
    assert np.median(np.abs(bearings.mean(axis=0))) > 0.8  # an even ring would give 0


def test_a_brushed_koi_bursts_and_returns_later():
    session = start("koi")
    events = run(session, 1.5, holding("d"))
    burst = sum(event.details["fish"] for event in events if event.name == "burst")
    assert burst > 0 and session.state()["stats"]["petals"] == burst
    assert len(session.state()["fish"]) == 500 - burst
    assert not any(e.name == "returned" for e in run(session, 5, Inputs(changes={"player": False})))
    run(session, 11)
    assert len(session.state()["fish"]) == 500 and session.world.koi["glow"].min() > 0.5


@pytest.mark.parametrize("count", [30, 3000])
def test_changing_the_number_keeps_the_koi_that_are_there(count):
    session = start("koi", fish=100)
    before = session.world.flock.positions.copy()
    session.step(Inputs(changes={"fish": count}))
    kept, world = min(count, 100), session.world
    assert len(world.koi) == count
    assert np.abs(world.pond.shortest(world.flock.positions[:kept] - before[:kept])).max() < 0.03


def test_seasons_cross_fade_by_key_and_in_a_cycle():
    session = start("koi", fish=0, season_length=6)
    (event,) = session.step(Inputs(keys=("space",)))
    assert event.details == {"season": "winter"} and session.world.settings.season == "winter"
    run(session, 1)
    assert 0.2 < session.world.year.shares[SEASONS.index("winter")] < 0.8
    assert [it.details["season"] for it in run(session, 12)] == ["spring", "summer"]
    assert not run(session, 8, Inputs(changes={"season_length": 0}))


@settings(max_examples=25)
@given(st.fixed_dictionaries({k: st.sampled_from((it.low, it.high)) for k, it in SLIDERS.items()}))
def test_sliders_at_either_end_keep_every_koi_finite_and_in_the_pond(ends):
    session = start("koi", fish=100)
    session.step(Inputs(changes=ends))
    run(session, 0.15 if ends["fish"] else 0.05, holding("w"))
    session.step(Inputs(changes={"fish": 100}))
    run(session, 2, holding("w"))
    world = session.world
    json.dumps(session.state(), allow_nan=False)
    assert ((world.flock.positions >= 0) & (world.flock.positions <= world.pond)).all()
    assert np.linalg.norm(world.flock.velocities, axis=1).max() < 1.801 * ends["speed"]
