# Each function with a docstring is a goal, which ticks once it returns something true.

HOOKS = {"when_clicked", "when_hit", "when_eating", "every_second"}


def aimed(seen):
    """A pellet drops where you click"""
    return any(
        abs(pellet.x - click.x) <= 10 and abs(pellet.y - click.y) <= 10
        for click in seen.clicks
        for pellet in click.pellets
        if click.y > 15  # nearer the top, the starter's own pellet would do
    )


def speaks(seen):
    """Your fish says something as it eats"""
    return any(meal.said for meal in seen.meals)


def heals(seen):
    """Eating heals"""
    return any(meal.after > meal.before for meal in seen.meals)


def feast(seen):
    """Your own function drops 3 pellets"""
    return any(
        sum(bool(set(pellet.dropped_by) - HOOKS) for pellet in click.pellets) >= 3
        for click in seen.clicks
    )
