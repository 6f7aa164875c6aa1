"""What temperature and pollution do."""

import math

from pondlight.flock.body import Records
from pondlight.flock.jit import helper, kernel
from pondlight.scenes.tank.common import alive, chance
from pondlight.scenes.tank.ecology.species import YEAR
from pondlight.scenes.tank.life import die
from pondlight.scenes.tank.records import POISON

MILD = 20.0  # °C


@kernel
def warm(kinds: Records, tank: Records, time: float) -> float:
    """Set how much each type feeds and needs at this time of year. Return the temperature."""
    degrees = max(tank[0].temperature + tank[0].seasons * math.sin(math.tau * time / YEAR), 0.0)
    for kind in kinds:
        kind.feeding = _feeding(degrees, kind.feeding_q10, kind.feeds_best, kind.feeds_until)
        kind.burning = min(2 ** ((degrees - MILD) / 10), 1.0)  # a cold fish needs less
    return float(degrees)


@kernel
def poison(fish: Records, kinds: Records, tank: Records, event_rows: Records, dt: float) -> None:
    """GUTS, reduced, with stochastic death: damage follows the pollution, and hazard the damage."""
    for i in range(len(fish)):
        me, kind = fish[i], kinds[fish[i].kind]
        if not alive(fish, i) or tank[0].pollution + me.damage < 1e-6:
            continue
        me.damage += (tank[0].pollution - me.damage) * -math.expm1(-kind.damage_rate * dt)
        hazard = kind.killing_rate * (me.damage - kind.threshold)
        if hazard > 0 and chance(tank) < -math.expm1(-hazard * dt):
            tank[0].poisoned += 1
            die(fish, i, tank, event_rows, POISON)


@helper
def _feeding(degrees: float, q10: float, best: float, until: float) -> float:
    """Consumption equation 2 of Fish Bioenergetics 4."""
    if degrees >= until:
        return 0.0
    span = max(until - best, 0.1)  # sliders can cross
    v, z, y = (until - degrees) / span, math.log(q10) * span, math.log(q10) * (span + 2)
    x = z**2 * (1 + math.sqrt(1 + 40 / y)) ** 2 / 400
    return math.exp(x * (math.log(v) + 1 - v))
