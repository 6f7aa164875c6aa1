# Each function with a docstring is a goal, which ticks once it returns something true.


def harm(seen, kind):
    return max((hit.before - hit.after for hit in seen.hits if hit.kind == kind), default=0)


def only_under(health, seen, happened):
    # It happens at every hit that leaves less than this, and at none that leaves more.
    low = [happened(hit) for hit in seen.hits if 0 < hit.after < health]
    return low and all(low) and not any(happened(hit) for hit in seen.hits if hit.after > health)


def can_hurts(seen):
    """A can takes 20 health"""
    return harm(seen, "can") == 20


def bottle_hurts(seen):
    """A bottle hurts, but less than a can"""
    return 0 < harm(seen, "bottle") < harm(seen, "can")


def bag_hurts(seen):
    """A bag hurts too"""
    return harm(seen, "bag") > 0


def red_bar(seen):
    """The bar turns red, only under 50"""
    return only_under(50, seen, lambda hit: hit.bar_colour == "red")


def calls_for_help(seen):
    """It says "Help!", only under 30"""
    return only_under(30, seen, lambda hit: "help" in hit.said.lower())
