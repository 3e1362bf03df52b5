"""Lines across the board: the greedy path, and where portals lead."""

import itertools
import math

import numpy as np
from pygame import Rect, Vector2

from gridsim.draw import shapes
from gridsim.draw.canvas import Canvas
from gridsim.draw.scene import Scene
from gridsim.draw.shapes import Point
from gridsim.draw.theme import Colour
from gridsim.draw.viewport import Viewport
from gridsim.planning.paths import GreedyPath
from gridsim.world.schema import Cell
from gridsim.world.states import StateSpace
from gridsim.world.transitions import OFFSETS

_MOST_LINKS = 30


def draw_route(canvas: Canvas, view: Viewport, path: GreedyPath, colour: Colour, *, as_line: bool) -> None:
    """A line through its cells or, where that would cross their numbers, a border around them.

    It breaks where the agent is carried off, and the cell where it starts to repeat is ringed.
    """
    if not path.states:
        return
    space, landings = StateSpace(*view.shape), path.landings[: path.decided]
    if as_line:
        _draw_line(canvas, view, space, path.states, landings, colour)
    elif landings:
        moves = [(space.decode(start), space.decode(end)) for start, end in zip(path.states, landings, strict=False)]
        _draw_border(canvas, view, moves, colour)
    if path.outcome == "loop" and path.decided is None:
        middle, radius = view.middle(space.decode(path.states[-1])), max(view.size * 0.47, canvas.px(7))
        canvas.ring(middle, radius if as_line else view.size * 0.19, canvas.theme.danger, canvas.px(2))


def _draw_line(
    canvas: Canvas, view: Viewport, space: StateSpace, states: list[int], landings: list[int], colour: Colour
) -> None:
    def middles(some: list[int]) -> list[list[float]]:
        rows, cols = space.decode(np.array(some, int))
        points: list[list[float]] = (np.stack([cols, rows], 1) * view.size + view.middle((0, 0))).round().tolist()
        return points

    canvas.segments(zip(middles(states), middles(landings), strict=False), colour, max(2, round(view.size * 0.13)))


def _draw_border(canvas: Canvas, view: Viewport, moves: list[tuple[Cell, Cell]], colour: Colour) -> None:
    """Along each side of its cells that no move crosses."""
    crossed, thickness = {*moves, *((end, start) for start, end in moves)}, canvas.px(2.5)
    whole_map = view.rect((0, 0), *view.shape)
    for cell in {cell for move in moves for cell in move}:
        box = view.rect(cell).inflate(thickness, thickness).clip(whole_map)
        if not box.colliderect(view.frame):
            continue
        sides = (
            (box.x, box.y, box.w, thickness),
            (box.right - thickness, box.y, thickness, box.h),
            (box.x, box.bottom - thickness, box.w, thickness),
            (box.x, box.y, thickness, box.h),
        )
        for (down, across), side in zip(OFFSETS, sides, strict=False):
            if (cell, (cell[0] + down, cell[1] + across)) not in crossed:
                canvas.fill_pixels(Rect(side), colour)


def draw_portal_links(canvas: Canvas, view: Viewport, scene: Scene) -> None:
    rows, cols = view.visible
    in_view = scene.level.maps[scene.stage, rows.start : rows.stop, cols.start : cols.stop]
    portals = [
        (number, tile.to) for number, tile in enumerate(scene.level.tiles) if tile.to and tile.then == "teleport"
    ]
    for number, far in portals[-_MOST_LINKS:]:
        for row, col in np.argwhere(in_view == number)[:4].tolist():
            draw_link(canvas, view, (rows.start + row, cols.start + col), far)


def draw_link(canvas: Canvas, view: Viewport, portal: Point, far: Point) -> None:
    """Dots along the grid's lines, where no number is, and a ring in the corner of the cell at the far end."""
    down, right = (0.5 if far[axis] > portal[axis] else -0.5 for axis in (0, 1))
    leaves, arrives = (portal[0] + down, portal[1] + right), (far[0] - 0.5, far[1] - 0.5)
    corners = leaves, (leaves[0], arrives[1]), arrives, (far[0] - 0.34, far[1] - 0.34)
    places = [Vector2(view.middle(corner)) for corner in corners]
    dot = shapes.disc(canvas.px(4), canvas.theme.portal)
    for first, last in itertools.pairwise(places):
        count = min(math.ceil(first.distance_to(last) / canvas.px(8)), 200)
        tops_left = (np.linspace([*first], [*last], count, endpoint=False) - dot.width / 2).round().astype(int)
        canvas.blits((dot, (x, y)) for x, y in tops_left.tolist())
    x, y = places[-1] / canvas.scale
    canvas.dot(x, y, max(8, view.size / canvas.scale * 0.18), canvas.theme.floor, canvas.theme.portal)
