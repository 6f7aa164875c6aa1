"""A caretaker, who leaves the feeding to the feeder."""

from pondlight.core.inputs import Controls
from pondlight.scenes.tank.world import Tank


class Caretaker:
    def __init__(self, seat: int, seed: int) -> None:
        pass

    def play(self, world: Tank) -> Controls:
        return Controls(pressed=frozenset({"restock"} if world.offers_restock else ()))
