"""The interface's colours, as RGB and opacity, and its text sizes, in points."""

from pondlight.gfx.color import rgb

Rgba = tuple[float, float, float, float]


def rgba(code: str, opacity: float = 1.0) -> Rgba:
    """`code` is six hex digits."""
    return *rgb(code), opacity


CLEAR: Rgba = (0, 0, 0, 0)
VEIL: Rgba = (*rgb("031330"), 0.45)
CARD: Rgba = (*rgb("052a44"), 0.93)
PILL: Rgba = (*rgb("042238"), 0.78)
RIM: Rgba = (*rgb("99f0db"), 0.3)
ROW: Rgba = (*rgb("99f0db"), 0.09)
TEXT: Rgba = (*rgb("f4fffb"), 1)
MUTED: Rgba = (*rgb("a9dcdc"), 1)
ACCENT: Rgba = (*rgb("ffd466"), 1)
DEEP_ACCENT: Rgba = (*rgb("ffa63c"), 1)
INK: Rgba = (*rgb("06283c"), 1)
ALERT: Rgba = (*rgb("ff5c6c"), 1)

TITLE, BODY, SMALL = 48, 25, 20
REGULAR, BOLD = 600, 800
