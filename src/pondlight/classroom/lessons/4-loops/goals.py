# Each function with a docstring is a goal, which ticks once it returns something true.


def lists(seen):
    return [value for value in seen.variables.values() if isinstance(value, list)]


def school(seen):
    # The fish in the list that has most of them.
    in_lists = ([fish for fish in seen.fish if fish in things] for things in lists(seen))
    return max(in_lists, key=len, default=[])


def five_friends(seen):
    """Five friends, each with its own name"""
    own = seen.variables.get("my_fish")
    own = own if own in seen.fish else next(iter(seen.fish), None)
    names = {fish.name for fish in seen.fish if fish is not own}
    # A loop over one long word names its fish letter by letter, and one over a range by number.
    listed = {name for name in names if any(name in things for things in lists(seen))}
    words = {name for name in names if len(name) > 1 and any(map(str.isalpha, name))}
    return len({name.casefold() for name in listed | words} - {""}) >= 5


def twenty(seen):
    """At least 20 fish in the tank"""
    return len(seen.fish) >= 20


def in_one_list(seen):
    """20 of them are in one list"""
    return len(school(seen)) >= 20


def schooling(seen):
    """The whole school follows a leader"""
    close = [it for it in seen.fish if it.leader and it.speed and it.distance_to(it.leader) < 50]
    leaders = [fish.leader for fish in close]
    return len(close) >= 19 and all(it.leader or it in leaders for it in school(seen) or seen.fish)
