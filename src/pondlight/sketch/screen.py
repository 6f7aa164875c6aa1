"""Public drawing. Each call takes one thing or a whole array of them, and draws it in one batch."""

from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image, ImageOps

from pondlight.core.files import read_text, reading
from pondlight.core.messages import _
from pondlight.core.mistakes import offer
from pondlight.gfx.aquarium import fish as drawn
from pondlight.gfx.aquarium.water import Water
from pondlight.gfx.gpu import Gpu
from pondlight.gfx.target import Target, Texture
from pondlight.sketch.colors import Color, rgba
from pondlight.sketch.own_shader import OwnShaders
from pondlight.sketch.trails import Trails
from pondlight.ui import theme
from pondlight.ui.canvas import CENTRE, LEFT, RIGHT, Canvas
from pondlight.ui.layout import Rect

SHADERS = Path(__file__).parent / "shaders"
SIZE = 1920, 1080
SHAPES = {"slim": drawn.TETRA, "round": drawn.GOLDFISH, "tall": drawn.ANGELFISH}
PATTERNS = {
    "plain": drawn.PLAIN,
    "neon": drawn.NEON,
    "patches": drawn.PATCHES,
    "stripes": drawn.BARS,
}
ALIGNMENTS = {"left": LEFT, "center": CENTRE, "centre": CENTRE, "right": RIGHT}
LARGEST_PICTURE, LARGEST_TEXT, LONGEST_LINE = 2048, 600, 200  # pixels, points and letters

Floats = NDArray[np.float32]


class Screen:
    """Positions run from (0, 0) at the top left to `size`, whatever the window's shape.

    In a `View` of your own, call `begin` first in each `draw`, and `finish` last.
    """

    def __init__(self, gpu: Gpu, size: tuple[float, float] = SIZE, folder: Path = Path()) -> None:
        """Pictures and shaders are looked for in `folder`."""
        self.width, self.height = self.size = size
        self._gpu, self._folder, self._canvas = gpu, folder, Canvas(gpu)
        self._capsules = gpu.strips(SHADERS / "capsule")
        self._pictures, self._shaders = gpu.strips(SHADERS / "picture"), OwnShaders(gpu)
        self._textures: dict[Path, Texture] = {}
        self._in_aquarium: list[Floats] | None = None  # the fish that are yet to be drawn in it

    def begin(self, target: Target, time: float) -> None:
        self._target, self._time, self._in_aquarium = target, time, None
        self._stretch = np.divide(target.size, self.size, dtype=np.float32)
        self._scale = float(self._stretch.min())  # for sizes, so that circles stay round
        self._gpu.begin(time, target.aspect)
        self._canvas.begin(target)

    def finish(self) -> None:
        if (fish := self._in_aquarium) is not None:
            self._in_aquarium = None
            self._load_fish(np.concatenate([np.zeros((0, 28), np.float32), *fish]))
            self._water.draw(self._target, self._time, self._fish)

    def clear(self, color: Color = "black") -> None:
        self._in_aquarium = None
        red, green, blue, _opacity = rgba(color)[0].tolist()
        self._target.clear((red, green, blue, 1))

    def aquarium(self) -> None:
        """Cover the screen with the planted tank. Fish drawn next swim among its plants."""
        self._in_aquarium = []

    def circles(
        self,
        positions: ArrayLike,
        radius: ArrayLike = 10,
        color: Color = "white",
        glow: ArrayLike = 0,
        opacity: ArrayLike = 1,
    ) -> None:
        at = _points("positions", positions)
        radii = _each("radius", radius, len(at))
        self._draw_capsules(at, at, radii, _colors(color, opacity, len(at)), glow)

    def lines(
        self,
        starts: ArrayLike,
        ends: ArrayLike,
        width: ArrayLike = 4,
        color: Color = "white",
        glow: ArrayLike = 0,
        opacity: ArrayLike = 1,
    ) -> None:
        """Either `starts` or `ends` may be a single position."""
        first, last = _points("starts", starts), _points("ends", ends)
        count = len(last) if len(first) == 1 else len(first)
        first, last = _one_or_each("starts", first, count), _one_or_each("ends", last, count)
        radii = _each("width", width, count) * np.float32(0.5)
        self._draw_capsules(first, last, radii, _colors(color, opacity, count), glow)

    def trails(
        self,
        trails: Trails,
        width: ArrayLike = 4,
        color: Color = "white",
        glow: float = 0,
        opacity: ArrayLike = 1,
    ) -> None:
        """Draw a line behind each thing, which thins and fades with age."""
        if not isinstance(trails, Trails):
            raise TypeError(
                _("this needs a Trails(). Make one, and add positions to it in update.")
            )
        starts, ends, strengths = trails.pieces()
        if (count := strengths.shape[1]) and len(strengths):
            colors = np.tile(_colors(color, opacity, count), (len(strengths), 1))
            colors[:, 3] *= strengths.ravel() ** 2
            radii = (_each("width", width, count) * strengths * np.float32(0.5)).ravel()
            starts, ends = starts.reshape(-1, 2), ends.reshape(-1, 2)
            self._draw_capsules(starts[::-1], ends[::-1], radii[::-1], colors[::-1], glow)

    def fish(
        self,
        positions: ArrayLike,
        velocities: ArrayLike = (1, 0),
        size: ArrayLike = 80,
        color: Color = "darkorange",
        shape: str = "round",
        pattern: str = "plain",
    ) -> None:
        """Draw swimming fish, each facing along its velocity. `size` is from nose to tail."""
        at = _points("positions", positions)
        way = _one_or_each("velocities", _points("velocities", velocities), len(at))
        quirks, rows = np.arange(len(at)) * 0.618034 % 1, np.zeros((len(at), 28), np.float32)
        speeds, lengths = np.hypot(*way.T) + 1e-6, _each("size", size, len(at))
        rows[:, [drawn.X, drawn.Y]] = at / np.array(self.size, np.float32)
        rows[:, drawn.LENGTH] = lengths * self._scale / self._target.size[1]
        rows[:, drawn.DEPTH] = (0.02 + 0.2 * quirks) * (self._in_aquarium is not None)
        # It turns round through the vertical, and never swims on its back.
        rows[:, drawn.YAW] = np.arccos(np.clip((way[:, 0] + 1e-6) / (0.3 * speeds), -1, 1))
        rows[:, drawn.PITCH] = np.clip(np.arctan2(way[:, 1], np.abs(way[:, 0])), -1.2, 1.2)
        rows[:, drawn.TAIL] = 2 * np.pi * ((self._time * (2.6 + quirks) + quirks) % 1)
        rows[:, drawn.EFFORT] = np.clip(0.1 + 0.2 * speeds / np.maximum(lengths, 1e-3), 0, 1)
        body = _colors(color, 1, len(at))
        rows[:, 12:15], rows[:, 15] = body[:, :3], _chosen("shape", shape, SHAPES)
        rows[:, 16:19], rows[:, 19] = (
            0.85 + 0.15 * body[:, :3],
            _chosen("pattern", pattern, PATTERNS),
        )
        rows[:, 20:23], rows[:, 23], rows[:, 27] = 0.12 + 0.88 * body[:, :3], quirks, body[:, 3]
        if self._in_aquarium is not None:
            self._in_aquarium.append(rows)
            return
        self._load_fish(rows)
        self._gpu.shared.setdefault("uCaustics", self._darkness)
        self._target.use()
        self._fish.draw_near(self._target)

    def text(
        self,
        words: object,
        position: ArrayLike,
        size: float = 48,
        color: Color = "white",
        align: str = "center",
    ) -> None:
        """`position` is the middle of the first line, or one of its ends."""
        canvas, side = self._canvas, _chosen("align", align, ALIGNMENTS)
        points = canvas.screen.height / self._target.size[1]
        red, green, blue, opacity = rgba(color)[0].tolist()
        size = min(size * self._scale * points, LARGEST_TEXT)
        self._use()
        for x, y in (_points("position", position) * self._stretch * points).tolist():
            for number, line in enumerate(str(words).split("\n")):
                line = line[:LONGEST_LINE]
                width = min(canvas.width(line, size, theme.BOLD) + 2, 2 * canvas.screen.width)
                rect = Rect(x - side * width, y + 1.25 * size * number, width, 0)
                canvas.text(line, rect, size, (red, green, blue, opacity), side, theme.BOLD)

    def pictures(
        self,
        file: str | Path,
        positions: ArrayLike,
        size: ArrayLike | None = None,
        angle: ArrayLike = 0,
        opacity: ArrayLike = 1,
    ) -> None:
        """Draw a picture at each position. `size` is its width, and `angle` degrees clockwise."""
        texture, at = self._texture(self._folder / file), _points("positions", positions)
        widths = _each("size", texture.size[0] if size is None else size, len(at)) * self._scale
        rows = np.zeros((len(at), 8), np.float32)
        rows[:, :2], rows[:, 2] = at * self._stretch, widths
        rows[:, 3] = widths * texture.size[1] / texture.size[0]
        rows[:, 4] = np.radians(_each("angle", angle, len(at)))
        rows[:, 5] = _each("opacity", opacity, len(at)).clip(0, 1)
        self._use()
        self._pictures.load(rows)
        self._pictures.draw(uScreen=self._target.size, uPicture=texture)

    def shader(self, code: str | Path, /, **values: Any) -> None:
        """Cover the screen with GLSL that defines `vec4 shade(vec2 at)`, or with a file of it."""
        text = code if isinstance(code, str) and "{" in code else read_text(self._folder / code)
        self._use()
        self._shaders.draw(text, self._time, self.size, values)

    @cached_property
    def _water(self) -> Water:
        return Water(self._gpu)

    @cached_property
    def _fish(self) -> drawn.Fish:
        return drawn.Fish(self._gpu)

    @cached_property
    def _darkness(self) -> Texture:
        return self._gpu.own(Texture((1, 1), "red", pixels=b"\0"))

    def _use(self) -> None:
        self.finish()
        self._target.use()

    def _load_fish(self, rows: Floats) -> None:
        self._fish.load(rows[:, : drawn.POSE_COLUMNS], rows[:, drawn.POSE_COLUMNS :])

    def _draw_capsules(
        self, starts: Floats, ends: Floats, radii: Floats, colors: Floats, glow: ArrayLike
    ) -> None:
        rows = np.zeros((len(starts), 12), np.float32)
        rows[:, 0:2], rows[:, 2:4] = starts * self._stretch, ends * self._stretch
        rows[:, 4:8], rows[:, 8] = colors, np.maximum(radii, 0) * self._scale
        rows[:, 9] = np.maximum(_each("glow", glow, len(rows)), 0)
        self._use()
        self._capsules.load(rows)
        self._capsules.draw(uScreen=self._target.size)

    def _texture(self, path: Path) -> Texture:
        if path not in self._textures:
            with reading(path), path.open("rb") as file:
                try:
                    picture = ImageOps.exif_transpose(Image.open(file)).convert("RGBA")
                except (OSError, Image.DecompressionBombError):
                    words = _("{file} is not a picture that can be read. Use a PNG or JPEG.")
                    raise ValueError(words.format(file=path.name)) from None
            picture.thumbnail((LARGEST_PICTURE, LARGEST_PICTURE))
            pixels = picture.convert("RGBa").tobytes()
            self._textures[path] = self._gpu.own(Texture(picture.size, pixels=pixels))
            self._textures[path].make_mipmaps()
        return self._textures[path]


def _points(name: str, given: ArrayLike | None) -> Floats:
    """None, as for a mouse that is off the window, is no points. A third column is passed over."""
    rows = np.array([] if given is None else given, np.float32, ndmin=2)
    if not rows.size:
        return np.zeros((0, 2), np.float32)
    if rows.ndim != 2 or rows.shape[1] not in (2, 3):
        words = _("{name} must be an (x, y), or a list of them. This has the shape {shape}.")
        raise ValueError(words.format(name=name, shape=np.shape(given)))  # type: ignore[arg-type]
    return rows[:, :2]


def _one_or_each(name: str, rows: Floats, count: int) -> Floats:
    if len(rows) not in (1, count):
        words = _("there are {count} things to draw, but {name} has {given}. Give 1, or {count}.")
        raise ValueError(words.format(count=count, name=name, given=len(rows)))
    return np.broadcast_to(rows, (count, *rows.shape[1:]))


def _each(name: str, given: ArrayLike, count: int) -> Floats:
    if isinstance(given, str):
        words = _('{name} must be a number, not "{given}". For a colour, write color="{given}".')
        raise TypeError(words.format(name=name, given=given))
    return _one_or_each(name, np.array(given, np.float32).ravel(), count)


def _colors(color: Color, opacity: ArrayLike, count: int) -> Floats:
    colors = _one_or_each("color", rgba(color), count).copy() if count else np.zeros((0, 4), "f")
    colors[:, 3] *= _each("opacity", opacity, count).clip(0, 1)
    return colors


def _chosen(name: str, word: str, known: dict[str, Any]) -> Any:
    if word not in known:
        words = _('there is no {name} called "{word}".').format(name=name, word=word)
        raise ValueError(f"{words} {offer(str(word), known)}")
    return known[word]
