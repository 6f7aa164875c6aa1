# Each function with a docstring is a goal, which ticks once it returns something true.

SIDES = (5, -2), (-5, -2)  # close to a fish, on its right and on its left


def towards(way, place):
    # More than 0 if a fish set off towards a place, and less than 0 if away from it.
    return way[0] * place[0] + way[1] * place[1] if way else 0


def mixed(seen):
    """A fish wears a colour that you mixed"""
    return any(fish.colour in seen.mixed for fish in seen.fish)


def cycles(seen):
    """A fish cycles through colours"""
    return seen.cycled


def nosy(seen):
    """A Nosy fish chases the mouse"""
    return any(type(fish).__name__ == "Nosy" for fish in seen.fish) and all(
        towards(seen.trial.act("Nosy", mouse=side), side) > 0 for side in SIDES
    )


def dodges(seen):
    """Your own kind of fish dodges garbage"""
    return any(
        all(towards(seen.trial.act(kind, garbage=side, health=health), side) < 0 for side in SIDES)
        for kind in {type(fish).__name__ for fish in seen.fish} - {"Fish", "Nosy"}
        for health in (100, 20)  # it may be brave while it is well
    )
