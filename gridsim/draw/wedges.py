"""Cells split into a wedge for each action, as pixels or as SVG."""

import functools
from collections import defaultdict

import numpy as np
import pygame
from numpy.typing import NDArray

from gridsim.draw.colours import Pixels
from gridsim.draw.shapes import STAY_CORNER, svg_points, wedge_corners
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
    whole: defaultdict[int, str] = defaultdict(str)
    parts: defaultdict[int, str] = defaultdict(str)
    squares: defaultdict[int, str] = defaultdict(str)
    lines: defaultdict[int, str] = defaultdict(str)
    for row, col in np.ndindex(palette.shape[:2]):
        colours, corner = palette[row, col].tolist(), pygame.Vector2(col, row) * size

        def outline(action: int | None, corner: pygame.Vector2 = corner) -> str:
            return f"M{svg_points(corner + point for point in wedge_corners(action, size))}z"

        # The first wedge's colour goes under the others, so that no gap can show between them.
        whole[colours[0]] += outline(None)
        for action in range(1, STAY):
            if colours[action] != colours[0]:
                parts[colours[action]] += outline(action)
        if stay and colours[STAY] != colours[GRID]:
            squares[colours[STAY]] += outline(STAY)
            lines[colours[GRID]] += outline(STAY)
        lines[colours[GRID]] += f"M{corner.x + 0.5:g},{corner.y + size:g}v{0.5 - size}h{size - 0.5}"
    fills = (f'<path d="{d}" fill="#{fill:06x}"/>' for layer in (whole, parts, squares) for fill, d in layer.items())
    return "".join([*fills, *(f'<path d="{d}" fill="none" stroke="#{line:06x}"/>' for line, d in lines.items())])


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
