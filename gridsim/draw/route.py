"""The greedy path, as a line on the board."""

import numpy as np
import pygame

from gridsim.draw.canvas import Canvas
from gridsim.draw.colours import mixed
from gridsim.draw.theme import Colour
from gridsim.draw.viewport import Viewport
from gridsim.learning.greedy import GreedyPath


def draw_route(canvas: Canvas, view: Viewport, path: GreedyPath, colour: Colour) -> None:
    """It breaks where the agent is carried off, and rings the cell where it starts to repeat."""
    if not path.states:
        return
    thickness = max(2, round(view.size * 0.16))
    # Pale where numbers and arrows have to be read over it.
    colour = mixed(colour, canvas.theme.floor, 0.55) if thickness > 2 else colour

    def middles(states: list[int]) -> list[list[float]]:
        rows, cols = np.divmod(states, view.shape[1])
        points: list[list[float]] = (np.stack([cols, rows], 1) * view.size + view.middle((0, 0))).round().tolist()
        return points

    for start, end in zip(middles(path.states), middles(path.landings), strict=False):
        pygame.draw.line(canvas.surface, colour, start, end, thickness)
        if thickness > 3:
            pygame.draw.aacircle(canvas.surface, colour, end, thickness / 2 - 0.5)
    if path.outcome == "loop":
        radius, width = max(view.size * 0.47, canvas.px(7)), canvas.px(2)
        pygame.draw.aacircle(canvas.surface, canvas.theme.danger, middles(path.states[-1:])[0], radius, width)
