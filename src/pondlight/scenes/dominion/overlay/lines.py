"""What the scientists and their minions say, and the stories that are told of them afterwards."""

from typing import NamedTuple

from pondlight.core.events import Event
from pondlight.core.messages import N_, _, ngettext
from pondlight.scenes.dominion.rules.pieces import Side, Unit
from pondlight.ui.match import minutes


class Part(NamedTuple):
    name: str
    short_name: str
    introduction: str
    power: str
    lines: dict[str, tuple[str, ...]]  # by cue; they take turns


PARTS = {
    "dolbert": Part(
        N_("Dr. 'Dolly' Dolbert"),
        N_("Dr. Dolbert"),
        N_("He cloned himself for help. None of him is ever satisfied."),
        N_("Twins: for a while, every blow and load counts twice."),
        {
            "play": (N_("If you want a job done, clone yourself."),),
            "power": (N_("More me! Still not enough me!"), N_("Twice the genius!")),
            "star_home": (N_("Only one? I ordered three."), N_("Hm. It could be shinier.")),
            "battered": (N_("Which of me left the door open?"), N_("Mind the vats!")),
            "robbed": (N_("Thief! Unless that was me."),),
            "betrayed": (N_("I should only ever trust myself."),),
            "razed": (N_("I blame myself. All of him."),),
            "victor": (N_("The world, at last. Is that all of it?"),),
        },
    ),
    "frankensteiner": Part(
        N_("Dr. Vicki Frankensteiner"),
        N_("Dr. Vicki"),
        N_("She never lost a patient. She kept them alive far too long."),
        N_("Revive: her minions heal, and briefly feel no blows."),
        {
            "play": (N_("The doctor will see you now."),),
            "power": (N_("Up! I have not discharged you!"), N_("Nobody dies on my ward!")),
            "star_home": (N_("A star. Check its pulse."), N_("One to be taken daily.")),
            "battered": (N_("Quiet! People are resting!"), N_("Visiting hours are over!")),
            "robbed": (N_("That was a patient's night light!"),),
            "betrayed": (N_("This is going on your chart."),),
            "razed": (N_("It is only a little bit dead."),),
            "victor": (N_("The world will live. For ever."),),
        },
    ),
    "asimov": Part(
        N_("Dr. Robert Asimov"),
        N_("Dr. Asimov"),
        N_("He saw no harm in robots. He still doesn't."),
        N_("Shock: rivals near his robots or his lab are dazed."),
        {
            "play": (N_("They are perfectly harmless."),),
            "power": (N_("A small, harmless spark."), N_("They only want to shake hands.")),
            "star_home": (N_("They borrowed it. Bless them."), N_("Just as I calculated.")),
            "battered": (N_("That will void the warranty!"), N_("Stop it. You'll upset them.")),
            "robbed": (N_("That breaks at least three laws."),),
            "betrayed": (N_("A robot would never do that."),),
            "razed": (N_("Try turning it off and on again."),),
            "victor": (N_("See? No harm done."),),
        },
    ),
    "bugoni": Part(
        N_("Lady Bugoni"),
        N_("Lady Bugoni"),
        N_("She crossed one bug with another. Then she kept going."),
        N_("Wings: for a while, her bugs are fast and hard to hurt."),
        {
            "play": (N_("Come along, my little darlings."),),
            "power": (N_("Fly, my darlings!"), N_("Wings! Now, why not more wings?")),
            "star_home": (N_("I shall cross it with a glow-worm."), N_("One for the collection.")),
            "battered": (N_("How rude. Shoo!"), N_("You'll wake the grubs!")),
            "robbed": (N_("Pests! And not the nice kind."),),
            "betrayed": (N_("I have met better-bred beetles."),),
            "razed": (N_("No matter. There are always eggs."),),
            "victor": (N_("The world has six legs now."),),
        },
    ),
}
EXCUSES = {  # by trait, for a worker and for a fighter
    "coward": (N_("Too scary!"), N_("Ow! I'm off!")),
    "greedy": (N_("Just a few more!"), N_("Those are mine!")),
    "loyal": (N_("I'll fix the lab!"), N_("Not our lab!")),
    "hothead": (N_("Who did that?"), N_("You'll pay for that!")),
    "sleepy": (N_("Just a little nap."), N_("Nobody about. Zzz.")),
    "eager": (N_("Me first!"), N_("Race you there!")),
}


def cue_for(event: Event) -> tuple[str, str] | None:
    """Return which player's scientist reacts to an event, and to what."""
    name, details = event.name, event.details
    if name in ("star_taken", "betrayed") and details["other"]:
        return details["other"], "robbed" if name == "star_taken" else name
    if name in ("power", "star_home") or (name in ("battered", "razed") and details["lab"]):
        return details["player"], name
    return None


def remark(side: Side, cue: str, turn: int = 0) -> str:
    """Return it in English, to be translated when it is shown."""
    lines = PARTS[side.scientist.id].lines[cue]
    return lines[turn % len(lines)]


def kind_of(unit: Unit) -> str:
    return ", ".join(map(_, unit.traits))


def best_minion(side: Side) -> Unit | None:
    def fame(unit: Unit) -> float:
        deeds = unit.deeds
        return (
            deeds["crystals"] + 150 * deeds["stars"] + 40 * deeds["knockouts"] + 4 * deeds["blows"]
        )

    return max(side.hatched, key=fame, default=None)


def story(unit: Unit) -> str:
    """Tell its two greatest deeds, its habit and its end."""
    told = [
        _deed(name, unit.deeds[name])
        for name in ("stars", "knockouts", "crystals", "blows")
        if unit.deeds[name]
    ][:2]
    told += [_deed(trait, unit.deeds[trait]) for trait in unit.traits if unit.deeds[trait]][:1]
    end = (
        _("Never fell.")
        if unit.fell_at is None
        else _("Fell at {time}.").format(time=minutes(unit.fell_at))
    )
    return " ".join([*told, end])


def _deed(name: str, count: int) -> str:
    sentences = {
        "stars": ngettext("Brought home a star.", "Brought home {count} stars.", count).format(
            count=count
        ),
        "knockouts": ngettext("Knocked out a rival.", "Knocked out {count} rivals.", count).format(
            count=count
        ),
        "crystals": ngettext("Mined a crystal.", "Mined {count} crystals.", count).format(
            count=count
        ),
        "blows": ngettext("Hit a wall once.", "Battered walls {count} times.", count).format(
            count=count
        ),
        "coward": ngettext("Ran away once.", "Ran away {count} times.", count).format(count=count),
        "greedy": ngettext("Grabbed extra once.", "Grabbed extra {count} times.", count).format(
            count=count
        ),
        "loyal": ngettext("Rushed home once.", "Rushed home {count} times.", count).format(
            count=count
        ),
        "hothead": ngettext(
            "Lost its temper once.", "Lost its temper {count} times.", count
        ).format(count=count),
        "sleepy": ngettext("Took one nap.", "Took {count} naps.", count).format(count=count),
        "eager": ngettext("Raced off once.", "Raced off {count} times.", count).format(count=count),
    }
    return sentences[name]
