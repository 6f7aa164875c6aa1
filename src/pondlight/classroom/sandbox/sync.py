"""Keeps the real tank and the sandbox's copy of it in step."""

from collections.abc import Collection
from typing import Any

from pondlight.classroom.sandbox.values import Values
from pondlight.classroom.simple.colour import Colour, mixture
from pondlight.classroom.simple.errors import within
from pondlight.classroom.simple.fish import AT_BIRTH, Fish
from pondlight.classroom.simple.things import Thing, drop, kind_of, mouse, water


def positions() -> list[Any]:
    bodies = (fish._body for fish in water.fish)
    things = *water.garbage, *water.pellets
    return [
        [water.width, water.time, water.dropped, mouse.x, mouse.y],
        [[body.id, body.x, body.y, body.dead_for] for body in bodies],
        [[it.id, str(it.kind), it.across, it.down, it.spent] for it in things],
    ]


def take_positions(general: list[Any], fish: list[Any], things: list[Any]) -> None:
    water.width, water.time, water.dropped, mouse.x, mouse.y = general
    for gone in water.fish:
        gone._body.dead_for = 1.0
    water.fish[:] = [water.ever[row[0]] for row in fish]
    for one, row in zip(water.fish, fish, strict=True):
        body = one._body
        _, body.x, body.y, body.dead_for = row
    # A pupil's code may have kept one of these, and will expect it to move.
    known = {(it.id, str(it.kind)): it for it in (*water.garbage, *water.pellets)}
    water.garbage, water.pellets = [], []
    for number, kind, across, down, spent in things:
        thing = known.get((number, kind)) or Thing(number, kind_of(kind), across, down)
        thing.across, thing.down, thing.spent = across, down, spent
        (water.pellets if kind == "pellet" else water.garbage).append(thing)


def take_orders(values: Values) -> list[Any]:
    """Return the changes that were made on this side since the last turn."""
    orders, water.orders = water.orders, {}
    return [values.encode(order) for order in orders.values()]


def carry_out(orders: list[Any], values: Values, droppers: Collection[str] = ()) -> set[Colour]:
    """Make the other side's changes here, with every check that a pupil's own call would meet.

    `droppers` are the functions that can have dropped a pellet. Return the colours that were mixed.
    """
    mixed = set()
    for order in map(values.decode, orders):
        match order:
            case ("make", type() as kind) if issubclass(kind, Fish):
                Fish.__new__(kind)
            case ("set", Fish() as fish, str(trait), value) if trait in AT_BIRTH:
                Fish.__setattr__(fish, trait, value)
            case ("say", Fish() as fish, str(words)):
                Fish.say(fish, words)
            case ("cycle", Fish() as fish, list(colours), seconds):
                Fish.cycle_colours(fish, colours, seconds=seconds)
            case ("swim_to" | "swim_away" as verb, Fish() as fish, x, y):
                getattr(Fish, verb)(fish, x, y)
            case ("drop", str(word), x, y, tuple(callers)):
                drop(word, x, y, tuple(name for name in callers if name in droppers))
            case ("mix", Colour() as first, Colour() as second, amount):
                mixed |= {mixture(first, second, within("amount", amount, 0, 1))} - {first, second}
            case _:
                raise ValueError("not an order")
    water.orders.clear()  # or they would be sent straight back
    return mixed
