"""The rules in the order that they apply, compiled together so that an experiment runs fast."""

from pondlight.core.world import DT
from pondlight.flock.body import Records
from pondlight.flock.jit import kernel
from pondlight.flock.outlines import Outlines
from pondlight.scenes.tank.breeding import lay
from pondlight.scenes.tank.ecology.encounters import look_round
from pondlight.scenes.tank.ecology.growing import drift, grow
from pondlight.scenes.tank.ecology.plankton import Plankton, graze, regrow
from pondlight.scenes.tank.ecology.stress import poison, warm
from pondlight.scenes.tank.life import age, clear_away
from pondlight.scenes.tank.swimming import bounce, pick_moods, swim

GLANCE = 6  # steps between one look round and the next


@kernel
def live(
    rows: Records,
    kinds: Records,
    plankton: Plankton,
    pellets: Records,
    people: Outlines,
    tank: Records,
    news: Records,
    step: int,
    last: int,
) -> int:
    """Take the steps before `last`, or stop when rows run short. Return the step reached.

    Only the last step's news is kept.
    """
    while step < last and 2 * tank[0].used < len(rows):
        fish, time, tank[0].news = rows[: tank[0].used], step * DT, 0
        pick_moods(fish, tank)
        bounce(fish, tank)
        swim(fish, pellets, people, tank, time)
        if step % GLANCE == 0:
            warm(kinds, tank, time)
            regrow(plankton, tank, GLANCE * DT)
            grow(fish, kinds, tank, news, GLANCE * DT)
            graze(fish, kinds, plankton, tank, GLANCE * DT)
            look_round(fish, kinds, tank, news, GLANCE * DT)
            poison(fish, kinds, tank, news, GLANCE * DT)
        age(fish, tank, news)
        drift(fish, kinds, tank, news)
        lay(rows, tank, news)
        clear_away(rows[: tank[0].used], tank)
        step += 1
    return step
