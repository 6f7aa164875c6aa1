"""A fish, as a pupil's code sees it."""

import inspect
import math
from typing import Any, Self

from pondlight.classroom.simple.body import Body, Place, new_body
from pondlight.classroom.simple.colour import Colour, watch_changes
from pondlight.classroom.simple.colour_names import recognised
from pondlight.classroom.simple.errors import (
    BadValue,
    PupilError,
    Stop,
    clamp,
    needs_brackets,
    number,
    one_of,
    shown,
    within,
)
from pondlight.classroom.simple.things import ACROSS, Mouse, Thing, water
from pondlight.core.messages import _
from pondlight.core.mistakes import meant
from pondlight.core.text import plain_text

MOST_FISH = 200
FULL_HEALTH = 100
RANGES = {"size": (0.5, 10), "speed": (0, 10)}
SHAPES = ("slim", "round", "tall")
PATTERNS = ("plain", "neon", "patches", "stripes")
LONGEST_NAME, LONGEST_SAYING = 24, 60
SAYING_SECONDS, ERRAND_SECONDS = 2.5, 1.0
FAR = 10 * ACROSS  # the distance to nothing
AT_BIRTH = {
    "name": "",
    "size": 3,
    "speed": 3,
    "colour": "orange",
    "shape": "round",
    "pattern": "plain",
    "health": FULL_HEALTH,
    "bar_colour": "green",
    "leader": None,
}
AMERICAN = {"color": "colour", "bar_color": "bar_colour", "cycle_colors": "cycle_colours"}
MISSPELT = 0.75  # a new name this much like one of ours is taken for a typing mistake


class Fish:
    """Making one puts it in the tank."""

    name: str
    size: float
    speed: float
    colour: Colour
    shape: str
    pattern: str
    health: float
    bar_colour: Colour
    leader: "Fish | None"
    _body: Body

    def __new__(cls, *_given: object, **__: object) -> Self:
        """All that a fish needs is set here, so a pupil's `__init__` need not call ours."""
        water.warn_if_unhosted()
        if len(water.fish) >= MOST_FISH:
            raise Stop(
                _("that is too many fish. The tank has room for {most}.").format(most=MOST_FISH)
            )
        inherited = {it: _checked(it, getattr(cls, it)) for it in AT_BIRTH if hasattr(cls, it)}
        fish, body = super().__new__(cls), new_body()
        vars(fish)["_body"] = body
        for name, value in AT_BIRTH.items():
            _keep(fish, name, _checked(name, value))
        water.fish.append(fish)
        water.ever[body.id] = fish
        water.order(body.id, "make", cls)
        for name, value in inherited.items():
            Fish.__setattr__(fish, name, value)
        return fish

    def __init__(
        self,
        name: str | None = None,
        size: float | None = None,
        speed: float | None = None,
        colour: Colour | str | None = None,
        shape: str | None = None,
        pattern: str | None = None,
        *,
        color: Colour | str | None = None,
    ) -> None:
        if color is not None and colour is not None:
            raise PupilError(_("the colour is given twice, as colour and as color. Take one out."))
        colour = colour if color is None else color
        if not isinstance(name, list) and any(map(_is_colour, (size, speed))):
            raise PupilError(
                _("a colour is where a number should be. The order is name, size, speed, colour.")
            )
        if isinstance(name, int | float) and isinstance(size, str):
            raise PupilError(_("the name comes first. The order is name, size, speed, colour."))
        for trait, value in zip(
            AT_BIRTH, (name, size, speed, colour, shape, pattern), strict=False
        ):
            if value is not None:
                setattr(self, trait, value)

    def __init_subclass__(cls) -> None:
        for american, british in AMERICAN.items():
            if american in vars(cls):
                setattr(cls, british, vars(cls)[american])
                delattr(cls, american)  # or it would hide each fish's own colour
        for name, part in vars(cls).items():
            if inspect.isfunction(part) and name != "act" and meant(name, ["act"], 0.65):
                words = _('the tank never calls "{name}". Did you mean "act"?').format(name=name)
                raise PupilError(words, part.__code__.co_firstlineno)
        if inspect.isfunction(act := vars(cls).get("act")) and not act.__code__.co_argcount:
            words = _("act needs self in its brackets: def act(self):")
            raise PupilError(words, act.__code__.co_firstlineno)

    def __setattr__(self, name: str, value: Any) -> None:
        name = AMERICAN.get(name, name)
        if name in AT_BIRTH:
            value = _checked(name, value)
            self._body.deeds += value != vars(self)[name]
            self._body.chosen.add(name)
            if name == "colour":
                self._body.cycle = []
            _keep(self, name, value)
            _order(self, name)
            return
        elif name in ("x", "y", "alive"):
            cure = (
                _("Set its health instead.")
                if name == "alive"
                else _("Use swim_to(x, y) to move it.")
            )
            raise PupilError(
                _("you can read a fish's {name}, but not change it. {cure}").format(
                    name=name, cure=cure
                )
            )
        elif name in WORDS:
            raise PupilError(
                _("{name} is something that a fish does. Use brackets, not =: {name}(…).").format(
                    name=name
                )
            )
        elif name not in vars(self) and (guess := meant(name, WORDS, MISSPELT)):
            raise PupilError(
                _('a fish has no "{name}". Did you mean "{guess}"?').format(name=name, guess=guess)
            )
        vars(self)[name] = value

    def __repr__(self) -> str:
        return self.name or _("a fish")

    @property
    def color(self) -> Colour:
        return self.colour

    @property
    def bar_color(self) -> Colour:
        return self.bar_colour

    def cycle_colors(self, *colours: object, seconds: float = 2) -> None:
        self.cycle_colours(*colours, seconds=seconds)

    @property
    def x(self) -> float:
        return ACROSS * self._body.x / water.width

    @property
    def y(self) -> float:
        return ACROSS * self._body.y

    @property
    def alive(self) -> bool:
        return not self._body.dead_for

    def act(self) -> None:
        """The tank calls this ten times a second. A kind of fish of your own can replace it."""

    def say(self, *words: object) -> None:
        """Show a speech bubble."""
        body = self._body
        body.words = _one_line(" ".join(map(str, words)), LONGEST_SAYING)
        body.words_until, body.deeds = water.time + SAYING_SECONDS, body.deeds + 1
        water.order((body.id, "say"), "say", self, body.words)

    def follow(self, leader: "Fish | None") -> None:
        """Keep close behind another fish. `follow(None)` stops."""
        self.leader = None if leader is self else leader

    def cycle_colours(self, *colours: object, seconds: float = 2) -> None:
        """Fade through these colours for ever, taking `seconds` over each."""
        first = colours[0] if len(colours) == 1 else None
        chosen = [Colour(colour) for colour in (first if isinstance(first, list) else colours)]
        if len(chosen) < 2:
            raise PupilError(
                _('cycle_colours needs two colours or more: cycle_colours("red", "blue").')
            )
        self._body.cycle, self._body.cycle_seconds = chosen, within("seconds", seconds, 0.5, 60)
        self._body.deeds += 1
        water.order((self._body.id, "cycle"), "cycle", self, chosen, seconds)

    def swim_to(self, thing: object, y: float | None = None) -> None:
        """Head for a fish, a pellet, garbage, the mouse, or a place given as x and y."""
        if place := _place(thing, y):
            self._send(place)
            water.order((self._body.id, "swim"), "swim_to", self, *_in_hundredths(place))

    def swim_away(self, thing: object, y: float | None = None) -> None:
        """Dart away from something."""
        if place := _place(thing, y):
            body = self._body
            away = 0.5 / max(body.gap(*place), 1e-3)
            across = math.copysign(max(abs(body.x - place[0]) * away, 0.3), body.x - place[0])
            self._send((body.x + across, body.y + (body.y - place[1]) * away), place)
            water.order((body.id, "swim"), "swim_away", self, *_in_hundredths(place))

    def distance_to(self, thing: object, y: float | None = None) -> float:
        """Return how far away something is. The tank is 100 high."""
        place = _place(thing, y)
        return ACROSS * self._body.gap(*place) if place else FAR

    def nearest_garbage(self) -> Thing | None:
        falling = (piece for piece in water.garbage if not piece.spent)
        return min(falling, key=self.distance_to, default=None)

    def nearest_fish(self) -> "Fish | None":
        body, others = self._body, (fish for fish in all_fish() if fish is not self)
        return min(others, key=lambda fish: body.gap(fish._body.x, fish._body.y), default=None)

    def _send(self, place: Place, fled: Place | None = None) -> None:
        body = self._body
        body.errand, body.fled, body.errand_until = place, fled, water.time + ERRAND_SECONDS
        body.errands, body.deeds = body.errands + 1, body.deeds + 1


WORDS = (*AT_BIRTH, *(name for name in vars(Fish) if not name.startswith("_")))


def _is_colour(value: object) -> bool:
    return isinstance(value, Colour) or (isinstance(value, str) and bool(recognised(value)))


def all_fish() -> list[Fish]:
    """Return a list of the living fish."""
    return [fish for fish in water.fish if not fish._body.dead_for]


def _keep(fish: Fish, trait: str, value: object) -> None:
    vars(fish)[trait] = value
    if isinstance(value, Colour):
        watch_changes(value, lambda: _order(fish, trait))


def _order(fish: Fish, trait: str) -> None:
    water.order((fish._body.id, trait), "set", fish, trait, vars(fish)[trait])


def _checked(name: str, value: object) -> object:
    match name:
        case "name" if isinstance(value, list):
            raise PupilError(
                _("this is a whole list, and one name is needed. Use a for loop to get each.")
            )
        case "name":
            return _one_line(str(value), LONGEST_NAME)
        case "size" | "speed" if water.running:  # a fish that grows as it eats just stops growing
            return clamp(number(name, value), *RANGES[name])
        case "size" | "speed":
            return within(name, value, *RANGES[name])
        case "health":
            return clamp(number(name, value), 0, FULL_HEALTH)
        case "colour" | "bar_colour":
            return Colour(value)
        case "shape" | "pattern":
            return one_of(name, value, SHAPES if name == "shape" else PATTERNS)
    if value is not None and not isinstance(value, Fish):
        raise PupilError(
            _("a fish can only follow a fish, like my_fish, not {value}.").format(
                value=shown(value)
            ),
            refused=value,
        )
    return value


def _one_line(text: str, longest: int) -> str:
    return " ".join(plain_text(text[:longest]).split())


def _in_hundredths(place: Place) -> Place:
    return ACROSS * place[0] / water.width, ACROSS * place[1]


def _place(thing: object, y: float | None) -> Place | None:
    if thing is None:
        return None
    if isinstance(thing, Fish | Thing | Mouse):
        return _place(thing.x, thing.y)
    if inspect.ismethod(thing):
        raise BadValue(needs_brackets(thing.__name__), thing)
    if y is None:
        raise PupilError(
            _("{thing} is not a place. Give a fish, garbage, mouse, or an x and a y.").format(
                thing=shown(thing)
            )
        )
    across, down = (clamp(number(*pair), -FAR, FAR) for pair in (("x", thing), ("y", y)))
    return across / ACROSS * water.width, down / ACROSS
