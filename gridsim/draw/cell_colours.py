"""The board's colours, painted with NumPy for the visible cells alone."""

import functools
import threading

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
from gridsim.world.transitions import STAY

# A cell's palette: a colour for each action, then for the seam after each wedge, then for the grid line.
_SEAMS, _GRID, _SLOTS = 5, 9, 10
_MOST_FLAT_CELLS = 70_000
_OPAQUE = 0xFF000000


def paint_flat(surface: pygame.Surface, view: Viewport, scene: Scene, theme: Theme) -> None:
    """One colour a cell. Where cells are finer than the eye can tell, every second or third one stands for all."""
    rows, cols = view.visible
    stride = int((len(rows) * len(cols) / _MOST_FLAT_CELLS) ** 0.5) + 1
    sampled = slice(rows.start, rows.stop, stride), slice(cols.start, cols.stop, stride)
    place = view.rect((rows.start, cols.start), len(rows), len(cols))
    surface.blit(pygame.transform.scale(_as_surface(_cell_colours(scene, sampled, theme)), place.size), place)
    surface.blit(_tile_layer(scene.level, scene.stage, rows, cols, place.size, theme), place)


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


def paint_wedges(surface: pygame.Surface, view: Viewport, scene: Scene, theme: Theme, *, split: bool) -> None:
    """Cells with grid lines, each `split` into a wedge per action or else in one colour."""
    rows, cols = view.visible
    window = slice(rows.start, rows.stop), slice(cols.start, cols.stop)
    palette = np.empty((len(rows), len(cols), _SLOTS), np.uint32)
    if split:
        q = scene.q.reshape(*scene.level.shape, -1)[window]
        palette[..., : q.shape[2]] = colours.value_colours(q, scene.limit, theme)
        between = halfway(palette[..., :4], np.roll(palette[..., :4], -1, axis=2))
        palette[..., _SEAMS:_GRID] = halfway(between, pixel(theme.floor))
    else:
        palette[:] = _cell_colours(scene, window, theme)[..., None]
    palette[..., _GRID] = pixel(theme.grid)
    palette[_per_cell(scene, window, [look_of(tile, theme).solid for tile in scene.level.tiles]) > 0, :_GRID] = pixel(
        theme.floor
    )
    palette[_per_cell(scene, window, [tile.wall for tile in scene.level.tiles]) > 0] = pixel(theme.wall)

    # Every row of cells has the same pattern of slots, so one strip of indices serves them all.
    size = int(view.size)
    strip = _strip(size, len(cols), split and scene.q.shape[1] > STAY)
    picture = _scratch(len(cols) * size, len(rows) * size, threading.get_ident())
    target = pygame.surfarray.pixels2d(picture).T.reshape(len(rows), -1)
    palette.reshape(len(rows), -1).take(strip, axis=1, out=target, mode="clip")
    del target  # unlocks the surface
    surface.blit(picture, view.rect((rows.start, cols.start)))


def thumbnail(level: Level, theme: Theme) -> pygame.Surface:
    """A pixel a cell."""
    per_tile = [
        far_colour(tile, theme) or colours.mixed(look_of(tile, theme).colour, theme.floor, 0.7) for tile in level.tiles
    ]
    return _as_surface(np.array([pixel(each) for each in per_tile], np.uint32)[level.maps[0]])


def _cell_colours(scene: Scene, window: tuple[slice, slice], theme: Theme) -> Pixels:
    shape = (*scene.level.shape, -1)
    if scene.overlays.fill == "visits":
        return colours.visit_colours(total_of(scene.visits.reshape(shape)[window]), scene.limit, theme)
    best = best_of(scene.q.reshape(shape)[window])
    return colours.value_colours(best if scene.overlays.fill else np.zeros_like(best), scene.limit, theme)


def _per_cell(scene: Scene, window: tuple[slice, slice], per_tile: list[int] | list[bool]) -> Pixels:
    return np.array(per_tile, np.uint32)[scene.level.maps[scene.stage, *window].astype(np.intp)]


@functools.lru_cache(maxsize=8)
def _strip(size: int, cols: int, stay: bool) -> NDArray[np.intp]:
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
    strip: NDArray[np.intp] = (slots[:, None, :] + _SLOTS * np.arange(cols)[None, :, None]).ravel()
    return strip


@functools.lru_cache(maxsize=4)
def _scratch(width: int, height: int, thread: int) -> pygame.Surface:
    return pygame.Surface((width, height), 0, 32, (0xFF0000, 0xFF00, 0xFF, 0))


def _as_surface(pixels: Pixels) -> pygame.Surface:
    picture = pygame.Surface(pixels.shape[::-1], 0, 32, (0xFF0000, 0xFF00, 0xFF, 0))
    pygame.surfarray.blit_array(picture, pixels.T)
    return picture
