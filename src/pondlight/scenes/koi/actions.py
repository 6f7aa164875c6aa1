"""What can be done at the pond. A few share a prompt, so that the help fits on one card."""

from pondlight.core.actions import ARROWS, WASD, Axis, Button, Device, Dial, Pointer


class Cursor(Pointer):
    """It does nothing but say where a drag has got to."""

    def prompt(self, device: Device, seat: int = 0) -> str | None:
        return None


class Rise(Button):
    def prompt(self, device: Device, seat: int = 0) -> str | None:
        return {"keys": "Shift, Ctrl", "pad": "RB, LB"}.get(device)


class Sink(Button):
    def prompt(self, device: Device, seat: int = 0) -> str | None:
        return None


ACTIONS = (
    Axis("walk", "Walk", keys=(WASD, ARROWS)),
    Rise("rise", "Rise, sink", keys=("left shift", "right shift"), pad="rb"),
    Sink("sink", "Rise, sink", keys=("left ctrl", "right ctrl"), pad="lb"),
    Cursor("cursor", "Turn"),
    Button("turn", "Turn", mouse="left", dragged=True),
    Button("pan", "Pan", mouse="right", dragged=True),
    Dial("zoom", "Zoom"),
    Button("reset", "Reset the view", keys=("r",), pad="x"),
    Button("top_down", "From above", keys=("t",), pad="y"),
    Button("season", "Next season", keys=("space",), pad="a"),
)
