"""Up to four players hide among computer characters. See docs/play/odd-one-out.md."""

from pondlight.core.actions import ARROWS, WASD, Axis, Button, Pointer
from pondlight.core.messages import N_all
from pondlight.core.scene import Scene
from pondlight.scenes.odd_one_out.settings import OddSettings

ANIMALS = N_all("Rabbit", "Bear", "Frog", "Cat", "Elephant", "Duck", "Fox", "Pig", "Panda", "Lion")
STEER = Axis("steer", "Point", keys=(WASD,), second_keys=ARROWS)
ACCUSE = Button(
    "accuse", "Hold to accuse", keys=("space",), mouse="left", pad="a", second_keys=("return",)
)
TRICKS = (
    Button("wave", "Wave", keys=("q",), mouse="right", pad="x", second_keys=("j",)),
    Button("jump", "Jump", keys=("e",), pad="y", second_keys=("k",)),
    Button("dance", "Dance", keys=("r",), pad="b", second_keys=("l",)),
    Button("flap", "Flap", keys=("f",), pad="rb", second_keys=("o",)),
    Button("cheer", "Hands up", keys=("c",), pad="lb", second_keys=("i",)),
)

SCENE = Scene(
    name="odd-one-out",
    title="Odd One Out",
    tagline="Hide among the animals",
    summary="One animal copies you. Find yourself, find the others, and don't get found.",
    world="pondlight.scenes.odd_one_out.world:OddOneOut",
    view="pondlight.scenes.odd_one_out.view:StageView",
    bot="pondlight.scenes.odd_one_out.bot:OddBot",
    overlay="pondlight.scenes.odd_one_out.overlay:OddOverlay",
    sound="pondlight.scenes.odd_one_out.sound:OddSound",
    keepsakes="pondlight.scenes.odd_one_out.films:FILMS",
    settings=OddSettings,
    seats=4,
    actions=(
        Pointer("cursor", "Point"),
        STEER,
        ACCUSE,
        *TRICKS,
    ),
    tracks=("bodies",),
    phrases=tuple(animal.lower() for animal in ANIMALS),
    lanes=4,
    camera_scene=True,
    gestures=(
        ("Raise a hand", "Join"),
        ("One hand up", "Point"),
        ("Keep it still", "Hold to accuse"),
    ),
)
