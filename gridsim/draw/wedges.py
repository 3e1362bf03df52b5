"""Cells split into a wedge for each action, as pixels or as SVG."""

import functools
from collections import defaultdict

import numpy as np
import pygame
from numpy.typing import NDArray

from gridsim.draw.colours import Pixels
from gridsim.draw.shapes import STAY_CORNER, Point, svg_points, wedge_corners
from gridsim.world.transitions import STAY, Mask

# A cell's palette: a colour for each action, then for the seam after each wedge, then for the grid line.
SEAMS, GRID, SLOTS = 5, 9, 10


def paint(surface: pygame.Surface, palette: Pixels, chosen: Mask, *, stay: bool) -> None:
    """Paints the `chosen` cells on a surface that is a whole number of cells in size."""
    (rows, cols), size = np.nonzero(chosen), surface.height // len(palette)
    pixels = pygame.surfarray.pixels2d(surface).T.reshape(len(palette), size, -1, size)
    pixels[rows, :, cols] = palette[chosen].take(_slots(size, stay), axis=1)


def as_svg(palette: Pixels, size: int, *, stay: bool) -> str:
    """The same as `paint`, with one path for each colour."""
    whole, parts, seams, squares, lines = (defaultdict[int, str](str) for _layer in range(5))
    for row, col in np.ndindex(palette.shape[:2]):
        colours, x, y = palette[row, col].tolist(), col * size, row * size
        # The first wedge's colour goes under the others, so that no gap can show between them.
        whole[colours[0]] += _path(wedge_corners(None, size), x, y)
        for action in range(STAY):
            corners = wedge_corners(action, size)
            if colours[action] != colours[0]:
                parts[colours[action]] += _path(corners, x, y)
            if colours[SEAMS + action] != colours[action]:
                seams[colours[SEAMS + action]] += _path(corners[1:], x, y)
        if stay and colours[STAY] != colours[GRID]:
            squares[colours[STAY]] += _path(wedge_corners(STAY, size), x, y)
            lines[colours[GRID]] += _top_and_left(round(size * STAY_CORNER), size, x, y)
        lines[colours[GRID]] += _top_and_left(0, size, x, y)
    fill, stroke = 'fill="#{:06x}"', 'fill="none" stroke="#{:06x}"'
    layers = (whole, fill), (parts, fill), (seams, stroke + ' stroke-width=".7"'), (squares, fill), (lines, stroke)
    return "".join(f'<path d="{d}" {paint.format(colour)}/>' for paths, paint in layers for colour, d in paths.items())


def _path(corners: list[Point], x: int, y: int) -> str:
    return "M" + svg_points((x + across, y + down) for across, down in corners)


def _top_and_left(near: int, far: int, x: int, y: int) -> str:
    return _path([(near + 0.5, far), (near + 0.5, near + 0.5), (far, near + 0.5)], x, y)


@functools.lru_cache(maxsize=8)
def _slots(size: int, stay: bool) -> NDArray[np.intp]:
    """[y, x]: which of a cell's colours each of its pixels has."""
    y, x = np.mgrid[:size, :size]
    below_falling, below_rising = y - x, y + x - size
    slots = np.select([(below_falling < 0) & (below_rising < 0), below_falling < 0, below_rising > 0], [0, 1, 2], 3)
    slots[below_rising == 0] = np.where(below_falling < 0, SEAMS, SEAMS + 2)[below_rising == 0]
    slots[below_falling == 0] = np.where(below_rising > 0, SEAMS + 1, SEAMS + 3)[below_falling == 0]
    if stay:
        corner = round(size * STAY_CORNER)
        slots[corner:, corner:] = GRID
        slots[corner + 1 :, corner + 1 :] = STAY
    slots[0] = slots[:, 0] = GRID
    return slots


def new_surface(size: tuple[int, int]) -> pygame.Surface:
    """With pixels of the form 0xRRGGBB."""
    return pygame.Surface(size, 0, 32, (0xFF0000, 0xFF00, 0xFF, 0))
