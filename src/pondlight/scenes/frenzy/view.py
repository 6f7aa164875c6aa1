"""Draws Frenzy: the seaside, both schools, the gloves and all that flies about."""

import math
from collections.abc import Sequence

import numpy as np

from pondlight.core.events import Event
from pondlight.core.inputs import Point
from pondlight.core.world import DT, SEAT_NAMES
from pondlight.game.maths import lerp_point
from pondlight.gfx.aquarium import fish as drawn
from pondlight.gfx.aquarium.effects import FOAM
from pondlight.gfx.color import rgb
from pondlight.gfx.gpu import Gpu
from pondlight.gfx.target import Target
from pondlight.gfx.view import Frame, View
from pondlight.scenes.frenzy import arena
from pondlight.scenes.frenzy.arena import LINE, SURFACE, WIDTH
from pondlight.scenes.frenzy.gloves import FASTEST, GLOVE_RADIUS, MOST_THROWN, Glove
from pondlight.scenes.frenzy.match import BOTH, leader
from pondlight.scenes.frenzy.poses import Poses
from pondlight.scenes.frenzy.seaside import SHADERS, Seaside
from pondlight.scenes.frenzy.shadows import Shadow
from pondlight.scenes.frenzy.spray import GOLD, Spray
from pondlight.scenes.frenzy.visitor_sprites import VisitorSprites
from pondlight.scenes.frenzy.visitors import GOLDEN, WAVE
from pondlight.scenes.frenzy.world import Frenzy

TEAM_COLORS = rgb("ff9420"), rgb("b070ff")
MOST_EFFECTS = 12  # events of one step that get any
STUNNED = rgb("a8b4c0")


class FrenzyView(View[Frenzy]):
    def __init__(self, world: Frenzy, gpu: Gpu) -> None:
        super().__init__(world, gpu)
        self._seaside, self._fish = Seaside(gpu, world.seed), drawn.Fish(gpu)
        self._spray, self._rng = Spray(gpu), np.random.default_rng(0)
        self._gloves = gpu.strips(SHADERS / "glove")
        self._poses = Poses(world.schools)
        self._leans, self._rushes, self._shown = np.zeros((3, len(world.gloves)))
        self._visitors, self._shadows = VisitorSprites(gpu), [Shadow(it) for it in arena.SEATS]
        self._places = [(glove.at, glove.at) for glove in world.gloves]  # as drawn: was, and is
        self._sides = [number % 2 for number in range(len(world.gloves))]  # 0 on the left arm

    def observe(self, events: Sequence[Event]) -> None:
        world = self.world
        if self._poses.schools is not world.schools:
            self._poses = Poses(world.schools)
        self._poses.step(world.frozen)
        self._seaside.observe(world.time, world.schools.current, world.aspect)
        for seat in arena.SEATS:
            self._follow_body(seat)
        for number, glove in enumerate(world.gloves):
            self._follow(number, glove)
        self._follow_visitors()
        for event in [event for event in events if "x" in event.details][-MOST_EFFECTS:]:
            self._show(event)
        if world.steps % 3 == 0 and not world.frozen:
            self._drip_from_flying_fish()
        winner = leader(world.match.wins)
        cheering = winner == BOTH if world.match.together else winner is not None
        if world.finished and cheering and winner is not None and world.steps % 20 == 0:
            at = self._rng.uniform((1, 0.6), (WIDTH - 1, 3.4)).tolist()
            self._spray.stars(world.time, (at[0], at[1]), 22, TEAM_COLORS[winner], 4.5)
            self._spray.stars(world.time, (at[0], at[1]), 10, GOLD, 2.5)

    def _follow_body(self, seat: int) -> None:
        """Give each glove to the arm on its side."""
        player, (first, second) = self.world.seats[seat], self.world.gloves[2 * seat : 2 * seat + 2]
        hands = [glove.at for glove in (first, second) if glove.present]
        self._shadows[seat].follow(player.figure, player.sway, hands)
        wrists = (player.figure.get(f"{side}_wrist") for side in ("left", "right"))
        swapped = self._sides[2 * seat]
        if len(hands) == 2 and abs(first.at[0] - second.at[0]) > 1:
            swapped = first.at[0] > second.at[0]
        elif len(hands) == 1 and sum(seen := [it is not None for it in wrists]) == 1:
            swapped = seen[1] == first.present
        self._sides[2 * seat : 2 * seat + 2] = int(swapped), 1 - swapped

    def _follow_visitors(self) -> None:
        world, time = self.world, self.world.time
        self._visitors.observe(world.visitors.here, world.frozen)
        self._seaside.waves.rollers = [
            (it.at[0], it.way) for it in world.visitors.here if it.kind == WAVE
        ]
        for it in world.visitors.here if world.steps % 4 == 0 and not world.frozen else ():
            if it.kind == GOLDEN:
                self._spray.stars(time, it.at, 1, GOLD, 1.4)
            elif it.kind == WAVE and 0 < it.at[0] < WIDTH:
                self._spray.splash(time, it.at[0] + 0.6 * it.way, 7.0, 12)

    def _follow(self, number: int, glove: Glove) -> None:
        """A glove leans into its swing, leaves bubbles, and heaves the surface."""
        time, (across, down) = self.world.time, glove.velocity
        shadow, side, was = self._shadows[glove.seat], self._sides[number], self._places[number][1]
        worn = shadow.shown > 0
        at = arena.on_screen(glove.at)
        if worn and not glove.present:
            at = lerp_point(was, shadow.resting_place(side), 0.12 if self._shown[number] else 1)
        self._places[number] = was if self._shown[number] else at, at
        self._shown[number] = min(self._shown[number] + 8 * DT, 1) * (glove.present or worn)
        lean = shadow.lean(side, at) if worn else math.atan2(across, abs(down) + 5)
        if not self.reduced_motion:
            lean += 0.5 * math.sin(25 * time) * min(glove.stunned, 1)
        self._leans[number] += math.remainder(lean - self._leans[number], math.tau) * 0.3
        starry = glove.present and self.world.match.tallies[glove.seat].star
        if (starry or glove.stunned) and self.world.steps % 4 == 0:
            self._spray.stars(time, at, 1, FOAM if glove.stunned else GOLD, 2.0)
        rush = min(max((math.hypot(across, min(down, 0)) - 5) / (FASTEST - 8), 0), 1)
        self._rushes[number] += (rush - self._rushes[number]) * (0.6 if rush else 0.15)
        if rush > 0.2 and self.world.steps % 2:
            self._seaside.bubbles(time, glove.at, self.world.aspect, 2, 0.1)
        if glove.at[1] < SURFACE + 0.7 and glove.speed > 2:
            self._seaside.waves.push(glove.at[0], 0.03 * abs(across) - 0.13 * down, 0.55)
            if rush > 0.1:
                self._spray.splash(time, glove.at[0], 3 + 3 * rush, 4)

    def _show(self, event: Event) -> None:
        world, details, time = self.world, event.details, self.world.time
        x, y = arena.from_stage((details["x"], details["y"]), world.aspect)
        if event.name == "punch":
            self._spray.flash(time, (x, y + 0.15), 0.3 + 0.032 * details["speed"])
            self._seaside.ring(time, (x, y), world.aspect, 0.07 * details["speed"])
            self._seaside.bubbles(time, (x, y), world.aspect, 8, 0.25)
            if details["id"] < len(self._poses.now):  # a new round may have fewer fish
                self._poses.now[details["id"], drawn.FLASH] = 1
        elif event.name == "splash":
            speed = min(abs(details["speed"]), 11)
            self._seaside.waves.push(x, math.copysign(0.55 * speed, details["speed"]))
            self._spray.splash(time, x, 1.8 + 0.55 * speed, round(4 * speed))
            if details["speed"] < 0:
                self._seaside.bubbles(time, (x, y + 0.7), world.aspect, 8, 0.15)
        elif event.name in ("stunned", "shark_punched", "brought_back"):
            self._spray.flash(time, (x, y), 1.1, FOAM if event.name == "stunned" else GOLD)
            self._seaside.ring(time, (x, y), world.aspect, 1.4)
            self._spray.stars(time, (x, y), 18 if event.name == "brought_back" else 6, GOLD)
        elif event.name == "died" and details["cause"] == "shark":
            self._spray.flash(time, (x, y), 0.5, FOAM)
            self._seaside.bubbles(time, (x, y), world.aspect, 10, 0.2)
        elif event.name == "died":
            color = TEAM_COLORS[SEAT_NAMES.index(details["school"])]
            self._seaside.flash(x, time)
            self._spray.flash(time, (x, LINE), 0.85, FOAM)
            self._spray.stars(time, (x, LINE), 7, color)
            self._spray.stars(time, (x, LINE), min(2 * details["combo"], 10), GOLD, 4.5)

    def _drip_from_flying_fish(self) -> None:
        schools = self.world.schools
        rows = np.flatnonzero(schools.alive & (schools.positions[:, 1] < SURFACE - 0.2))
        if len(rows):
            places, velocities = schools.positions[rows], 0.45 * schools.velocities[rows]
            self._spray.drip(self.world.time, places, velocities)

    def draw(self, target: Target, frame: Frame) -> None:
        poses, looks = self._poses.tables(frame.blend)
        under = poses[:, drawn.Y] > SURFACE
        x, y = arena.to_stage(poses[:, drawn.X], poses[:, drawn.Y], target.aspect)
        poses[:, drawn.X], poses[:, drawn.Y] = x, y
        poses[:, drawn.LENGTH] *= arena.metre(target.aspect)
        places = [lerp_point(*ends, frame.blend) for ends in self._places]
        self._seaside.draw(target, frame.time, poses[under], self._limbs(places))
        self._spray.draw(frame.time)
        self._fish.load(poses, looks)
        self._fish.draw_near(target)
        self._visitors.draw(target, frame.blend)
        self._gloves.load(self._glove_rows(places))
        self._gloves.draw()

    def _limbs(self, places: list[Point]) -> list[tuple[float, ...]]:
        limbs = []
        for seat, shadow in enumerate(self._shadows):
            if shadow.shown:
                hands = places[2 * seat : 2 * seat + 2][:: -1 if self._sides[2 * seat] else 1]
                limbs += shadow.capsules(hands, TEAM_COLORS[seat])
        return limbs

    def _glove_rows(self, places: list[Point]) -> list[tuple[float, ...]]:
        rows: list[tuple[float, ...]] = []
        for number, glove in enumerate(self.world.gloves):
            if shown := self._shown[number]:
                paired = self._shown[number ^ 1]
                thumb = 1 if (self._sides[number] if paired else glove.seat) else -1
                starry = self.world.match.tallies[glove.seat].star > 0
                size = (1.5 - 0.5 * shown) * (
                    1.2 if starry or self.world.is_helped(glove.seat) else 1
                )
                strength = 2 if starry else glove.strength / MOST_THROWN * glove.solid
                color = STUNNED if glove.stunned else TEAM_COLORS[glove.seat]
                place = *places[number], self._leans[number], GLOVE_RADIUS * size
                rows.append(
                    (*place, *color, glove.seat, self._rushes[number], strength, thumb, shown)
                )
        return rows
