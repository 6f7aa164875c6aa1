"""Hunger, pellets and the feeder. Pellets are kept in order from left to right."""

import math

import numpy as np

from pondlight.core.world import DT
from pondlight.flock.body import Records
from pondlight.flock.jit import helper, kernel
from pondlight.flock.quick import clamp, hypot
from pondlight.scenes.tank.common import alive, length, mouth, sand, tell
from pondlight.scenes.tank.records import ATE, HUNGRY, SURFACE

BITE = 0.1  # how near the mouth a pellet must be, for the smallest fish
FEEDER_SPEED = 4.0


@helper
def nearest_pellet(pellets: Records, x: float, y: float) -> int:
    """Return the row of the nearest pellet that can still be eaten, or -1."""
    low, high = 0, len(pellets)
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if pellets[middle].x < x else (low, middle)
    found, nearest = -1, math.inf
    for p, way in ((low, 1), (low - 1, -1)):
        while 0 <= p < len(pellets) and abs(pellets[p].x - x) < nearest:
            distance = hypot(pellets[p].x - x, pellets[p].y - y)
            if distance < nearest and not pellets[p].eaten and pellets[p].lain <= 0:
                found, nearest = p, distance
            p += way
    return found


@kernel
def digest(fish: Records, tank: Records, news: Records) -> None:
    """Food runs down, and a fish that is nearly out of it turns hungry."""
    rules = tank[0]
    for i in range(len(fish)):
        me = fish[i]
        if alive(fish, i):
            me.food = min(me.food - DT * rules.hunger, rules.stomach)
            hungry = rules.hunger and me.food < rules.hungry_at * rules.stomach
            if hungry and not me.hungry:
                tell(tank, news, HUNGRY, fish, i, 0)
            me.hungry = 1 if hungry else 0


@kernel
def eat(fish: Records, pellets: Records, tank: Records, news: Records) -> None:
    """A hungry fish takes a pellet that is at its mouth. A fed one leaves it."""
    for i in range(len(fish)):
        me = fish[i]
        if not me.hungry:
            continue
        x, y = mouth(fish, i)
        p = nearest_pellet(pellets, x, y)
        if p >= 0 and hypot(pellets[p].x - x, pellets[p].y - y) < BITE + 0.08 * length(fish, i):
            pellets[p].eaten = 1
            me.food = min(me.food + tank[0].meal, tank[0].stomach)
            me.hungry = me.food < tank[0].hungry_at * tank[0].stomach
            tell(tank, news, ATE, fish, i, 0)
            news[tank[0].news - 1].x, news[tank[0].news - 1].y = x, y


@kernel
def sink(pellets: Records, tank: Records) -> int:
    """Sink the pellets, and close up the rows of those eaten or crumbled. Return how many last."""
    kept = 0
    for p in range(len(pellets)):
        pellet = pellets[p]
        if pellet.y < sand(tank):
            pellet.y += tank[0].sinking * DT
        else:
            pellet.lain += DT
        if not pellet.eaten and pellet.lain < tank[0].crumbling:
            pellets[kept] = pellet
            kept += 1
    return kept


@kernel
def tend(feeders: Records, fish: Records, pellets: Records, tank: Records) -> list[int]:
    """Move each feeder over the hungriest fish in its section. Return those that have food due."""
    sections, width = tank[0].sections, tank[0].width
    wanted, emptiest = np.zeros(len(feeders), np.int32), np.full(len(feeders), math.inf)
    goals = np.empty(len(feeders))
    for i in range(len(fish)):
        if fish[i].hungry:
            f = _section(fish[i].x, fish[i].y, tank)
            wanted[f] += 1
            if fish[i].food < emptiest[f]:
                emptiest[f], goals[f] = fish[i].food, fish[i].x
    for p in range(len(pellets)):
        wanted[_section(pellets[p].x, pellets[p].y, tank)] -= pellets[p].lain <= 0

    due = []
    for f in range(len(feeders)):
        feeder = feeders[f]
        feeder.y = (SURFACE + (1 - 2 * SURFACE) * (f // sections) / sections) * tank[0].height
        feeder.reload = max(feeder.reload - DT, 0.0)
        if emptiest[f] < math.inf:
            gap = clamp(goals[f], 0.6, width - 0.6) - feeder.x
            feeder.x += clamp(1.5 * gap, -FEEDER_SPEED, FEEDER_SPEED) * DT
        if wanted[f] > 0 and feeder.reload <= 0:
            feeder.reload = tank[0].feeder_gap
            due.append(f)
    return due


@helper
def _section(x: float, y: float, tank: Records) -> int:
    sections = int(tank[0].sections)
    down = (y / tank[0].height - SURFACE) / (1 - 2 * SURFACE)
    row = int(clamp(down * sections, 0.0, sections - 1.0))
    return row * sections + int(clamp(x / tank[0].width * sections, 0.0, sections - 1.0))
