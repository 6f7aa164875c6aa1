# Each function with a docstring is a goal, which ticks once it returns something true.

HOOKS = {"when_clicked", "when_hit", "when_eating", "every_second"}


def clicks(seen):
    return [seen.trial.click(x, y) for x, y in ((25, 70), (80, 35), (55, 15))]


def aimed(seen):
    """A pellet drops where you click"""

    def lands(click):
        reach = 1 if len(click.pellets) == 1 else 10  # a feast may be scattered round the click
        return any(max(abs(it.x - click.x), abs(it.y - click.y)) <= reach for it in click.pellets)

    return all(map(lands, clicks(seen)))


def speaks(seen):
    """Your fish says something as it eats"""
    return any(meal.said.strip("_") for meal in seen.meals)


def heals(seen):
    """Eating heals"""
    # Code that sets the health, and does not raise it, harms a fish that is well.
    meals = [seen.trial.meal(health) for health in (5, 40, 99)]
    gains = [meal.after - meal.before if meal else 0 for meal in meals]
    return gains[0] > 0 and gains[1] > 0 and gains[2] >= 0


def feast(seen):
    """Your own function drops 3 pellets"""
    # Pellets in the same place look like one.
    return all(
        len({(it.x, it.y) for it in click.pellets if set(it.dropped_by) - HOOKS}) >= 3
        for click in clicks(seen)
    )
