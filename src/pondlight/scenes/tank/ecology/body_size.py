"""How a fish's needs, meals and eggs follow its weight. See docs/teaching/lab-rules.md."""

from pondlight.flock.body import Records
from pondlight.flock.fast_math import clamp
from pondlight.flock.jit import helper

# Each is the power of weight that the thing rises with.
NEED = 0.8  # the median of respiration in Fish Bioenergetics 4
INTAKE = 0.7  # the median of consumption there
SPAWN = 1.29  # Barneche et al. 2018

SURPLUS = 1.0  # what a thriving fish spends on growth and eggs, as a share of its need
WELL_FED = 0.75  # of a full store
LIGHTEST = 1e-9  # a saved fish may have no length, and weight is divided by


@helper
def weight(fish: Records, i: int, kinds: Records) -> float:
    """Return its weight, as a share of a usual adult's of its species."""
    share = fish[i].grown / kinds[fish[i].kind].usual
    return float(max(share * share * share, LIGHTEST))


@helper
def vigour(fish: Records, i: int, kinds: Records, tank: Records) -> float:
    """Return how well it grows and breeds, from 0 when it is hungry to 1 when it is well fed."""
    if not tank[0].hunger:
        return 1.0
    spare = fish[i].food / kinds[fish[i].kind].stomach - tank[0].hungry_at
    return clamp(spare / max(WELL_FED - tank[0].hungry_at, 0.05), 0.0, 1.0)
