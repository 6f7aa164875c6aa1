# Each function with a docstring is a goal, which ticks once it returns something true.


def named(seen):
    """Give your fish a name"""
    return any(fish.name not in ("", "Nobody") for fish in seen.fish[:1])


def coloured(seen):
    """Give it a colour"""
    return any(fish.colour != "grey" for fish in seen.fish[:1])


def resized(seen):
    """Change its size"""
    return any(fish.size != 3 for fish in seen.fish[:1])


def sped(seen):
    """Change its speed"""
    return any(fish.speed != 2 for fish in seen.fish[:1])


def baby(seen):
    """Add a baby, half its size"""
    return any(baby.size * 2 == parent.size for baby in seen.fish for parent in seen.fish)
