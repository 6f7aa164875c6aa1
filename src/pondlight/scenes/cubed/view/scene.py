"""Draws the cube in its sky, and all that is on it."""

import math
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from pondlight.core.events import Event
from pondlight.core.world import DT
from pondlight.game.camera import Camera
from pondlight.game.maths import lerp
from pondlight.gfx.camera import camera_uniforms
from pondlight.gfx.color import rgb
from pondlight.gfx.gpu import Gpu
from pondlight.gfx.target import Target
from pondlight.gfx.toon.shapes import CENTRE, COLOR, X_AXIS, Floats, posed
from pondlight.gfx.view import Frame, View
from pondlight.scenes.cubed.controls.camera_arm import ArmPose
from pondlight.scenes.cubed.puzzles.run import PuzzleRun
from pondlight.scenes.cubed.rules.cube import FACES, NORMALS
from pondlight.scenes.cubed.view import actors, effects, figures, marks, palette, puzzle_props
from pondlight.scenes.cubed.view.renderer import SHADERS, CubeRenderer
from pondlight.scenes.cubed.view.solids import Solids
from pondlight.scenes.cubed.world import Cubed

TO_SUN = (-0.48, 0.36, 0.8)  # as the camera sees it, so that the side in play is always lit
INK = 0.0062  # of the camera's reach
THINNEST_INK = 1.4  # pixels
FINE_PIXEL = 0.045  # with coarser pixels than this, a block's edge needs only one facet
DRAIN_SECONDS = 1.2  # the title's paint drains away as the countdown starts
SHAKES = {"hit": 0.3, "snapped": 0.05}
SWING_SECONDS, FLIP_SECONDS = 0.45, 0.7  # for which the picture is blurred
BLUR, LONGEST_BLUR = 0.07, 0.3  # in screen heights; the first is for each radian a second
BLINK_RATE = 2  # times a second, well under the three that are safe to look at
CLOUDS = (  # across, up and size, in the camera's reach
    (-1.42, 0.1, 0.15),
    (1.5, -0.3, 0.19),
    (1.15, 0.5, 0.1),
    (-0.7, 1.42, 0.14),
    (0.6, -1.3, 0.17),
)


class CubeView(View[Cubed]):
    def __init__(self, world: Cubed, gpu: Gpu) -> None:
        super().__init__(world, gpu)
        self._renderer, self._sky = CubeRenderer(gpu), gpu.fill(SHADERS / "sky")
        self._sharp, self._smear = gpu.layer(), gpu.fill(SHADERS / "smear")
        self._tension = self._shake = 0.0
        self._begin()

    def _begin(self) -> None:
        run = self._run = self.world.run
        self._solids, self._rabbit = Solids(run), actors.Rabbit(run)
        self._effects = effects.CubeEffects()
        self._noises: deque[tuple[int, Floats, float]] = deque(maxlen=3)
        self._poses = (self._pose(),) * 2
        self._face, self._swung_at = run.player.face, -math.inf
        self._points = (actors.guard_points(run),) * 2

    def _pose(self) -> Floats:
        return np.array([*self._run.arm.shown(self.reduced_motion), self._run.turned])

    def observe(self, events: Sequence[Event]) -> None:
        if self.world.run is not self._run:
            self._begin()
            return  # these events may be the old run's
        run, points = self._run, actors.guard_points(self._run)
        self._rabbit.observe(events)
        self._poses = self._poses[1], self._pose()
        self._poses[0][3] = min(self._poses[0][3], run.turned)  # a new turn starts from 0
        if run.player.face != self._face:
            self._face, self._swung_at = run.player.face, self.world.time
            if self.reduced_motion:
                self._poses[0][:3] = self._poses[1][:3]
        steady = not run.turn and len(points) == len(self._points[1])
        self._points = self._points[1] if steady else points, points
        tension = run.guards.tension if self.world.playing else 0
        self._tension += 0.05 * (max(tension - 0.3, 0) / 0.7 - self._tension)
        self._shake *= 0.86
        for event in events:
            if not self.reduced_motion:
                self._shake = max(self._shake, SHAKES.get(event.name, 0))
            self._react(event)

    def _react(self, event: Event) -> None:
        run, details, time = self._run, event.details, event.time
        place, burst = self._rabbit.place(1), self._effects.burst
        match event.name:
            case "painted":
                solid, cube = details["solid"], run.cube
                self._solids.touch(solid, details["side"], run.player.place, time)
                colors = palette.FLOORS if solid < len(cube.kinds) else palette.BLOCKS
                burst(effects.SPLASH, place, colors[cube.colours[cube.owners[solid]]], time)
            case "jumped" | "landed":
                burst(effects.PUFF, place - (0, 0.3, 0), palette.CREAM, time)
            case "noise":
                self._noises.append((run.player.face, np.array(run.player.point), time))
            case "hit":
                guard = run.guards.all[details["guard"]]
                self._effects.bolt(actors.chest(run, guard), place, time)
            case "learnt" | "face_done" | "ate":
                burst(effects.ZAP, place, palette.GOLD, time)
            case "result" if run.lives and not self.reduced_motion:
                for n, color in enumerate(palette.FLOORS):
                    burst(effects.CONFETTI, place, color, time, delay=n / 4)

    def draw(self, target: Target, frame: Frame) -> None:
        run, time = self._run, frame.time
        *pose, turned = lerp(*self._poses, frame.blend).tolist()
        camera = ArmPose(*pose).camera(run.cube.half, target.aspect)
        radius, distance = ArmPose(*pose).reach(run.cube.half, target.aspect)
        shake = self._shake * np.array([math.sin(70 * time), math.cos(53 * time), 0]) @ camera.axes
        depths = distance - 2 * radius, distance + 2 * radius
        uniforms = camera_uniforms(replace(camera, eye=camera.eye + shake), target.size[1], *depths)

        points = lerp(*self._points, frame.blend)
        shown = [
            it for it in run.guards.all if run.turn or NORMALS[it.face] @ camera.axes[2] > -0.6
        ]
        robots = actors.robots(run, shown, points[[it.number for it in shown]], turned, time)
        rabbit = self._rabbit.blobs(frame.blend, time)
        silhouette = _silhouette(rabbit, camera)
        if run.safe and not run.over and int(time * 2 * BLINK_RATE) % 2:
            rabbit[:, COLOR] = *rgb(palette.SPARK), 0.8
        cloud = self._rabbit.cloud(frame.blend)
        sky_clouds = self._clouds(camera, radius, distance, time)
        extras = puzzle_props.props(run, turned, time) if isinstance(run, PuzzleRun) else []
        extras += [cloud, *sky_clouds, self._effects.blobs(time)]
        blobs = np.concatenate([rabbit, robots, *extras])

        decals = np.concatenate(list(self._marks(camera, points, turned, time)))
        pixel = uniforms["uPixel"] * distance
        self._renderer.prepare(decals, silhouette, max(INK * radius, THINNEST_INK * pixel))
        self._renderer.round_blocks(2 if pixel < FINE_PIXEL else 1)
        self._renderer.shine(TO_SUN @ camera.axes, (0, 0, 0), radius)
        blocks = self._solids.rows(time, camera.axes[2], self._flood, turned)
        sky = partial(self._sky.draw, uYaw=pose[0], uTension=self._tension)
        if (blur := self._blur(time)) is None:
            self._renderer.draw(target, uniforms, blobs, blocks, sky)
            return
        self._sharp.fit(target.size)
        self._renderer.draw(self._sharp, uniforms, blobs, blocks, sky)
        target.use(blend=False)
        player = camera.point(np.add(self._rabbit.place(frame.blend), (0, 0.5, 0)))
        self._smear.draw(uSource=self._sharp, uWay=blur, uPlayer=player)
        target.use()

    def _blur(self, time: float) -> Floats | None:
        """Blur a swing to another face. Sharp, the cube's dark lines would strobe as they pass."""
        lasts = FLIP_SECONDS if self._run.turn else SWING_SECONDS  # a flip rolls the cube as well
        fading = min((self._swung_at + lasts - time) / 0.1, 1)
        yaw, tilt, _, turned = (self._poses[1] - self._poses[0]) / DT
        rates = np.array([yaw, math.copysign(abs(tilt) + abs(turned) * math.pi / 2, -tilt)])
        if fading <= 0 or self.reduced_motion or not (speed := math.hypot(*rates)):
            return None
        return np.asarray(rates / speed * fading * min(BLUR * speed, LONGEST_BLUR))

    @property
    def _flood(self) -> float:
        world = self.world
        if isinstance(self._run, PuzzleRun):
            return 1.0
        if world.finished and self._run.lives:  # the whole cube is bright again
            return min(world.phase_time, 1.0)
        draining = max(1 - world.phase_time / DRAIN_SECONDS, 0.0) ** 2
        return {"title": 1.0, "countdown": draining, "tutorial": draining}.get(world.phase, 0.0)

    def _marks(
        self, camera: Camera, points: Floats, turned: float, time: float
    ) -> Iterator[Floats]:
        run = self._run
        yield marks.drips(run, turned)
        if run.turn:
            return
        if self.world.playing and run.player.on_top:
            yield from marks.under_player(run, time)
        if self.world.shows_cursor:
            yield from marks.cursor(run, run.cursor.fresh, time)
        for face, at, began in self._noises:
            if 0 <= time - began < marks.NOISE_SECONDS:
                yield marks.noise(run, face, at, time - began)
        for face in FACES:
            guards = [it for it in run.guards.all if it.face == face and it.watchful]
            if guards and NORMALS[face] @ camera.eye > run.cube.half and not run.over:
                yield from marks.fields_of_view(run, guards, points[[it.number for it in guards]])

    def _clouds(
        self, camera: Camera, radius: float, distance: float, time: float
    ) -> Iterator[Floats]:
        """They keep their places on the screen, before the cube and its shadow, and drift."""
        unit = radius * (1 - radius / distance)
        for n, (x, y, size) in enumerate(CLOUDS):
            at = unit * (x + 0.04 * math.sin(0.2 * time + n)), unit * y, radius
            cloud = posed(figures.cloud(), camera.axes.T * unit * size, at @ camera.axes)
            cloud[:, X_AXIS, 3] = 0
            yield cloud


def _silhouette(rabbit: Floats, camera: Camera) -> Floats:
    """Return the rabbit in one flat colour, a little nearer so that its floor never hides it."""
    shape = rabbit[rabbit[:, X_AXIS, 3] > 0]
    shape[:, CENTRE, :3] += 0.25 * camera.axes[2]
    shape[:, COLOR] = *rgb(palette.GHOST), 1
    return shape
