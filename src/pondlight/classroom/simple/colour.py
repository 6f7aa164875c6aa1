"""Colours that pupils can make, and that mix like paint."""

import cmath
import colorsys
import math
import re
from bisect import bisect
from collections.abc import Callable, Sequence
from typing import NoReturn

from pondlight.classroom.simple.colour_names import NAMED, SHADES, own_names, recognised
from pondlight.classroom.simple.errors import BadValue, PupilError, none_called, shown, within
from pondlight.classroom.simple.things import water
from pondlight.core.messages import _

MIXED_IN = {"light": "white", "dark": "black"}  # as in "light blue"
SHADE_SHARE = 0.4
# Red, orange, yellow, green, blue, purple and red again, evenly spaced on a painter's wheel.
SCREEN_HUES = (0, 30 / 360, 56 / 360, 120 / 360, 222 / 360, 280 / 360, 1)
PAINT_HUES = tuple(step / 6 for step in range(7))
MUDDINESS = 0.3  # how much hues that disagree dull a mixture; at 1, yellow and blue are drab
CLEAR_MIXTURE = 0.45  # how far two hues must agree, from 0 to 1, to make a third
MIXTURES_NOTED = 4093  # in one turn of the pupil's code

Rgb = tuple[float, float, float]


class Colour:
    """`Colour("pink")`, or `Colour(255, 120, 0)` for amounts of red, green and blue."""

    __slots__ = ("_on_change", "blue", "green", "red")
    red: float
    green: float
    blue: float

    def __init__(self, red: object, green: object = None, blue: object = None) -> None:
        if green is None and blue is None:
            self.red, self.green, self.blue = _amounts(red)
        elif isinstance(red, str | Colour):
            raise PupilError(_('to mix two colours, write Colour("red").mix("blue").'))
        elif blue is None:
            raise PupilError(
                _("a Colour needs three numbers, for red, green and blue: Colour(255, 99, 0).")
            )
        else:
            self.red, self.green, self.blue = red, green, blue  # type: ignore[assignment]

    def __setattr__(self, name: str, value: object) -> None:
        super().__setattr__(
            name, round(within(_("the amount of {name}").format(name=name), value, 0, 255))
        )
        if on_change := getattr(self, "_on_change", None):
            on_change()

    def __reduce__(self) -> tuple[object, ...]:
        return Colour, _amounts(self)

    def mix(self, other: object, amount: float = 0.5) -> "Colour":
        """Return a new colour. An `amount` of 0 is all this one, and 1 is all the other."""
        if isinstance(amount, Colour):
            raise PupilError(_("mix takes one other colour at a time, as in sun.mix(sea)."))
        recipe = Colour(self), Colour(other), within(_("the amount"), amount, 0, 1)
        mixed = mixture(*recipe)
        water.order(("mix", hash(mixed) % MIXTURES_NOTED), "mix", *recipe)
        return mixed

    __add__ = mix

    def __eq__(self, other: object) -> bool:
        return isinstance(other, str | Colour) and _amounts(self) == _amounts(other)

    def __hash__(self) -> int:
        return hash(_amounts(self))

    def __str__(self) -> str:
        names = (f"{shade} {name}".strip() for shade in ("", *SHADES) for name in NAMED)
        code = f"#{bytes(map(int, _amounts(self))).hex()}"
        return next((name for name in names if self == name), code)

    def __repr__(self) -> str:
        return f"Colour({self.red}, {self.green}, {self.blue})"


def watch_changes(colour: Colour, on_change: Callable[[], object]) -> None:
    """`fish.colour.red = 0` changes a fish without setting anything on the fish itself."""
    object.__setattr__(colour, "_on_change", on_change)


def mixture(first: Colour, second: Colour, amount: float) -> Colour:
    mixed = blend(shares(first), shares(second), amount)
    return Colour(*(min(255 * share, 255) for share in mixed))


def shares(colour: Colour) -> Rgb:
    return colour.red / 255, colour.green / 255, colour.blue / 255


def blend(first: Rgb, second: Rgb, amount: float) -> Rgb:
    """Mix as paint does, so that yellow and blue make green."""
    pull, strength, brightness = 0j, 0.0, 0.0
    for colour, share in (first, 1 - amount), (second, amount):
        hue, saturation, value = colorsys.rgb_to_hsv(*colour)
        pull += cmath.rect(saturation * share, math.tau * _rewheel(hue, SCREEN_HUES, PAINT_HUES))
        strength, brightness = strength + saturation * share, brightness + value * share
    hue = _rewheel(cmath.phase(pull) / math.tau % 1, PAINT_HUES, SCREEN_HUES)
    saturation = abs(pull) ** MUDDINESS * strength ** (1 - MUDDINESS)
    paint = colorsys.hsv_to_rgb(hue, min(saturation, 1), min(brightness, 1))
    # Between opposites the hue flips at once, so there the mixture passes through plain mud.
    clear = min(abs(pull) / strength / CLEAR_MIXTURE, 1) if strength else 1
    red, green, blue = (
        clear * mixed + (1 - clear) * (old + (new - old) * amount)
        for mixed, old, new in zip(paint, first, second, strict=True)
    )
    return red, green, blue


def _rewheel(hue: float, old: Sequence[float], new: Sequence[float]) -> float:
    end = min(bisect(old, hue), len(old) - 1)
    along = (hue - old[end - 1]) / (old[end] - old[end - 1])
    return new[end - 1] + along * (new[end] - new[end - 1])


def _amounts(colour: object) -> Rgb:
    if isinstance(colour, tuple | list) and len(colour) == 3 and isinstance(colour[0], int | float):
        colour = Colour(*colour)
    if isinstance(colour, Colour):
        return colour.red, colour.green, colour.blue
    if isinstance(colour, tuple):
        raise BadValue(_("one colour is needed here, so keep just one of these."), colour)
    if isinstance(colour, list):
        raise PupilError(
            _("this is a whole list, and one colour is needed. Pick one, as in colours[0].")
        )
    if not isinstance(colour, str):
        raise PupilError(
            _('a colour is a word in quote marks, like "orange", not {colour}.').format(
                colour=shown(colour)
            )
        )
    name = colour.strip().lower()
    if (parts := re.split(r" (?:and|y|et|und|&) |, ?", name))[1:] and all(map(recognised, parts)):
        words = _('this is more than one colour. To mix two, use Colour("{one}").mix("{other}").')
        raise BadValue(words.format(one=parts[0], other=parts[1]), colour)
    if re.fullmatch("#[0-9a-f]{6}", name):
        code = name[1:]
    else:
        shade, english = recognised(name) or _refuse(name)
        if shade:
            return _amounts(mixture(Colour(english), Colour(MIXED_IN[shade]), SHADE_SHARE))
        code = NAMED[english]
    red, green, blue = bytes.fromhex(code)
    return red, green, blue


def _refuse(typed: str) -> NoReturn:
    """In "light bleu" only the second word is wrong."""
    name = typed
    for form in SHADES.values():
        before, after = (re.escape(it.strip()) for it in _(form).split("{colour}"))
        if shaded := re.fullmatch(rf"{before}[ _-]?(\w+?)[ _-]?{after}", typed):
            name = shaded[1]
    raise BadValue(str(none_called(_("colour"), name, own_names())), typed)
