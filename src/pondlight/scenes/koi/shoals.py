"""Koi, and the shoals of one colour that they swim in."""

import math

import numpy as np

from pondlight.scenes.koi.pond import Pond, Records, Vectors

COLORS, SHOALS = 5, 15
SAMPLE = 1200  # of a larger crowd, the first so many stand for all in means and in lighting
KOI_LENGTH, ROOMY = 0.3, 600  # metres; with more koi than ROOMY, each is smaller

KOI = np.dtype(
    [
        ("shoal", "i4"),
        ("size", "f4"),  # in koi lengths
        ("quirk", "f4"),  # 0 to 1
        ("wide", "f4"),  # how far outside its shoal's lane it swims, -1 to 1
        ("high", "f4"),  # and how far above
        ("desired", "f4", 3),  # the velocity that its course asks for
        ("tail", "f4"),  # radians through a beat
        ("turn", "f4"),  # radians a second, to the left
        ("age", "f4"),  # seconds, counted only as far as a trail reaches
        ("glow", "f4"),  # 0 while it is away
        ("away", "f4"),  # seconds until it may return from being petals
        ("fright", "f4"),  # the strength that it last fled with, fading
    ]
)
PLAN = np.dtype(
    [
        ("eddies", "f4"),  # radians; moves the current's eddies along, alike for all
        ("stray_x", "f4"),  # its own leaning, added to the current
        ("stray_z", "f4"),
        ("swell", "f4"),  # radians; moves its rises and dips along
        ("middle", "f4", 2),  # x and z of the shoal itself
        ("host", "i4"),  # the figure that it circles, or -1
        ("calm", "f4"),  # how still that figure is, 0 to 1
        ("keen", "f4"),  # 1 to gather, and 0 only to skirt the gathering
        ("lane", "f4"),  # metres outside the flee radius
        ("spread", "f4"),  # metres, half the lane's width
        ("height", "f4"),  # metres
        ("tilt_x", "f4"),  # metres that the lane climbs on its way to +x
        ("tilt_z", "f4"),
    ]
)

# Near lanes are narrow and low, so that the figure shows. Far ones climb and lean, into a bowl.
LANES = np.array([0.3, 0.6, 1.05, 1.5, 2.0, 2.5, 3.0, 0.45, 0.9, 1.2, 2.1, 1.6, 3.7, 2.7, 3.3])
HEIGHTS = np.array([0.25, 0.3, 0.3, 0.3, 0.3, 0.3, 0.35, 0.6, 0.8, 1.1, 1.0, 0.7, 0.5, 1.4, 1.1])
SHOAL_LENGTH = 4.8  # metres
SKIRT = 5.0  # metres; the lane by which a roaming shoal passes a gathering
STRAY = 0.25 + 0.045 * np.arange(SHOALS)  # past about 0.6, a shoal leaves the gyre and wraps
ALWAYS_GATHERING = 10  # this many shoals always circle a still figure; the rest come and go


def koi_length(count: int) -> float:
    return float(KOI_LENGTH * min(1.0, ROOMY / max(count, 1)) ** (1 / 3))


def light_share(count: int) -> float:
    """Return how much light each koi of the sample gives, so that a crowd does not glare."""
    return ROOMY / min(max(count, ROOMY), SAMPLE)


def new_koi(first: int, count: int, rng: np.random.Generator) -> Records:
    koi = np.zeros(count, KOI)
    koi["shoal"] = np.arange(first, first + count) % SHOALS
    koi["size"] = 0.6 + 0.3 * rng.random(count) + 1.25 * rng.random(count) ** 16
    koi["quirk"], koi["tail"] = rng.random(count), rng.uniform(0, math.tau, count)
    koi["wide"], koi["high"] = rng.uniform(-1, 1, (2, count))
    return koi


class Shoals:
    """What each shoal means to do. It changes slowly, and never repeats."""

    def __init__(self, rng: np.random.Generator, pond: Pond) -> None:
        self._starts = rng.uniform(0, math.tau, (4, SHOALS))
        self._rates = rng.uniform(0.7, 1.3, (4, SHOALS)) * [[0.05], [0.09], [0.09], [0.07]]
        self.plans = np.zeros(SHOALS, PLAN)
        self.plans["middle"] = pond.middle[::2]

    def plan(self, time: float, figures: Records, count: int) -> Records:
        heading, swell, mood, lean = (self._starts + self._rates * time) % math.tau
        plans, hosts = self.plans, np.flatnonzero(figures["calm"] > 0.05)
        plans["eddies"], plans["swell"] = swell[0], swell
        plans["stray_x"], plans["stray_z"] = STRAY * np.cos(heading), STRAY * np.sin(heading)
        plans["host"], plans["calm"] = -1, 0
        plans["keen"] = np.clip(0.8 + 3 * np.sin(mood), 0, 1)
        plans["keen"][: max(ALWAYS_GATHERING, len(hosts))] = 1
        room = 1 / math.sqrt(max(len(hosts), 1))
        if len(hosts):
            plans["host"] = hosts[np.arange(SHOALS) % len(hosts)]
            plans["calm"] = figures["calm"][plans["host"]]
        lanes = (LANES + (SKIRT - LANES) * (1 - plans["keen"])) * room
        plans["lane"], plans["spread"] = 0.25 + lanes, 0.16 + 0.11 * lanes
        plans["spread"] *= (KOI_LENGTH / koi_length(count)) ** 0.5  # a crowd needs wider lanes
        plans["height"], tilt = HEIGHTS, 0.95 * (HEIGHTS - 0.22)
        lean = -math.pi / 2 + 1.0 * np.sin(lean)  # highest on the side away from the first view
        plans["tilt_x"], plans["tilt_z"] = tilt * np.cos(lean), tilt * np.sin(lean)
        return plans

    def place(self, koi: Records, pond: Pond, flee_radius: float) -> tuple[Vectors, Vectors]:
        """Return places and headings along each shoal's lane round the middle of the pond."""
        plans = self.plans[koi["shoal"]]
        radius = flee_radius + plans["lane"] + plans["spread"] * koi["wide"]
        radius += 2.5 * (1 - plans["calm"])
        angle = (
            2.4 * koi["shoal"]
            + self._starts[0, 0]
            - koi["quirk"] * np.minimum(1.6, SHOAL_LENGTH / radius)
        )
        cos, sin = np.cos(angle), np.sin(angle)
        height = plans["height"] + plans["tilt_x"] * cos + plans["tilt_z"] * sin
        places = np.column_stack([radius * cos, height + 0.1 * koi["high"], radius * sin])
        headings = np.column_stack([sin, np.zeros(len(koi)), -cos])
        return ((places + pond.middle) % pond).astype(np.float32), headings.astype(np.float32)
