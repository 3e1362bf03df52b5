"""Lines across the board: the greedy path, and where portals lead."""

import numpy as np
import pygame
from pygame import Vector2

from gridsim.draw.canvas import Canvas
from gridsim.draw.colours import mixed
from gridsim.draw.scene import Scene
from gridsim.draw.shapes import Point
from gridsim.draw.theme import Colour
from gridsim.draw.viewport import Viewport
from gridsim.planning.paths import GreedyPath

_MOST_LINKS = 30


def draw_route(canvas: Canvas, view: Viewport, path: GreedyPath, colour: Colour) -> None:
    """It breaks where the agent is carried off, and rings the cell where it starts to repeat."""
    if not path.states:
        return
    thickness = max(2, round(view.size * 0.16))
    # Pale where numbers and arrows have to be read over it.
    colour = mixed(colour, canvas.theme.floor, 0.4) if thickness > 2 else colour

    def middles(states: list[int]) -> list[list[float]]:
        rows, cols = np.divmod(np.array(states, int), view.shape[1])
        points: list[list[float]] = (np.stack([cols, rows], 1) * view.size + view.middle((0, 0))).round().tolist()
        return points

    for start, end in zip(middles(path.states), middles(path.landings[: path.decided]), strict=False):
        pygame.draw.line(canvas.surface, colour, start, end, thickness)
        if thickness > 3:
            pygame.draw.aacircle(canvas.surface, colour, end, thickness / 2 - 0.5)
    if path.outcome == "loop" and path.decided is None:
        radius, width = max(view.size * 0.47, canvas.px(7)), canvas.px(2)
        pygame.draw.aacircle(canvas.surface, canvas.theme.danger, middles(path.states[-1:])[0], radius, width)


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
    """Dots from corner to corner, clear of the cells' numbers, and a ring at the far end."""
    start, end = (Vector2(view.middle((row - 0.32, col - 0.32))) / canvas.scale for row, col in (portal, far))
    dots = min(max(int(start.distance_to(end) / 9), 1), 300)
    for dot in range(dots):
        place = start.lerp(end, dot / dots)
        canvas.dot(place.x, place.y, 3, canvas.theme.portal)
    canvas.dot(end.x, end.y, max(8, view.size / canvas.scale * 0.18), canvas.theme.floor, canvas.theme.portal)
