"""Colours, as display values from 0 to 1."""

Rgb = tuple[float, float, float]


def rgb(code: str) -> Rgb:
    """Return the colour of six hex digits."""
    red, green, blue = bytes.fromhex(code)
    return red / 255, green / 255, blue / 255


def mix(first: Rgb, second: Rgb, share: float) -> Rgb:
    red, green, blue = (a + (b - a) * share for a, b in zip(first, second, strict=True))
    return red, green, blue
