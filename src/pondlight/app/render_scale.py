"""Draws the scene smaller on slow graphics."""

from statistics import median

SCALES = (1.0, 0.85, 0.7, 0.6, 0.5)
SLOW_SECONDS = 1 / 40  # a frame that takes longer than this steps the scale down
QUICK_SECONDS = 1 / 70  # it steps up only if the larger picture should still beat this
SAMPLE_FRAMES = 9  # judged by the median, so that one hitch changes nothing


class RenderScale:
    def __init__(self) -> None:
        self._level = 0
        self._costs: list[float] = []

    @property
    def scale(self) -> float:
        return SCALES[self._level]

    def observe(self, seconds: float) -> None:
        """Take note of how long a frame took to draw."""
        self._costs.append(seconds)
        if len(self._costs) < SAMPLE_FRAMES:
            return
        cost, self._costs = median(self._costs), []
        if cost > SLOW_SECONDS:
            self._level = min(self._level + 1, len(SCALES) - 1)
        elif self._level and cost * (SCALES[self._level - 1] / self.scale) ** 2 < QUICK_SECONDS:
            self._level -= 1
