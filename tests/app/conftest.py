from contextlib import closing

import pytest
from helpers import start

from pondlight.app.window.app import App
from pondlight.app.window.display import Display


@pytest.fixture
def play(window):
    """Opens the app, closing the one before as a user would."""
    apps = []

    def opened(*sources, config=None, record=None, launcher=False):
        while apps:
            apps.pop().close()
        config = config or start("littlefish", fish=20).config
        config.sources, config.record = list(sources), record
        apps.append(App(config, display, launcher))
        return apps[0]

    with closing(Display(window)) as display:
        yield opened
        while apps:
            apps.pop().close()
