"""The board's colours, painted with NumPy for the visible cells alone."""

import functools

import numpy as np
import pygame

from gridsim.draw import colours
from gridsim.draw.colours import Pixels, halfway, pixel
from gridsim.draw.scene import Scene
from gridsim.draw.theme import Colour, Theme
from gridsim.draw.tiles import far_colour, look_of
from gridsim.draw.viewport import Viewport
from gridsim.draw.wedges import GRID, SEAMS, SLOTS, new_surface
from gridsim.world.level import GOAL, Level
from gridsim.world.tables import best_of, total_of
from gridsim.world.transitions import Mask

_MOST_FLAT_CELLS = 70_000
_OPAQUE = 0xFF000000
# The side of a cell, and of a goal's mark, in pixels.
_TOO_SMALL_TO_FIND, _ENLARGED = 3, 8
_MOST_ENLARGED = 20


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
    if theme.hatching and scene.overlays.fill in ("q", "values"):
        _hatch(picture, best_of(scene.q_in(sampled)) < 0, theme.hatching)
    picture.blit(_tile_layer(scene.level, scene.stage, rows, cols, place.size, theme))
    return picture


def _hatch(picture: pygame.Surface, cells: Mask, colour: Colour) -> None:
    x, y = np.ogrid[: picture.width, : picture.height]
    chosen = cells[y * cells.shape[0] // picture.height, x * cells.shape[1] // picture.width]
    pygame.surfarray.pixels2d(picture)[chosen & ((x + y) % 10 < 2)] = pixel(colour)


@functools.lru_cache(maxsize=4)
def _tile_layer(
    level: Level, stage: int, rows: range, cols: range, size: tuple[int, int], theme: Theme
) -> pygame.Surface:
    """Walls and the like, every one of them, over nothing. It changes only with an edit."""
    tile_colours = [far_colour(tile, theme) for tile in level.tiles]
    per_tile = np.array(
        [pixel(theme.wall) if each is None else pixel(each) | _OPAQUE for each in tile_colours], np.uint32
    )
    tiles = level.maps[stage, rows.start : rows.stop, cols.start : cols.stop]
    cells = per_tile.take(tiles)
    picture = pygame.image.frombuffer(cells.data, cells.shape[::-1], "BGRA")
    picture = (pygame.transform.scale if size[0] >= 2 * len(cols) else pygame.transform.smoothscale)(picture, size)
    if size[0] < _TOO_SMALL_TO_FIND * len(cols):
        _enlarge(picture, np.array([tile.is_goal for tile in level.tiles]).take(tiles), theme)
    return picture


def _enlarge(picture: pygame.Surface, goals: Mask, theme: Theme) -> None:
    """A few goals, that would be lost among so many cells."""
    if np.count_nonzero(goals) <= _MOST_ENLARGED:
        for row, col in (np.argwhere(goals) + 0.5) * picture.width / goals.shape[1]:
            mark = pygame.Rect(0, 0, _ENLARGED, _ENLARGED).move_to(center=(col, row))
            picture.fill(look_of(GOAL, theme).colour, mark.clamp(picture.get_rect()))


def palettes(scene: Scene, window: tuple[slice, slice], theme: Theme, solid: Mask, *, split: bool) -> Pixels:
    """[row, col, slot]: each cell's colours, whether it is `split` into a wedge for each action or not."""
    tiles = scene.level.maps[scene.stage][window]
    palette = np.zeros((*tiles.shape, SLOTS), np.uint32)
    if split:
        q = scene.q_in(window)
        palette[..., : q.shape[2]] = colours.value_colours(q, scene.scale, theme)
        between = halfway(palette[..., :4], palette[..., [1, 2, 3, 0]])
        palette[..., SEAMS:GRID] = halfway(between, pixel(theme.floor))
    else:
        palette[:] = _cell_colours(scene, window, theme)[..., None]
    palette[..., GRID] = pixel(theme.grid)
    palette[solid, :GRID] = pixel(theme.floor)
    palette[np.array([tile.wall for tile in scene.level.tiles])[tiles]] = pixel(theme.wall)
    return palette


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


def _as_surface(pixels: Pixels) -> pygame.Surface:
    picture = new_surface((pixels.shape[1], pixels.shape[0]))
    pygame.surfarray.blit_array(picture, pixels.T)
    return picture
