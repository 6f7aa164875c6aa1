"""Two players punch each other's fish out of the water. See docs/play/frenzy.md."""

from pondlight.core.actions import ARROWS, WASD, Axis, Button, Pointer
from pondlight.core.scene import Scene
from pondlight.scenes.frenzy.settings import FrenzySettings

STEER = Axis("steer", "Move", keys=(WASD,), second_keys=ARROWS)
PUNCH = Button("punch", "Punch", keys=("space",), mouse="left", pad="a", second_keys=("return",))
LEVEL = Button("level", "Level or mode", keys=("b",), mouse="right", pad="y", second_keys=("l",))

SCENE = Scene(
    name="frenzy",
    title="Frenzy",
    tagline="Punch their fish sky-high",
    summary=(
        "Punch the other school's fish up over the flags, and mind your own. "
        "On one keyboard, Violet has the arrows and Return."
    ),
    world="pondlight.scenes.frenzy.world:Frenzy",
    view="pondlight.scenes.frenzy.view:FrenzyView",
    bot="pondlight.scenes.frenzy.bot:FrenzyBot",
    overlay="pondlight.scenes.frenzy.overlay:FrenzyOverlay",
    sound="pondlight.scenes.frenzy.sound:FrenzySound",
    keepsakes="pondlight.scenes.frenzy.records:RECORDS",
    warm_up="pondlight.scenes.frenzy.warm_up:warm_up",
    settings=FrenzySettings,
    seats=2,
    actions=(Pointer("glove", "Move"), STEER, PUNCH, LEVEL),
    tracks=("bodies",),
    lanes=2,
    camera_scene=True,
    gestures=(("Raise a hand", "Join"), ("Swing up", "Punch")),
)
