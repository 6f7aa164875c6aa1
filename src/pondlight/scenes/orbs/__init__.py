"""A weightless throwing puzzler, in VR or on a screen. See docs/play/orbs.md."""

from pondlight.core.actions import Axis, Button, Pointer, Tracked
from pondlight.core.scene import Scene
from pondlight.scenes.orbs.settings import OrbsSettings

SCENE = Scene(
    name="orbs",
    title="Orbs",
    tagline="Throw light through space",
    summary="Light every ring with an orb. Nothing falls here.",
    world="pondlight.scenes.orbs.world:Orbs",
    view="pondlight.scenes.orbs.view:OrbsView",
    bot="pondlight.scenes.orbs.bot:OrbsBot",
    overlay="pondlight.scenes.orbs.overlay:OrbsOverlay",
    sound="pondlight.scenes.orbs.sound:OrbsSound",
    keepsakes="pondlight.scenes.orbs.logbook:LOGBOOKS",
    document="pondlight.scenes.orbs.catalogue:STAGE_FILE",
    settings=OrbsSettings,
    seats=1,
    actions=(
        Pointer("cursor", "Aim"),
        Axis("steer", "Aim"),
        Button(
            "grab",
            "Throw, place or look",
            keys=("space", "return"),
            mouse="left",
            pad="a",
            dragged=True,
        ),
        Axis("look", "Turn the view", keys=(), right_stick=True),
        Button("put back", "Put it back", keys=("x",), mouse="right", pad="b"),
        Button("hint", "Hint", keys=("h",), pad="x"),
        Button("restart", "Restart", keys=("r",), pad="y"),
        Button("stages", "Stages", keys=("l",), pad="lb", vr=("left.menu", "right.menu")),
        Tracked("head"),
        Tracked("left"),
        Tracked("right"),
        *(
            Button(f"{side} {part}", "", vr=(f"{side}.{part}",))
            for side in ("left", "right")
            for part in ("grip", "trigger")
        ),
    ),
    tracks=("hands",),
    vr=True,
    gestures=(("Close your hand", "Grab"), ("Move it, then open it", "Throw")),
)
