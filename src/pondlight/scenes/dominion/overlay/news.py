"""The line of news under the island."""

from pondlight.core.events import Event

HEADLINES = {
    "offered": "{player} offers {other} a truce",
    "truce": "{player} and {other} agree a truce",
    "declined": "{player} turns {other} down",
    "betrayed": "{player} betrays {other}!",
    "gift": "{player} gives {other} {crystals} crystals",
    "thawed": "A star has thawed. Fetch it!",
    "star_home": "{player} has {stars} of the 3 stars needed",
    "star_dropped": "{player} drops a star!",
    "shields_down": "The labs' shields are down!",
    "goal_shrinks": "Time is short: the crystal goal is falling",
}


def headline(event: Event) -> str | None:
    details = event.details
    if event.name == "star_taken" and details["other"]:
        return "{player} steals a star from {other}!".format_map(details)
    if event.name == "razed" and details["lab"]:
        return "{player}'s lab has fallen!".format_map(details)
    if event.name == "joined" and details["by"] != "bot":
        return "{player} joins in".format_map(details)
    return HEADLINES.get(event.name, "").format_map(details) or None
