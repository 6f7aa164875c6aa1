"""Fills a DrawList with the game: the stage, its orbs, the preview, hints and hands."""

import math
from collections.abc import Mapping

from pondlight.core.inputs import Pose
from pondlight.game.vectors import UP, ZERO, Vec, heading
from pondlight.scenes.orbs.cameras import board_place, facing, from_room, on_board
from pondlight.scenes.orbs.controller import VrController
from pondlight.scenes.orbs.draw_list import COLORS, GLASS, PEACH, VIOLET, Disc, DrawList, Sign
from pondlight.scenes.orbs.layout import key_at
from pondlight.scenes.orbs.modules.panels import Mirror
from pondlight.scenes.orbs.modules.sources import Dispenser
from pondlight.scenes.orbs.orb import FLOOR, RADIUS, Color, Orb
from pondlight.scenes.orbs.playfield import REFILL_SECONDS
from pondlight.scenes.orbs.stage import Turn
from pondlight.scenes.orbs.world import TEXT_HINT, Orbs

DOT_STEPS = 3  # between the preview's dots, so that they spread out with speed
HINT = COLORS["gold"]


def draw_stage(shapes: DrawList, world: Orbs) -> None:
    modules = world.space.modules
    for module in modules:
        module.draw(shapes)
        if module.travel != ZERO:
            ends = module.at, module.at + module.travel
            shapes.line(_below(ends[0]), _below(ends[1]), GLASS, 0.5, 0.012)
            for end in ends:
                shapes.disc(Disc.CIRCLE, end, 0.08, GLASS, 0.8)
    for sources, targets in world.space.triggers:
        for source in (modules[number] for number in sources):
            for target in (modules[number] for number in targets):
                ends = _below(source.place), _below(target.place)
                shapes.line(*ends, VIOLET, 1.0 if source.lit else 0.5, 0.013, 0.16)
    if world.hinted > TEXT_HINT and world.in_play:
        _draw_hint(shapes, world)


def draw_orb(shapes: DrawList, place: Vec, radius: float, color: Color) -> None:
    shapes.disc(Disc.POOL, place, 0.3 + radius, COLORS[color], 0.22)
    if place[2] > 0.15:
        shapes.line(_below(place), place, COLORS[color], 0.3, 0.005)
    shapes.sign(Sign.ORB, place, radius, COLORS[color], mark=color)


def draw_hands(shapes: DrawList, world: Orbs, controllers: Mapping[str, Pose]) -> None:
    """`controllers` are where a headset has them now. With none, the last step's poses serve."""
    in_hand = [hand.holding for hand in world.controllers]
    for dispenser in world.space.each(Dispenser):
        if dispenser.active and dispenser not in in_hand and not world.choosing:
            grown = min(max((shapes.time - dispenser.thrown) / REFILL_SECONDS, 0.01), 1.0)
            place = dispenser.place_at(shapes.time)
            draw_orb(shapes, place, 1.45 * RADIUS * grown, dispenser.color)
    tracked = [hand for hand in world.controllers if hand.pose]
    for hand in tracked:
        assert hand.pose
        _draw_controller(shapes, hand, controllers.get(hand.side, hand.pose), world)
    if not world.in_play:
        return
    for player in world.hands[1:] if tracked else world.hands[:1]:
        if thing := player.holding or player.under(world):
            _highlight(shapes, thing, bool(player.holding))
        if orb := player.throw(world):
            _draw_preview(shapes, world, orb)
    if world.cursor.throw(world):
        aim = world.cursor.aim(world)
        shapes.disc(Disc.CIRCLE, aim, 0.13, COLORS["white"], 0.9, aim[2])
        shapes.line(_below(aim), aim, COLORS["white"], 0.4, 0.005)


def _highlight(shapes: DrawList, thing: Dispenser | Mirror, held: bool) -> None:
    breath = 1.0 if held else 0.5 + 0.2 * math.sin(3 * shapes.time)
    if isinstance(thing, Mirror):
        for handle in thing.handles:
            shapes.sign(Sign.RIPPLE, handle, 0.16, PEACH, breath)
    else:
        shapes.disc(Disc.SPRING, thing.place, 0.62, COLORS[thing.color], 1.4 * breath)


def _draw_preview(shapes: DrawList, world: Orbs, thrown: Orb) -> None:
    future = list(world.space.predict(thrown, world.settings.preview, DOT_STEPS))
    for number, dots in enumerate(future):
        light = min(3 * (1 - number / len(future)), 1.0)
        for place, color in dots:
            shapes.sign(Sign.GLOW, place, 0.045, COLORS[color], 1.3 * light)
            shapes.disc(Disc.POOL, place, 0.12, COLORS[color], 0.07 * light)


def _draw_controller(shapes: DrawList, hand: VrController, pose: Pose, world: Orbs) -> None:
    """A wand of light, with a ray that reaches the interface when it points there."""
    place, way, point = from_room(pose.position), facing(pose), on_board(pose)
    shapes.line(place - way * 0.3, place, GLASS, 0.7, 0.012)
    if isinstance(hand.holding, Dispenser):
        draw_orb(shapes, place, RADIUS, hand.holding.color)
        return
    shapes.sign(Sign.KNOB, place, 0.04, GLASS)
    if hand.holding:
        shapes.line(place, hand.holding.place, PEACH, 0.7, 0.006, 0.12)
    elif point and (world.choosing or key_at(world.keys, point, world.aspect)):
        shapes.line(place, board_place(point), GLASS, 0.4, 0.005)
        shapes.sign(Sign.GLOW, board_place(point), 0.06, COLORS["white"])
    else:
        shapes.line(place, place + way * 3.0, GLASS, 0.3, 0.004)


def _draw_hint(shapes: DrawList, world: Orbs) -> None:
    """Show one of the solution's throws, and how the mirrors stand for it."""
    throws, modules, turns = 0, world.space.modules, {}
    for move in world.stage.solution:
        if isinstance(move, Turn):
            turns[move.mirror] = move.degrees
        elif (throws := throws + 1) == world.hinted - TEXT_HINT:
            shapes.line(modules[move.dispenser].place, move.aim, HINT, 0.7, 0.012, 0.2)
            shapes.sign(Sign.RIPPLE, move.aim, 0.13, HINT)
            break
    for number, degrees in turns.items():
        place, way = modules[number].place, heading(degrees) * 0.7
        shapes.line(place - way, place + way, HINT, 0.9, 0.02, 0.14)


def _below(place: Vec) -> Vec:
    return place + UP * (FLOOR - place[2])
