# Each function with a docstring is a goal, which ticks once it returns something true.

from pondlight.classroom import Colour


def mixed(seen):
    """A fish wears a colour that you mixed"""
    made = [value for value in seen.variables.values() if isinstance(value, Colour)]
    mixtures = [colour for colour in made if str(colour).startswith("#")]  # they have no name
    return any(fish.colour in mixtures for fish in seen.fish) or any(
        str(fish.colour).startswith("#") for fish in seen.fish[1:]
    )


def cycles(seen):
    """A fish cycles through colours"""
    return seen.cycled


def nosy(seen):
    """A Nosy fish chases the mouse"""
    return any(type(fish).__name__ == "Nosy" for fish in seen.acted)


def dodges(seen):
    """Your own kind of fish dodges garbage"""
    return any(type(fish).__name__ != "Nosy" for fish in seen.dodged)
