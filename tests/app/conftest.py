from contextlib import closing

import pytest
from helpers import start

from pondlight.app.display import Display
from pondlight.app.player import Player


@pytest.fixture
def play(window):
    """Opens a player, closing the one before as a user would."""
    players = []

    def opened(*sources, plan=None, record=None, launcher=False):
        while players:
            players.pop().close()
        plan = plan or start("littlefish", fish=20).plan
        plan.sources, plan.record = list(sources), record
        players.append(Player(plan, display, launcher))
        return players[0]

    with closing(Display(window)) as display:
        yield opened
        while players:
            players.pop().close()
