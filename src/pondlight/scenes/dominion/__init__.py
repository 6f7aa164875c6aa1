"""Four squads of self-directed minions fight over an island. See docs/play/dominion.md.

A seat's `cursor` works `radial` menus, which give `orders` to the `arena`. There each unit has a
`mind` that decides from its `perception`, a `controller` that acts, and a row in `bodies`.
"""

from pondlight.core.actions import ARROWS, WASD, Axis, Button, Pointer
from pondlight.core.scene import Scene
from pondlight.scenes.dominion.settings import DominionSettings

SELECT = Button("select", "Choose", ("space",), "left", "a", second_keys=("return",))
CANCEL = Button("cancel", "Cancel", ("x",), "right", "b", second_keys=("backspace",))
WORKERS = Button("workers", "All workers", ("q",), pad="x", second_keys=("j",))
FIGHTERS = Button("fighters", "All fighters", ("e",), pad="y", second_keys=("k",))
NEXT = Button("next", "Next minion", ("r",), pad="rb", second_keys=("l",))
ACTIONS = (
    Pointer("cursor", "Point"),
    Axis("steer", "Point", keys=(WASD,), second_keys=ARROWS),
    *(SELECT, CANCEL, WORKERS, FIGHTERS, NEXT),
)

SCENE = Scene(
    name="dominion",
    title="Dominion",
    tagline="Command minions with minds",
    summary="Your minions think for themselves. Choose some, and give them a task.",
    world="pondlight.scenes.dominion.world:Dominion",
    view="pondlight.scenes.dominion.view.scene:IslandView",
    bot="pondlight.scenes.dominion.bot:DominionBot",
    overlay="pondlight.scenes.dominion.overlay.hud:DominionOverlay",
    legend="pondlight.scenes.dominion.overlay.legend:PAGES",
    sound="pondlight.scenes.dominion.sound:DominionSound",
    warm_up="pondlight.scenes.dominion.warm_up:warm_up",
    settings=DominionSettings,
    seats=4,
    actions=ACTIONS,
    tracks=("hands",),
    gestures=(("Raise a fist", "Join"), ("Open hand", "Point"), ("Make a fist", "Choose")),
)
