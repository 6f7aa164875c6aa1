"""The words for the world's ids: news, refusals, units' reasons, options and lessons."""

from collections.abc import Mapping
from typing import Any

from pondlight.core.events import Event
from pondlight.core.messages import N_, N_all, _, ngettext
from pondlight.scenes.dominion.rules.arena import GIFT, OUTPOST_COST, UNIT_COST, Arena
from pondlight.scenes.dominion.rules.defences import COIL_COST
from pondlight.scenes.dominion.rules.pieces import STATS, Side, Unit
from pondlight.scenes.dominion.rules.powers import POWER_COST
from pondlight.ui.match import seat_label

HEADLINES = {
    "joined": N_("{player} joins in"),
    "offered": N_("{player} offers {other} a truce"),
    "truce": N_("{player} and {other} agree a truce"),
    "declined": N_("{player} turns {other} down"),
    "betrayed": N_("{player} betrays {other}!"),
    "gift": N_("{player} gives {other} {crystals} crystals"),
    "thawed": N_("{player} frees a star from its ice!"),
    "power": N_("{player} uses a power: {power}!"),
    "star_taken": N_("{player} steals a star from {other}!"),
    "star_home": N_("{player} has {stars} of the 3 stars needed"),
    "star_dropped": N_("{player} drops a star!"),
    "died": N_("{player}'s {name} is knocked out!"),
    "razed": N_("{player}'s lab has fallen!"),
    "shields_down": N_("The labs' shields are down!"),
    "goal_shrinks": N_("Time is short: the crystal goal is falling"),
}
REFUSALS = {
    "no_army": N_("Point at a scientist to choose one"),
    "army_taken": N_("{other} has the {army}"),
    "lab_fallen": N_("Your lab has fallen. Choose a place, and drop something on it"),
    "recharging": N_("Ready in {seconds} s"),
    "power_cost": N_("Your power costs {cost} crystals. You have {crystals}"),
    "coil_cost": N_("A coil costs {cost} crystals. You have {crystals}"),
    "most_coils": N_("A lab has at most {most} coils"),
    "no_workers": N_("You have no workers"),
    "no_fighters": N_("You have no fighters"),
    "squad_full": N_("A squad has at most {most} minions"),
    "worker_cost": N_("A worker costs {cost} crystals. You have {crystals}"),
    "fighter_cost": N_("A fighter costs {cost} crystals. You have {crystals}"),
    "gift_cost": N_("A gift costs {cost} crystals. You have {crystals}"),
    "outpost_cost": N_("An outpost costs {cost} crystals. You have {crystals}"),
    "stat_at_best": N_("{name}'s {stat} is at its best"),
    "no_points": N_("{name} has no points. Work earns more"),
    "cannot_scavenge": N_("Only workers can scavenge"),
    "cannot_fetch": N_("Only workers can fetch"),
    "cannot_build": N_("Only workers can build"),
    "cannot_hunt": N_("Only fighters can hunt"),
    "cannot_attack": N_("Only fighters can attack"),
    "cannot_defend": N_("Only fighters can defend"),
    "already_at_truce": N_("You already have a truce with {other}"),
    "offer_pending": N_("{other} has not answered yet"),
    "no_truce": N_("You have no truce with {other}"),
    "truce_forbids": N_("Break your truce with {other} first"),
    "truce_stops_attack": N_("The truce stops the attack"),
    "rival_out": N_("{other} is out"),
    "one_chisel": N_("You have one chisel, so {name} stops chipping"),
    "no_star": N_("Point at a star to fetch it"),
    "own_star": N_("That star is already yours"),
    "star_carried": N_("Hunt its carrier, to make it drop the star"),
    "star_gone": N_("The star is out of reach now"),
    "no_building": N_("Point at a rival's lab or outpost"),
    "shielded": N_("The labs are shielded for {seconds} s more"),
    "most_outposts": N_("You can have only {most} outposts"),
    "not_flat": N_("An outpost needs flat, open ground"),
    "near_lab": N_("That is too near a lab"),
    "site_taken": N_("Something is in the way"),
}
REASONS = {
    "hatched": N_("Has only just hatched"),
    "healing": N_("Hides until it has healed"),
    "hurt": N_("Badly hurt: must hide"),
    "becoming_worker": N_("Goes home to become a worker"),
    "becoming_fighter": N_("Goes home to become a fighter"),
    "flee_seen": N_("Sees {other}'s fighter, and runs"),
    "flee_heard": N_("Hears {other}'s fighter, and runs"),
    "fight_seen": N_("Sees {other}'s fighter, and fights it"),
    "fight_heard": N_("Hears {other}'s fighter, and fights it"),
    "chase_seen": N_("Sees {other}'s worker, and chases it"),
    "chase_heard": N_("Hears {other}'s worker, and chases it"),
    "carrying_star": N_("Carries a star to the lab"),
    "loose_star": N_("Sees a star lying loose"),
    "frozen_star": N_("Chips the ice off a star"),
    "dazed": N_("Dazed, and cannot move"),
    "hitting_back": N_("A hothead always hits back"),
    "mending": N_("Loyal, so it mends the lab"),
    "saving_lab": N_("Loyal, so it defends the lab"),
    "robbing": N_("Greedy, so it robs a worker"),
    "napping": N_("Sleepy, so it takes a nap"),
    "fetching": N_("Fetches a star"),
    "stealing": N_("Steals a star"),
    "mining": N_("Mines the nearest crystals it has seen"),
    "exploring": N_("Looks for crystals"),
    "building": N_("Builds an outpost"),
    "attacking_lab": N_("Attacks {other}'s lab"),
    "attacking_outpost": N_("Attacks {other}'s outpost"),
    "prowling": N_("Hunts, but sees no enemy"),
    "guarding": N_("Defends this area"),
    "patrolling": N_("Sees no enemy, so it patrols"),
}
OWN_IDEAS = (
    "hitting_back",
    "mending",
    "saving_lab",
    "robbing",
    "napping",
    "flee_seen",
    "flee_heard",
)
POWERS = N_all("twins", "revive", "shock", "wings")
OPTIONS = {  # any other is a statistic to train, or a task, which is shown with a capital
    "new_worker": N_("New worker: {unit_cost}"),
    "new_fighter": N_("New fighter: {unit_cost}"),
    "workers": N_("All workers"),
    "fighters": N_("All fighters"),
    "worker": N_("Be a worker"),
    "fighter": N_("Be a fighter"),
    "fortify": N_("Zap faster: {coil_cost}"),
    "stink": N_("Stink bomb: dazes them"),
    "tonic": N_("Tonic: heals them"),
    "free": N_("Free will"),
    "build": N_("Build: {outpost_cost}"),
    "truce": N_("Offer truce"),
    "accept": N_("Accept truce"),
    "break": N_("Break truce"),
    "decline": N_("Say no"),
    "gift": N_("Gift: {gift}"),
}
LESSONS = {  # for a mouse, for a hand, and for a button
    "hatch_mouse": N_("Click on your lab, and hatch a new worker."),
    "hatch_hand": N_("Make a fist on your lab, and hatch a new worker."),
    "hatch": N_("Press {button} on your lab, and hatch a new worker."),
    "select_mouse": N_("Click on a worker. Its card shows what it thinks."),
    "select_hand": N_("Make a fist on a worker. Its card shows what it thinks."),
    "select": N_("Press {button} on a worker. Its card shows what it thinks."),
    "order_mouse": N_("Click on crystals, and tell your worker to scavenge."),
    "order_hand": N_("Make a fist on crystals, and tell your worker to scavenge."),
    "order": N_("Press {button} on crystals, and tell your worker to scavenge."),
    "train_mouse": N_("Click twice on a minion, to train it or change its class."),
    "train_hand": N_("Make a fist twice on a minion, to train it or change its class."),
    "train": N_("Press {button} twice on a minion, to train it or change its class."),
    "truce_mouse": N_("Click on a rival's lab, with no minion chosen, for a truce."),
    "truce_hand": N_("Make a fist on a rival's lab, with no minion chosen, for a truce."),
    "truce": N_("Press {button} on a rival's lab, with no minion chosen, for a truce."),
    "goal": N_("Tell a worker to fetch a star, and send fighters to guard it. Good luck!"),
}
TASK_LABELS = N_all("Scavenge", "Fetch", "Hunt", "Attack", "Defend")


def headline(event: Event) -> str | None:
    """A bot joining, a loose star being picked up and an outpost falling are not news."""
    details = event.details
    minor = details.get("by") == "bot" or not details.get("other", details.get("lab", True))
    return None if minor or event.name not in HEADLINES else _fill(HEADLINES[event.name], details)


def standing(arena: Arena, leader: tuple[Side, str] | None) -> str:
    if not leader:
        return _("Nobody leads yet")
    side, way = leader
    stars = len(arena.stars_of(side.seat))
    by_stars = ngettext(
        "{player} leads, with {stars} star of 3", "{player} leads, with {stars} stars of 3", stars
    )
    if way == "stars":
        text = by_stars if stars else _("{player} leads, and is after a star")
    elif way == "crystals":
        text = _("{player} leads, with {crystals} crystals")
    else:
        text = _("{player} leads, with the stronger lab")
    return text.format(player=seat_label(side.seat), stars=stars, crystals=side.crystals)


def refusal(details: Mapping[str, Any]) -> str:
    return _fill(REFUSALS[details["why"]], details)


def reason(unit: Unit) -> str:
    if unit.why == "delivering":
        count = unit.why_details["crystals"]
        text = ngettext("Takes {count} crystal home", "Takes {count} crystals home", count)
        return text.format(count=count)
    return _fill(REASONS[unit.why], unit.why_details)


def is_by_hand(lesson_id: str) -> bool:
    """Whether a lesson asks for a gesture."""
    return f"{lesson_id}_hand" in LESSONS


def lesson(id: str, device: str, button: str) -> str:
    return _(LESSONS.get(f"{id}_{device}", LESSONS[id])).format(button=button)


def option_label(label: str) -> str:
    if label in STATS:
        return _("{stat} +1").format(stat=_(label).capitalize())
    if label in POWERS:
        return _("{power}: {cost}").format(power=_(label).capitalize(), cost=POWER_COST)
    text = _(OPTIONS.get(label, label.title()))
    return text.format(
        unit_cost=UNIT_COST, outpost_cost=OUTPOST_COST, gift=GIFT, coil_cost=COIL_COST
    )


def _fill(sentence: str, details: Mapping[str, Any]) -> str:
    """Translate a sentence, and the ids of players, armies and statistics that go into it."""
    ids = {
        key: _(details[key])
        for key in ("player", "other", "army", "stat", "power")
        if key in details
    }
    return _(sentence).format_map({**details, **ids})
