# Each function with a docstring is a goal, which ticks once it returns something true.

KINDS = "can", "bottle", "bag"
HELP = "help", "ayuda", "socorro", "auxilio", "secours", "aide", "hilf"


def harms(seen, kind):
    # Code that sets the health, and does not lower it, is right at one health only.
    hits = [seen.trial.hit(kind, health) for health in (100, 65, 21, 2)]
    return [hit.before - hit.after if hit else 0 for hit in hits]


def only_under(limit, seen, happened):
    # Whatever the garbage, it happens just under the limit, and not at it or above it.
    def leaving(health):
        hits = (seen.trial.hit(kind, min(health + harms(seen, kind)[0], 100)) for kind in KINDS)
        return [hit for hit in hits if hit and hit.after > 0]

    if not seen.hits or not any(map(happened, low := leaving(limit - 1))):
        return False
    hits = [hit for hit in seen.hits if hit.after > 0] + low + leaving(limit) + leaving(limit + 10)
    return all(happened(hit) == (hit.after < limit) for hit in hits)


def is_red(colour):
    return str(colour).endswith("red") or colour.red > max(120, 3 * colour.green, 3 * colour.blue)


def can_hurts(seen):
    """A can takes 20 health"""
    return harms(seen, "can")[:3] == [20, 20, 20]


def bottle_hurts(seen):
    """A bottle hurts, but less than a can"""
    return min(harms(seen, "bottle")) > 0 and harms(seen, "bottle")[0] < harms(seen, "can")[0]


def bag_hurts(seen):
    """A bag hurts too"""
    return min(harms(seen, "bag")) > 0


def red_bar(seen):
    """The bar turns red, only under 50"""
    return only_under(50, seen, lambda hit: is_red(hit.bar_colour))


def calls_for_help(seen):
    """It says "Help!", only under 30"""
    return only_under(30, seen, lambda hit: any(it in hit.said.lower() for it in HELP))
