"""Draws the scene smaller on slow graphics."""

from statistics import median

SCALES = (1.0, 0.85, 0.7, 0.6, 0.5)
SLOW_SECONDS = 1 / 40  # a frame that takes longer than this steps the scale down
QUICK_SECONDS = 1 / 70  # it steps up only if the larger picture should still beat this
SAMPLE_FRAMES = 9  # judged by the median, so that one hitch changes nothing
WORTH_IT = 0.85  # the smallest scale must cut a frame's time to this share, or it is not used


class RenderScale:
    def __init__(self) -> None:
        self._level = 0
        self._costs: list[float] = []
        self._full_cost = 0.0
        self._slow = SLOW_SECONDS

    @property
    def scale(self) -> float:
        return SCALES[self._level]

    def observe(self, seconds: float) -> None:
        """Take note of how long a frame took to draw."""
        self._costs.append(seconds)
        if len(self._costs) < SAMPLE_FRAMES:
            return
        cost, self._costs = median(self._costs), []
        if not self._level:
            self._full_cost = cost
        if self.scale == SCALES[-1] and self._full_cost:
            if WORTH_IT < cost / self._full_cost < 1 / WORTH_IT:
                self._level, self._slow = 0, 1.5 * cost
            self._full_cost = 0.0
        elif cost > self._slow:
            # Straight to the first scale that could be enough, since each change is a hitch.
            enough = (cost * (scale / self.scale) ** 2 <= SLOW_SECONDS for scale in SCALES)
            self._level = next((n for n, fits in enumerate(enough) if fits), len(SCALES) - 1)
        elif self._level and cost * (SCALES[self._level - 1] / self.scale) ** 2 < QUICK_SECONDS:
            self._level -= 1
