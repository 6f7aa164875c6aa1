# Each function with a docstring is a goal, which ticks once it returns something true.

NOT_NAMES = "", "nobody", "name"


def own(seen):
    first, named = seen.fish[0], seen.variables.get("my_fish")
    if named is None:  # the variable has another name, and the baby may have come first
        return max(seen.fish, key=lambda fish: fish.size)
    # A line that was copied for the baby, and not renamed, leaves the first fish in no variable.
    if named in seen.fish and any(value is first for value in seen.variables.values()):
        return named
    return first


def changed(seen, trait, before):
    # A trait that is left out of Fish(...) gets a value too, and so do two in the wrong order.
    fish, size, speed = own(seen), seen.variables.get("size"), seen.variables.get("speed")
    swapped = trait != "colour" and size != speed and (fish.size, fish.speed) == (speed, size)
    reused = any((other.size, other.speed) == (size, speed) for other in seen.fish)  # for the baby
    return seen.chosen(fish, trait) and getattr(fish, trait) != before and (reused or not swapped)


def named(seen):
    """Give your fish a name"""
    return seen.fish and own(seen).name.lower().strip("_") not in NOT_NAMES


def coloured(seen):
    """Give it a colour"""
    return seen.fish and changed(seen, "colour", "grey")


def resized(seen):
    """Change its size"""
    return seen.fish and changed(seen, "size", 3)


def sped(seen):
    """Change its speed"""
    return seen.fish and changed(seen, "speed", 2)


def baby(seen):
    """Add a baby, half its size"""
    return any(seen.chosen(fish, "size") and fish.size * 2 == own(seen).size for fish in seen.fish)
