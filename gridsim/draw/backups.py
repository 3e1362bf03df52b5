"""A Bellman backup on the board: its cell, and where one of its actions can lead, with the chances."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from pygame import FRect, Vector2

from gridsim.draw.canvas import Canvas
from gridsim.draw.cells import NUMBERS_FROM
from gridsim.draw.theme import STRONG
from gridsim.draw.viewport import Viewport
from gridsim.explain import numbers
from gridsim.world.transitions import ARROWS, OFFSETS, STAY, World

if TYPE_CHECKING:
    from gridsim.explain.backups import Outcome


def draw_backup(
    canvas: Canvas, view: Viewport, world: World, state: int, outcomes: Sequence["Outcome"], *, chances: bool
) -> None:
    theme, cell, side = canvas.theme, world.space.decode(state), view.size / canvas.scale
    for outcome in outcomes:
        reached = view.rect(world.space.decode(world.next_state.item(state, outcome.direction)))
        canvas.box(canvas.points(reached), None, theme.future, radius=4, thickness=2)
    canvas.box(canvas.points(view.rect(cell)).inflate(2, 2), None, theme.estimate, radius=4, thickness=3)
    for outcome in outcomes if chances and side >= NUMBERS_FROM else ():
        way = Vector2(OFFSETS[outcome.direction]) / 2 if outcome.direction != STAY else Vector2(0.5, 0.5)
        text, style = (
            f"{ARROWS[outcome.direction]} " * (side >= 100) + numbers.percent(outcome.chance),
            STRONG._replace(size=13 if side >= 100 else 10),
        )
        pill = FRect(0, 0, canvas.measure(text, style) + style.size * 1.3, style.size * 1.9)
        pill.center = Vector2(view.middle((cell[0] + way.x, cell[1] + way.y))) / canvas.scale
        if view.frame.colliderect(view.rect(cell)):
            pill.clamp_ip(canvas.points(view.frame))
            canvas.box(pill, theme.future, theme.card, radius=pill.h / 2, thickness=2)
            canvas.text(text, *pill.center, style, theme.card, "center")
