"""The board's colours, painted with NumPy for the visible cells alone."""

import functools

import numpy as np
import pygame
from numpy.typing import NDArray

from gridsim.draw import colours
from gridsim.draw.colours import Pixels, halfway, pixel
from gridsim.draw.scene import Scene
from gridsim.draw.shapes import STAY_CORNER
from gridsim.draw.theme import Theme
from gridsim.draw.tiles import far_colour, look_of
from gridsim.draw.viewport import Viewport
from gridsim.world.level import Level
from gridsim.world.tables import best_of, total_of
from gridsim.world.transitions import STAY, Mask

# A cell's palette: a colour for each action, then for the seam after each wedge, then for the grid line.
_SEAMS, _GRID, _SLOTS = 5, 9, 10
_MOST_FLAT_CELLS = 70_000
_OPAQUE = 0xFF000000


def sampled_cells(view: Viewport) -> tuple[slice, slice]:
    """Those in view. Where cells are finer than the eye can tell, every second or third one stands for all."""
    rows, cols = view.visible
    stride = int((len(rows) * len(cols) / _MOST_FLAT_CELLS) ** 0.5) + 1
    step = stride if stride > 1 else None
    return slice(rows.start, rows.stop, step), slice(cols.start, cols.stop, step)


def flat_picture(view: Viewport, scene: Scene, theme: Theme) -> pygame.Surface:
    """One colour a cell."""
    (rows, cols), sampled = view.visible, sampled_cells(view)
    place = view.rect((rows.start, cols.start), len(rows), len(cols))
    picture = pygame.transform.scale(_as_surface(_cell_colours(scene, sampled, theme)), place.size)
    picture.blit(_tile_layer(scene.level, scene.stage, rows, cols, place.size, theme))
    return picture


@functools.lru_cache(maxsize=4)
def _tile_layer(
    level: Level, stage: int, rows: range, cols: range, size: tuple[int, int], theme: Theme
) -> pygame.Surface:
    """Walls and the like, every one of them, over nothing. It changes only with an edit."""
    tile_colours = [far_colour(tile, theme) for tile in level.tiles]
    per_tile = np.array(
        [pixel(theme.wall) if each is None else pixel(each) | _OPAQUE for each in tile_colours], np.uint32
    )
    cells = per_tile.take(level.maps[stage, rows.start : rows.stop, cols.start : cols.stop])
    picture = pygame.image.frombuffer(cells.data, cells.shape[::-1], "BGRA")
    return (pygame.transform.scale if size[0] >= 2 * len(cols) else pygame.transform.smoothscale)(picture, size)


def palettes(scene: Scene, window: tuple[slice, slice], theme: Theme, *, split: bool) -> Pixels:
    """[row, col, slot]: each cell's colours, whether it is `split` into a wedge for each action or not."""
    tiles = scene.level.maps[scene.stage][window]
    palette = np.zeros((*tiles.shape, _SLOTS), np.uint32)
    if split:
        q = scene.q_in(window)
        palette[..., : q.shape[2]] = colours.value_colours(q, scene.scale, theme)
        between = halfway(palette[..., :4], palette[..., [1, 2, 3, 0]])
        palette[..., _SEAMS:_GRID] = halfway(between, pixel(theme.floor))
    else:
        palette[:] = _cell_colours(scene, window, theme)[..., None]
    palette[..., _GRID] = pixel(theme.grid)
    palette[np.array([look_of(tile, theme).solid for tile in scene.level.tiles])[tiles], :_GRID] = pixel(theme.floor)
    palette[np.array([tile.wall for tile in scene.level.tiles])[tiles]] = pixel(theme.wall)
    return palette


def paint_cells(surface: pygame.Surface, palette: Pixels, chosen: Mask, *, stay: bool) -> None:
    """Paints the `chosen` cells on a surface that is a whole number of cells in size."""
    (rows, cols), size = np.nonzero(chosen), surface.height // len(palette)
    pixels = pygame.surfarray.pixels2d(surface).T.reshape(len(palette), size, -1, size)
    pixels[rows, :, cols] = palette[chosen].take(_slots(size, stay), axis=1)


def thumbnail(level: Level, theme: Theme) -> pygame.Surface:
    """A pixel a cell."""
    per_tile = [
        far_colour(tile, theme) or colours.mixed(look_of(tile, theme).colour, theme.floor, 0.7) for tile in level.tiles
    ]
    return _as_surface(np.array([pixel(each) for each in per_tile], np.uint32)[level.maps[0]])


def _cell_colours(scene: Scene, window: tuple[slice, slice], theme: Theme) -> Pixels:
    if scene.overlays.fill == "visits":
        return colours.visit_colours(total_of(scene.visits_in(window)), scene.scale, theme)
    best = best_of(scene.q_in(window))
    return colours.value_colours(best if scene.overlays.fill else np.zeros_like(best), scene.scale, theme)


@functools.lru_cache(maxsize=8)
def _slots(size: int, stay: bool) -> NDArray[np.intp]:
    """[y, x]: which of a cell's colours each of its pixels has."""
    y, x = np.mgrid[:size, :size]
    below_falling, below_rising = y - x, y + x - size
    slots = np.select([(below_falling < 0) & (below_rising < 0), below_falling < 0, below_rising > 0], [0, 1, 2], 3)
    slots[below_rising == 0] = np.where(below_falling < 0, _SEAMS, _SEAMS + 2)[below_rising == 0]
    slots[below_falling == 0] = np.where(below_rising > 0, _SEAMS + 1, _SEAMS + 3)[below_falling == 0]
    if stay:
        corner = round(size * STAY_CORNER)
        slots[corner:, corner:] = _GRID
        slots[corner + 1 :, corner + 1 :] = STAY
    slots[0] = slots[:, 0] = _GRID
    return slots


def new_surface(size: tuple[int, int]) -> pygame.Surface:
    """With pixels of the form 0xRRGGBB."""
    return pygame.Surface(size, 0, 32, (0xFF0000, 0xFF00, 0xFF, 0))


def _as_surface(pixels: Pixels) -> pygame.Surface:
    picture = new_surface((pixels.shape[1], pixels.shape[0]))
    pygame.surfarray.blit_array(picture, pixels.T)
    return picture
