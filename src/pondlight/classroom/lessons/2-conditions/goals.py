# Each function with a docstring is a goal, which ticks once it returns something true.


def harm(seen, kind):
    return max((hit.before - hit.after for hit in seen.hits if hit.kind == kind), default=0)


def only_under(health, hits):
    return hits and all(hit.after <= health for hit in hits)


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
    return only_under(50, [hit for hit in seen.hits if hit.bar_colour == "red"])


def calls_for_help(seen):
    """It says "Help!", only under 30"""
    return only_under(30, [hit for hit in seen.hits if "help" in hit.said.lower()])
