"""A bot that only restocks an empty tank. The automatic feeder does the feeding."""

from pondlight.core.inputs import Controls
from pondlight.game.bots import SeatBot, press
from pondlight.scenes.tank.world import Tank


class TankBot(SeatBot):
    def play(self, world: Tank) -> Controls:
        return press("restock") if world.offers_restock else Controls()
