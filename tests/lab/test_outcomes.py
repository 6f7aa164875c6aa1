import numpy as np
import pytest

from pondlight.lab import theory
from pondlight.lab.outcomes import Outcome, classify

TIME = np.arange(961)
SEEDS = range(60)


def wave(period, swing=0.5, lag=0.0):
    return 200 * np.exp(swing * np.sin(2 * np.pi * (TIME / period - lag)))


def wander(rng, memory, spread):
    """Noise that remembers: it looks like waves, and is none."""
    keep, levels = np.exp(-1 / memory), [0.0]
    for kick in rng.normal(0, spread * np.sqrt(1 - keep**2), len(TIME) - 1):
        levels.append(keep * levels[-1] + kick)
    return np.exp(levels)


def test_extinctions():
    living, dying = np.full(100, 50), np.maximum(50 - np.arange(100), 0)
    assert classify(dying, living).outcome == Outcome.A_EXTINCT
    assert classify(living, dying).outcome == Outcome.B_EXTINCT
    assert classify(dying, dying) == (Outcome.BOTH_EXTINCT, None)


@pytest.mark.parametrize("period", [12, 40, 140, 230])
def test_cycles_are_found_with_their_period_through_noise(period):
    for rng in map(np.random.default_rng, SEEDS):
        a, b = (rng.poisson(wave(period, lag=lag) * wander(rng, 10, 0.1)) for lag in (0, 0.25))
        assert classify(a, b) == (Outcome.CYCLES, pytest.approx(period, rel=0.1))


@pytest.mark.parametrize("period", [270, 400])
def test_wide_swings_are_cycles_even_when_few_fit_in_the_run(period):
    verdict = classify(wave(period, 0.7), wave(period, 1.2, lag=0.25))
    assert verdict == (Outcome.CYCLES, pytest.approx(period, rel=0.15))


def test_uneven_booms_are_cycles():
    booms = 20 + sum(300 * np.exp(-(((TIME - at) / 25) ** 2)) for at in (100, 400, 530, 880))
    assert classify(booms, np.roll(booms, 30)) == (Outcome.CYCLES, pytest.approx(260, rel=0.05))


@pytest.mark.parametrize(
    "numbers",
    [
        np.full(961, 80),
        np.full(3, 80),
        np.linspace(300, 40, 961),
        wave(100, swing=0.05),
        200 + (wave(100) - 200) * np.exp(-TIME / 250),
        100 + 400 * np.exp(-(((TIME - 700) / 40) ** 2)),
    ],
    ids=["flat", "short", "trend", "ripple", "dying down", "one boom"],
)
def test_what_is_not_a_cycle(numbers):
    assert classify(numbers, numbers) == (Outcome.STEADY, None)


@pytest.mark.parametrize("mean", [4, 30, 500])
def test_white_noise_is_steady(mean):
    for rng in map(np.random.default_rng, SEEDS):
        assert classify(*(1 + rng.poisson(mean, (2, 961)))).outcome == Outcome.STEADY


@pytest.mark.parametrize("memory", [5, 20, 60])
def test_wandering_noise_seldom_passes_for_cycles(memory):
    runs = (
        [200 * wander(rng, memory, 0.2) for _ in "ab"] for rng in map(np.random.default_rng, SEEDS)
    )
    assert sum(classify(*run).outcome == Outcome.CYCLES for run in runs) <= 3


@pytest.mark.parametrize(
    "maturity, published", [(1.0, (0.355, 0.955)), (1.5, (0.415, 0.625)), (2.0, (0.385, 0.455))]
)
def test_the_theory_has_its_published_boundaries(maturity, published):
    assert theory.boundaries(maturity) == pytest.approx(published, abs=0.03)


def test_the_classifier_reads_the_theory_as_published():
    def verdict(g):
        prey, young, adults = np.round(1000 * theory.solve(g).T)
        return classify(young + adults, prey)

    assert verdict(0.2) == (Outcome.CYCLES, pytest.approx(23.4, abs=1))
    assert [verdict(g).outcome for g in (0.6, 0.8)] == [Outcome.STEADY, Outcome.A_EXTINCT]
    assert theory.solve(0.6)[-1] == pytest.approx((0.517, 0.122, 0.466), rel=0.03)
