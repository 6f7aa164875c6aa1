"""Decides when an exhibit moves to its next scene. It has no window and no clock of its own."""

from enum import Enum, auto

from pondlight.exhibit.act import Act
from pondlight.exhibit.programme import Programme

RESULT_SECONDS = 6.0  # for which a game's result stays, once its time is up
LEAST_SECONDS = 10.0  # that an entry gets, before or after it makes room for a drawing


class Cue(Enum):
    NEXT = auto()
    AGAIN = auto()  # someone has come up to a demonstration, and gets a game of their own
    TANK = auto()  # a drawing is arriving
    BACK = auto()  # to the entry that made room for it


class Director:
    def __init__(self, programme: Programme, act: int = 0) -> None:
        self._programme, self._empty_for = programme, programme.settings.empty_seconds
        self.begin(act)

    @property
    def playing(self) -> Act:
        return self._interlude or self._programme.acts[self.act]

    @property
    def attracting(self) -> bool:
        return self._empty_for >= self._programme.settings.empty_seconds

    def begin(self, act: int) -> None:
        self.act, self.seconds = act % len(self._programme.acts), 0.0
        self.resume()

    def resume(self) -> None:
        self._interlude: Act | None = None
        self._played, self._over_for, self._on_for, self._kept_waiting = False, 0.0, 0.0, 0.0

    def make_room(self) -> None:
        """Play the tank, while the entry's own time stands still."""
        self._interlude = self._programme.tank

    def change(self, programme: Programme) -> None:
        """Take an edited playlist, and keep to the same scene if that is still in it."""
        acts, now, was_attracting = programme.acts, self._programme.acts[self.act], self.attracting
        self._programme, self._interlude = programme, self._interlude and programme.tank
        self._empty_for = programme.settings.empty_seconds if was_attracting else 0.0

        def unlikeness(at: int) -> tuple[bool, bool, int]:
            other = acts[at]
            return (
                other.scene.name != now.scene.name,
                other.changes != now.changes,
                abs(at - self.act),
            )

        self.act = min(range(len(acts)), key=unlikeness)
        if acts[self.act].scene.name != now.scene.name:
            self.begin(self.act)

    def advance(
        self, elapsed: float, someone: bool, finished: bool, arriving: bool = False
    ) -> Cue | None:
        """`finished` says that a game shows its result, and `arriving` that drawings are coming."""
        act, was_attracting = self._programme.acts[self.act], self.attracting
        self._empty_for = 0.0 if someone else self._empty_for + elapsed
        if self._interlude:
            worth_resuming = act.seconds - self.seconds >= LEAST_SECONDS
            return None if arriving else Cue.BACK if worth_resuming else Cue.NEXT
        self.seconds, self._on_for = self.seconds + elapsed, self._on_for + elapsed
        self._over_for = self._over_for + elapsed if finished else 0.0
        self._kept_waiting = self._kept_waiting + elapsed if arriving else 0.0
        cue = self._by_the_playlist(act, someone, was_attracting)
        if not (arriving and self._programme.tank):
            return cue
        if act.shows_drawings:
            return None
        in_play = act.scene.seats and self._played and self._over_for < RESULT_SECONDS
        patience = 60 * self._programme.settings.overrun_minutes if in_play else 0
        is_time = self._on_for >= LEAST_SECONDS and self._kept_waiting >= patience
        if cue is Cue.NEXT:
            self.seconds = act.seconds
        return Cue.TANK if is_time or cue is Cue.NEXT else cue

    def _by_the_playlist(self, act: Act, someone: bool, was_attracting: bool) -> Cue | None:
        late = self.seconds - act.seconds
        if not act.scene.seats:
            return Cue.NEXT if late >= 0 else None
        self._played |= someone
        if self.attracting:
            return Cue.NEXT if late >= 0 or self._played else None
        if was_attracting:
            return Cue.AGAIN
        done = self._over_for >= RESULT_SECONDS or not self._played
        return (
            Cue.NEXT
            if late >= (0 if done else 60 * self._programme.settings.overrun_minutes)
            else None
        )
