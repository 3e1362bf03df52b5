"""The agent on the board: where it is, the step that it just took, and where its arrows lead."""

import math

import pygame
from pygame import FRect, Vector2, Vector3

from gridsim.agents.transition import NO_ACTION, StepRecord
from gridsim.draw import shapes
from gridsim.draw.approximation import draw_update
from gridsim.draw.canvas import Canvas
from gridsim.draw.cells import NUMBERS_FROM, ROOMY_FROM, VALUES_FROM, WEDGES_FROM
from gridsim.draw.overlays import ARRIVES, CHOOSE, FADES, MOVE, UPDATE, Overlays
from gridsim.draw.scene import Scene
from gridsim.draw.theme import LIGHT, STRONG, Colour
from gridsim.draw.tiles import badge_places, look_of
from gridsim.draw.viewport import Viewport
from gridsim.explain import numbers
from gridsim.explain.equations import explain
from gridsim.explain.steps import is_blown_off_course
from gridsim.runs.snapshot import Snapshot
from gridsim.world.schema import Cell, Tile
from gridsim.world.transitions import BUMPS, OFFSETS


def agent_disc(view: Viewport, scale: float, place: shapes.Point, over: Scene | None) -> tuple[shapes.Point, int]:
    """Its middle and its size, in pixels. It leaves in sight the numbers and pictures of the scene it is `over`."""
    side, shift, share = view.size / scale, Vector2(), 0.72
    if over and _has_one_number(over.overlays, side):
        shift.y, share = (-0.16, 0.4) if over.overlays.arrows else (-0.29, 0.32)
    elif over and side >= NUMBERS_FROM:
        share = 0.45 if over.overlays.fill != "q" else 0.3 if side >= ROOMY_FROM else 0.25
    cell = round(place[0]), round(place[1])
    if over and share < 0.5 and over.level.contains(cell) and _has_a_picture(over.level.tile_at(cell, over.stage)):
        arrived = max(0, 1 - 2 * math.dist(place, cell))
        shift, share = shift.lerp((-0.3, -0.3), arrived), share + (min(share, 0.28) - share) * arrived
    x, y = view.middle(place) + shift * view.size
    return (x, y), round(max(side * share, 9) * scale)


def _has_one_number(overlays: Overlays, side: float) -> bool:
    return overlays.fill in ("values", "visits") and overlays.captions and side >= VALUES_FROM


def _has_a_picture(tile: Tile) -> bool:
    """In the middle of its cell."""
    return look_of(tile, LIGHT).solid and not tile.wall


def draw_agent(
    canvas: Canvas,
    view: Viewport,
    place: shapes.Point,
    over: Scene | None,
    facing: int = 2,
    colour: Colour | None = None,
) -> None:
    (x, y), size = agent_disc(view, canvas.scale, place, over)
    picture = shapes.agent(size, facing, colour or canvas.theme.agent, canvas.theme)
    canvas.blit(picture, (round(x - size / 2), round(y - size / 2)))


def draw_step(canvas: Canvas, view: Viewport, snapshot: Snapshot, clock: float, phase: int, scene: Scene) -> None:
    """The last step as far as `phase`, at `clock` in its animation, on a board that shows that scene."""
    collected, side = scene.collected, view.size / canvas.scale
    by_wedge = snapshot.agent.has_q and not _has_one_number(scene.overlays, side)

    def outline(state: int, action: int, colour: Colour, glow: float = 0, weight: float = 1) -> None:
        """Of a wedge, or of the cell if that shows only the one number."""
        if snapshot.world.space.collected(state) != collected:
            return
        margin = side * 0.03 if side >= NUMBERS_FROM else 2.5  # beside a number
        thickness, cell = min(weight * (2.2 if side >= 30 else 1.2), margin), snapshot.cell(state)
        tile = scene.level.tile_at(cell, scene.stage)
        split = by_wedge and not _has_a_picture(tile)
        part, stay = action if split else None, snapshot.level.rules.stay
        picture = shapes.wedge(part, int(view.size), colour, thickness * canvas.scale, glow, stay=stay)
        if split and tile.start and side >= NUMBERS_FROM:  # the outline passes behind the house
            picture, (badge, near, far) = picture.copy(), Vector3(badge_places(side)) * canvas.scale
            pygame.draw.circle(picture, (0, 0, 0, 0), (near, far), badge * 0.62)
        canvas.surface.blit(picture, view.rect(cell))

    record, theme = snapshot.last_step, canvas.theme
    assert record
    step, update = record.transition, record.update
    here, landing = snapshot.cell(step.state), _landing(snapshot, record)
    if snapshot.approximation and phase == UPDATE:
        draw_update(canvas, view, snapshot.world.space, snapshot.approximation, collected)
    if view.size >= WEDGES_FROM * canvas.scale:
        if phase == UPDATE:
            flash = round(max(0.0, 1 - abs(clock - ARRIVES) / (FADES - ARRIVES)), 1)
            for touch in {touch[:2]: touch for touch in snapshot.highlights}.values():
                if touch.strength > 0.02 and not snapshot.world.wall[touch.state]:
                    strength = round(touch.strength, 1)
                    outline(
                        touch.state,
                        touch.action,
                        theme.estimate,
                        0.2 * strength,
                        0.2 + 0.5 * strength,
                    )
            if update.action != NO_ACTION:
                for action in _future_actions(snapshot, record):
                    outline(step.next_state, action, theme.future)
                outline(update.state, update.action, theme.estimate, 0.15 * flash, 1 + flash)
            if badge := explain(snapshot).badge:
                x, y = Vector2(view.middle((here[0] - 0.34, here[1] + 0.34))) / canvas.scale
                canvas.dot(x, y, 18, theme.estimate)
                canvas.text(badge, x, y, STRONG._replace(size=11), theme.card, "center")
        elif phase == MOVE and update.action != NO_ACTION:
            for action in _future_actions(snapshot, record):
                outline(step.next_state, action, theme.future)
            outline(update.state, update.action, theme.estimate)
        else:
            outline(step.state, step.action, theme.estimate)
    if phase == CHOOSE:
        draw_agent(canvas, view, here, scene, step.action)
        return

    if record.move.direction != step.action or is_blown_off_course(snapshot, record):
        _draw_swerve(canvas, view, here, landing, record)
    done = min(clock / ARRIVES, 1.0)
    if record.move.events & BUMPS:
        place = Vector2(here) + Vector2(OFFSETS[record.move.direction]) * 0.34 * math.sin(math.pi * done)
    elif clock >= FADES and phase == UPDATE and snapshot.progress.state >= 0:
        place = Vector2(snapshot.cell(snapshot.progress.state))
    elif clock > (ARRIVES + FADES) / 2:
        place = Vector2(snapshot.cell(step.next_state))
    else:
        place = Vector2(here).smoothstep(landing, done)
    draw_agent(canvas, view, (place.x, place.y), scene, step.action)
    if step.reward and (clock < FADES or phase == MOVE) and done > 0.5:
        _draw_reward(canvas, view, landing, step.reward)


def _draw_swerve(canvas: Canvas, view: Viewport, here: Cell, landing: Cell, record: StepRecord) -> None:
    """The move that it meant, dashed, and the one that it made."""
    meant = Vector2(OFFSETS[record.transition.action])
    made = Vector2(landing) - here or Vector2(OFFSETS[record.move.direction])
    start, short_by = Vector2(here), 0.2
    if view.size >= NUMBERS_FROM * canvas.scale:  # from a corner, so as to pass between the numbers
        start, short_by = start + [math.copysign(0.3, part) for part in meant + made], 0.5
    thickness = min(max(1.5 * canvas.scale, view.size * 0.04), 5 * canvas.scale)
    for whole, colour, dashed in ((meant, canvas.theme.muted, True), (made, canvas.theme.ice, False)):
        if 6 < (way := whole.move_towards((0, 0), short_by)).length() * view.size < 2000:
            tail, tip = (view.middle((each.x, each.y)) for each in (start, start + way))
            canvas.surface.blit(*shapes.pointer(tail, tip, colour, thickness, dashed=dashed))


def _landing(snapshot: Snapshot, record: StepRecord) -> tuple[int, int]:
    return snapshot.cell(snapshot.world.landing.item(record.transition.state, record.move.direction))


def _future_actions(snapshot: Snapshot, record: StepRecord) -> list[int]:
    """The wedge of the next cell that the update read its future from."""
    step, update = record.transition, record.update
    if step.terminated or snapshot.world.wall[step.next_state]:
        return []
    if (named := explain(snapshot).future_actions) is not None:
        return [action for action in named if 0 <= action < snapshot.q.shape[1]]
    if step.next_action >= 0:
        return [step.next_action]
    row = snapshot.q[step.next_state].tolist()
    if snapshot.approximation and snapshot.approximation.moved is not None:
        row = (row - snapshot.approximation.moved[step.next_state]).tolist()
    elif update.state == step.next_state:
        row[update.action] = update.old
    # Planning may have changed the row since.
    return [min(range(len(row)), key=lambda action: abs(row[action] - update.future))]


def _draw_reward(canvas: Canvas, view: Viewport, cell: Cell, reward: float) -> None:
    """On a corner of the cell, and small enough to lie between the numbers on either side of that."""
    text, style, side = numbers.signed(reward, 3), STRONG, view.size / canvas.scale
    least = max(9, canvas.theme.least_text)
    while side >= NUMBERS_FROM and style.size > least and canvas.measure(text, style) + style.size > 0.56 * side:
        style = style._replace(size=style.size - 1)
    pill = FRect(0, 0, canvas.measure(text, style) + style.size, style.size * 1.5)
    box, frame = canvas.points(view.rect(cell)), canvas.points(view.frame)
    pill.center = box.topright if box.right + pill.w / 2 <= frame.right else box.topleft
    if side < VALUES_FROM:  # or it would hide the agent
        pill.bottom = box.top
    pill.top = max(pill.top, frame.top) if box.bottom > frame.top else pill.top
    canvas.box(pill, canvas.theme.note, canvas.theme.reward, radius=10)
    canvas.text(text, *pill.center, style, canvas.theme.reward, "center")
