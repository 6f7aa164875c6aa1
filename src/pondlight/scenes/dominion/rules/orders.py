"""Everything that a player can ask for. What cannot be done raises Refused, and changes nothing."""

import math
from collections.abc import Sequence

from pondlight.core.inputs import Point
from pondlight.core.world import SEAT_NAMES
from pondlight.scenes.dominion.rules import terrain
from pondlight.scenes.dominion.rules.arena import GIFT, OUTPOST_COST, UNIT_COST, Arena
from pondlight.scenes.dominion.rules.bodies import SQUAD
from pondlight.scenes.dominion.rules.diplomacy import OFFER_SECONDS
from pondlight.scenes.dominion.rules.pieces import BEST_STAT, TASKS, Building, Role, Task, Unit

MOST_OUTPOSTS = 2
POINTED_AT = 3.0  # how near a star or a building an order must be given
CLEARANCE, LAB_CLEARANCE = 1.4, 4.5


class Refused(Exception):
    """Its text tells the player why."""


class Orders:
    def __init__(self, arena: Arena, seat: int) -> None:
        self.arena, self.seat, self.side = arena, seat, arena.sides[seat]

    def spawn(self, role: Role) -> None:
        if len(self.side.units) >= SQUAD:
            raise Refused(f"A squad has at most {SQUAD} minions")
        self._pay(UNIT_COST, f"A {role}")
        self.arena.hatch(self.side, role)

    def train(self, unit: Unit, stat: str) -> None:
        if unit.stats[stat] >= BEST_STAT:
            raise Refused(f"{unit.name}'s {stat} is at its best")
        if not unit.points:
            raise Refused(f"{unit.name} has no points. Work earns more")
        share = unit.share
        unit.points, unit.stats[stat] = unit.points - 1, unit.stats[stat] + 1
        unit.health = share * unit.most_health
        self.arena.tell("trained", self.seat, self.arena.place(unit), id=unit.id, stat=stat)

    def set_class(self, unit: Unit, role: Role) -> None:
        unit.next_role, unit.task = None if role == unit.role else role, None
        if unit.next_role:
            self.arena.drop_star(unit)
        self._told([unit], role, self.arena.place(unit))

    def release(self, units: Sequence[Unit], place: Point) -> None:
        for unit in units:
            unit.task = None
        self._told(units, "free", place)

    def assign(self, units: Sequence[Unit], name: str, place: Point) -> None:
        """Give a task to those of the units whose class can do it."""
        able = [unit for unit in units if unit.calling == TASKS[name]]
        if not able:
            raise Refused(f"Only {TASKS[name]}s can {name}")
        star, building = None, None
        if name == "fetch":
            star = min(self.arena.treasure.stars, key=lambda it: math.dist(it.place, place))
            self._check_star(star.owner, star.carrier, math.dist(star.place, place))
            place = star.place
        elif name in ("attack", "build"):
            building = self._victim(place) if name == "attack" else self._site(place)
            place = building.place
        # An order to a whole group is not meant for the one who is bringing a star home.
        able = [unit for unit in able if not unit.star] or able
        for unit in able:
            self.arena.drop_star(unit)
            unit.task = Task(name, place, star, building)
        self._told(able, name, place)

    def offer_truce(self, other: int) -> None:
        """Offer a truce, or accept the one on offer."""
        diplomacy, name = self.arena.diplomacy, self._rival(other)
        if diplomacy.at_peace(self.seat, other):
            raise Refused(f"You already have a truce with {name}")
        if (self.seat, other) in diplomacy.offers:
            raise Refused(f"{name} has not answered yet")
        if (other, self.seat) in diplomacy.offers:
            diplomacy.agree(self.seat, other)
            self.arena.tell("truce", self.seat, other=name)
        else:
            diplomacy.offers[self.seat, other] = self.arena.time + OFFER_SECONDS
            self.arena.tell("offered", self.seat, other=name)

    def break_truce(self, other: int) -> None:
        """Break a truce, or turn down the one on offer."""
        diplomacy, name = self.arena.diplomacy, self._rival(other)
        betrayed = diplomacy.at_peace(self.seat, other)
        if not betrayed and (other, self.seat) not in diplomacy.offers:
            raise Refused(f"You have no truce with {name}")
        diplomacy.part(self.seat, other)
        if betrayed:
            diplomacy.betrayals.add((self.seat, other))
        self.arena.tell("betrayed" if betrayed else "declined", self.seat, other=name)

    def send_gift(self, other: int) -> None:
        name = self._rival(other)
        self._pay(GIFT, "A gift")
        self.arena.sides[other].crystals += GIFT
        self.arena.diplomacy.gifts[self.seat, other] += 1
        self.arena.tell("gift", self.seat, other=name, crystals=GIFT)

    def _rival(self, other: int) -> str:
        if not self.arena.sides[other].standing:
            raise Refused(f"{SEAT_NAMES[other]} is out")
        return SEAT_NAMES[other]

    def _pay(self, cost: int, what: str) -> None:
        if self.side.crystals < cost:
            raise Refused(f"{what} costs {cost} crystals. You have {self.side.crystals}")
        self.side.crystals -= cost

    def _told(self, units: Sequence[Unit], task: str, place: Point) -> None:
        self.arena.tell("ordered", self.seat, place, task=task, ids=[unit.id for unit in units])
        for unit in units:
            if mind := self.arena.minds[unit.slot]:
                mind.think()

    def _keep_truce(self, other: int) -> None:
        if self.arena.diplomacy.at_peace(self.seat, other):
            raise Refused(f"Break your truce with {SEAT_NAMES[other]} first")

    def _check_star(self, owner: int | None, carrier: Unit | None, gap: float) -> None:
        if gap > POINTED_AT:
            raise Refused("Point at a star to fetch it")
        if self.seat == (carrier.seat if carrier else owner):
            raise Refused("That star is already yours")
        if carrier:
            raise Refused("Hunt its carrier, to make it drop the star")
        if owner is not None:
            self._keep_truce(owner)

    def _victim(self, place: Point) -> Building:
        rivals = [building for building in self.arena.buildings if building.seat != self.seat]
        building = min(rivals, key=lambda it: math.dist(it.place, place), default=None)
        if not building or math.dist(building.place, place) > POINTED_AT:
            raise Refused("Point at a rival's lab or outpost")
        self._keep_truce(building.seat)
        if building.is_lab and self.arena.shielded:
            left = math.ceil(self.arena.settings.shields - self.arena.time)
            raise Refused(f"The labs are shielded for {left} s more")
        return building

    def _site(self, place: Point) -> Building:
        """Return the unfinished outpost at a place, or pay for a new one."""
        for outpost in self.side.outposts:
            if outpost.built < 1 and math.dist(outpost.place, place) < CLEARANCE:
                return outpost
        if len(self.side.outposts) >= MOST_OUTPOSTS:
            raise Refused(f"You can have only {MOST_OUTPOSTS} outposts")
        place = int(place[0]) + 0.5, int(place[1]) + 0.5
        if why := unfit_site(self.arena, place):
            raise Refused(why)
        self._pay(OUTPOST_COST, "An outpost")
        self.side.outposts.append(Building(self.seat, place, False, health=30.0, built=0.0))
        return self.side.outposts[-1]


def unfit_site(arena: Arena, place: Point) -> str | None:
    """Return why no outpost can stand in the middle of a cell, if none can."""
    if place not in terrain.FLAT:
        return "An outpost needs flat, open ground"
    if any(math.dist(place, lab) < LAB_CLEARANCE for lab in terrain.LABS):
        return "That is too near a lab"
    taken = [one.place for one in arena.buildings] + [one.place for one in arena.treasure.stars]
    taken += [one.place for one in arena.treasure.deposits if one.crystals]
    return (
        "Something is in the way" if any(math.dist(place, at) < CLEARANCE for at in taken) else None
    )
