# Each function with a docstring is a goal, which ticks once it returns something true.


def five_friends(seen):
    """Five friends, each with its own name"""
    return len({fish.name for fish in seen.fish[1:]} - {""}) >= 5


def twenty(seen):
    """At least 20 fish in the tank"""
    return len(seen.fish) >= 20


def in_one_list(seen):
    """20 of them are in one list"""
    lists = [value for value in seen.variables.values() if isinstance(value, list)]
    return any(sum(fish in things for fish in seen.fish) >= 20 for things in lists)


def schooling(seen):
    """The whole school follows a leader"""
    close = [fish for fish in seen.fish if fish.leader and fish.distance_to(fish.leader) < 50]
    return len(close) >= 19
