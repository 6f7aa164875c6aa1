# Each function with a docstring is a goal, which ticks once it returns something true.


def own(seen):
    return next((it for it in seen.fish if it is seen.variables.get("my_fish")), seen.fish[0])


def named(seen):
    """Give your fish a name"""
    return seen.fish and own(seen).name not in ("", "Nobody")


def coloured(seen):
    """Give it a colour"""
    return seen.fish and own(seen).colour != "grey"


def resized(seen):
    """Change its size"""
    return seen.fish and own(seen).size != 3


def sped(seen):
    """Change its speed"""
    return seen.fish and own(seen).speed != 2


def baby(seen):
    """Add a baby, half its size"""
    return any(fish.size * 2 == own(seen).size for fish in seen.fish)
