"""Hunger, pellets and the feeder. Pellets are kept in order from left to right."""

import math

import numpy as np
from numpy.typing import NDArray

from pondlight.core.world import DT
from pondlight.flock.body import Records
from pondlight.flock.fast_math import clamp, hypot
from pondlight.flock.jit import helper, kernel
from pondlight.scenes.tank.common import alive, length, mouth, record_event, sand
from pondlight.scenes.tank.records import ATE, HUNGRY, SURFACE

BITE = 0.1  # how near the mouth a pellet must be, for the smallest fish
FEEDER_SPEED = 4.0
NEEDY = 0.85  # of the food at which a fish turns hungry; until then, a person may get there first
STARVING = 0.5  # of the same; from here the feeder goes twice as fast, and may double the pellets
LINGER = 4.0  # seconds for which the feeder stays down after a pellet
FRESH = 2.0  # a pellet this near the feeder counts as food, though no fish has turned to it yet
SURE_HEIGHT = 2.0  # a pellet that is nearer the sand than this may never be reached


@helper
def nearest_pellet(pellets: Records, x: float, y: float, tank: Records) -> int:
    """Return the row of the nearest pellet that can be reached before it lands, or -1."""
    low, high = 0, len(pellets)
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if pellets[middle].x < x else (low, middle)
    found, nearest = -1, math.inf
    for p, way in ((low, 1), (low - 1, -1)):
        while 0 <= p < len(pellets) and abs(pellets[p].x - x) < nearest:
            distance = hypot(pellets[p].x - x, pellets[p].y - y)
            if distance < nearest and not pellets[p].eaten and pellets[p].lain <= 0:
                swum = 0.8 * tank[0].chase_speed * _seconds_left(pellets, p, tank)  # with a turn
                if distance < swum + 0.5:
                    found, nearest = p, distance
            p += way
    return found


@kernel
def digest(fish: Records, tank: Records, event_rows: Records) -> None:
    """Food runs down, and a fish that is nearly out of it turns hungry."""
    rules = tank[0]
    for i in range(len(fish)):
        me = fish[i]
        if alive(fish, i):
            me.food = min(me.food - DT * rules.hunger, rules.stomach)
            hungry = rules.hunger and me.food < rules.hungry_at * rules.stomach
            if hungry and not me.hungry:
                record_event(tank, event_rows, HUNGRY, fish, i, 0)
            me.hungry = 1 if hungry else 0


@kernel
def eat(fish: Records, pellets: Records, tank: Records, event_rows: Records) -> None:
    """A hungry fish takes a pellet that is at its mouth. A fed one leaves it."""
    for i in range(len(fish)):
        me = fish[i]
        if not me.hungry:
            continue
        x, y = mouth(fish, i)
        p = nearest_pellet(pellets, x, y, tank)
        if p >= 0 and hypot(pellets[p].x - x, pellets[p].y - y) < BITE + 0.08 * length(fish, i):
            pellets[p].eaten = 1
            me.food = min(me.food + tank[0].meal, tank[0].stomach)
            me.hungry = me.food < tank[0].hungry_at * tank[0].stomach
            record_event(tank, event_rows, ATE, fish, i, 0)
            event_rows[tank[0].event_rows - 1].x, event_rows[tank[0].event_rows - 1].y = x, y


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
def move_feeders(feeders: Records, fish: Records, pellets: Records, tank: Records) -> list[int]:
    """Move each feeder over the hungriest fish in its section. Return those that have food due.

    It looks only at the fish and the pellets, so nothing that a person does can stop it feeding.
    """
    sections, width = tank[0].sections, tank[0].width
    wanted, emptiest = np.zeros(len(feeders), np.int32), np.full(len(feeders), math.inf)
    goals = np.empty(len(feeders))
    useful = np.zeros(len(pellets), np.bool_)
    for i in range(len(fish)):
        if not fish[i].hungry:
            continue
        chased = nearest_pellet(pellets, fish[i].x, fish[i].y, tank)
        if chased >= 0:
            useful[chased] = True
        if fish[i].food < NEEDY * tank[0].hungry_at * tank[0].stomach:
            f = _section(fish[i].x, fish[i].y, tank)
            wanted[f] += 1
            if fish[i].food < emptiest[f]:
                emptiest[f], goals[f] = fish[i].food, fish[i].x
    for p in range(len(pellets)):
        f = _section(pellets[p].x, pellets[p].y, tank)
        if hypot(pellets[p].x - feeders[f].x, pellets[p].y - feeders[f].y) < FRESH:
            useful[p] = True
        if useful[p] and pellets[p].y < sand(tank) - SURE_HEIGHT:
            wanted[f] -= 1

    due, room = [], tank[0].pellets * len(feeders) - len(pellets)
    for f in range(len(feeders)):
        feeder = feeders[f]
        feeder.y = (SURFACE + (1 - 2 * SURFACE) * (f // sections) / sections) * tank[0].height
        feeder.reload = max(feeder.reload - DT, -LINGER)
        if emptiest[f] < math.inf:
            gap = clamp(goals[f], 0.6, width - 0.6) - feeder.x
            feeder.x += clamp(1.5 * gap, -FEEDER_SPEED, FEEDER_SPEED) * DT
        if wanted[f] > 0 and feeder.reload <= 0:
            starving = emptiest[f] < STARVING * tank[0].hungry_at * tank[0].stomach
            if room < 1 and _clear_waste(pellets, useful, wanted, tank):
                room += 1
            if room >= 1 or (starving and len(pellets) < 2 * tank[0].pellets * len(feeders)):
                feeder.reload, room = tank[0].feeder_gap * (0.5 if starving else 1.0), room - 1
                due.append(f)
    return due


@helper
def _clear_waste(
    pellets: Records, useful: NDArray[np.bool_], wanted: NDArray[np.int32], tank: Records
) -> bool:
    """Take out the lowest pellet that no fish is after or that is one too many, if any."""
    lowest = -1
    for p in range(len(pellets)):
        f = _section(pellets[p].x, pellets[p].y, tank)
        waste = wanted[f] < 0 or not useful[p]
        if waste and not pellets[p].eaten and (lowest < 0 or pellets[p].y > pellets[lowest].y):
            lowest = p
    if lowest >= 0:
        pellets[lowest].eaten = 1
    return lowest >= 0


@helper
def _seconds_left(pellets: Records, p: int, tank: Records) -> float:
    return float((sand(tank) - pellets[p].y) / tank[0].sinking)


@helper
def _section(x: float, y: float, tank: Records) -> int:
    sections = int(tank[0].sections)
    down = (y / tank[0].height - SURFACE) / (1 - 2 * SURFACE)
    row = int(clamp(down * sections, 0.0, sections - 1.0))
    return row * sections + int(clamp(x / tank[0].width * sections, 0.0, sections - 1.0))
