"""The board: colours, tiles, numbers and arrows, in as much detail as the cells have room for."""

import functools
from collections.abc import Iterator
from typing import Any

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import FRect

from gridsim.draw import cell_colours, colours, fonts, shapes
from gridsim.draw.canvas import Canvas
from gridsim.draw.route import draw_portal_links, draw_route
from gridsim.draw.scene import Scene
from gridsim.draw.theme import TINY, Theme
from gridsim.draw.tiles import PICTURES_FROM, look_of, tile_picture
from gridsim.draw.viewport import Viewport
from gridsim.explain import numbers
from gridsim.world.tables import RARE, as_sets, best_of, total_of
from gridsim.world.transitions import Mask

# The side of a cell, in points, from which each detail is drawn.
WEDGES_FROM = 11
VALUES_FROM = 30
NUMBERS_FROM = 52

RULER = 22
_FAINT, _PLAIN = 1, 2
Blit = tuple[pygame.Surface, tuple[int, int]]


def numbers_from(theme: Theme) -> float:
    return max(NUMBERS_FROM, 5.8 * theme.least_text)


def draw_board(canvas: Canvas, view: Viewport, scene: Scene) -> None:
    if not view.shown:
        return
    side, fill = view.size / canvas.scale, scene.overlays.fill
    with canvas.clipped(canvas.points(view.frame)):
        if side < PICTURES_FROM:
            cell_colours.paint_flat(canvas.surface, view, scene, canvas.theme)
        else:
            cell_colours.paint_wedges(
                canvas.surface, view, scene, canvas.theme, split=fill == "q" and side >= WEDGES_FROM
            )
        if scene.path and scene.overlays.path:
            draw_route(canvas, view, scene.path, scene.path_colour or canvas.theme.future)
        if side >= PICTURES_FROM:
            cells = _VisibleCells(canvas, view, scene)
            captioned = fill in ("values", "visits") and side >= VALUES_FROM and scene.overlays.captions
            canvas.surface.fblits(cells.tiles())
            if fill == "q" and side >= numbers_from(canvas.theme):
                canvas.surface.fblits(cells.q_numbers())
            if captioned:
                canvas.surface.fblits(cells.captions())
            if scene.overlays.arrows and side >= WEDGES_FROM:
                canvas.surface.fblits(cells.arrows(0.36 if captioned else 0.5))
            draw_portal_links(canvas, view, scene)
    canvas.box(canvas.points(view.shown), None, canvas.theme.grid, radius=0)


def draw_rulers(canvas: Canvas, view: Viewport) -> None:
    """Row and column numbers, to the left of the board and above it."""
    shown, (rows, cols) = canvas.points(view.shown), view.visible
    room = canvas.measure(str(max(view.shape)), TINY) + 6
    every = round(numbers.round_up(max(1, room * canvas.scale / view.size)))
    for row in range(-(-rows.start // every) * every, rows.stop, every):
        if shown.top <= (y := view.middle((row, 0))[1] / canvas.scale) <= shown.bottom:
            canvas.text(str(row), shown.left - 6, y, TINY, canvas.theme.muted, "right")
    for col in range(-(-cols.start // every) * every, cols.stop, every):
        if shown.left <= (x := view.middle((0, col))[0] / canvas.scale) <= shown.right:
            canvas.text(str(col), x, shown.top - 10, TINY, canvas.theme.muted, "center")


def draw_legend(canvas: Canvas, right: float, y: float, scene: Scene, width: float = 110) -> None:
    theme, limit = canvas.theme, scene.limit
    if scene.overlays.fill is None:
        return
    if scene.overlays.fill == "visits":
        ends = "0", numbers.short(limit)
        shades = colours.visit_colours(np.expm1(np.linspace(0, np.log1p(limit), 40)), limit, theme)
    else:
        ends = numbers.short(-limit), "+" + numbers.short(limit)
        shades = colours.value_colours(np.linspace(-limit, limit, 41), limit, theme)
    canvas.text(ends[1], right, y, TINY, theme.muted, "right")
    bar = FRect(right - canvas.measure(ends[1], TINY) - 7 - width, y - 5, width, 10)
    canvas.text(ends[0], bar.left - 7, y, TINY, theme.muted, "right")
    for place, shade in enumerate(shades.tolist()):
        canvas.fill(FRect(bar.x + place * width / len(shades), bar.y, width / len(shades), bar.h), f"#{shade:06x}")


@functools.lru_cache(maxsize=256)
def _arrow(actions: int, mark: int, size: int, theme: Theme) -> pygame.Surface:
    """A wrong arrow has a ring as well as its colour."""
    ring = size + 2 * max(1, round(size * 0.2))
    picture = pygame.Surface((ring, ring), pygame.SRCALPHA)
    colour = theme.ink if 0 < actions.bit_count() < 4 else theme.muted
    if mark:
        colour = theme.danger if mark == _PLAIN else colours.mixed(theme.danger, theme.floor, 0.45)
        picture.blit(shapes.disc(ring, theme.floor if mark == _PLAIN else None, colour, max(1, size // 11)))
    picture.blit(shapes.arrows(actions, size, colour), ((ring - size) // 2,) * 2)
    return picture


class _VisibleCells:
    """The pictures to put on the cells in view."""

    def __init__(self, canvas: Canvas, view: Viewport, scene: Scene) -> None:
        self._theme, self._scale, self._scene, self._size = canvas.theme, canvas.scale, scene, int(view.size)
        rows, cols = view.visible
        self._corner = view.rect((rows.start, cols.start)).topleft
        self._window = slice(rows.start, rows.stop), slice(cols.start, cols.stop)
        self._numbers = scene.level.maps[scene.stage][self._window]
        self._open = ~np.array([look_of(tile, self._theme).solid for tile in scene.level.tiles])[self._numbers]
        self._q, self._visits = self._of(scene.q), total_of(self._of(scene.visits))
        self._best = self._q == best_of(self._q)[:, None]

    def tiles(self) -> Iterator[Blit]:
        tiles = self._scene.level.tiles
        for number in np.flatnonzero(np.bincount(self._numbers.ravel())):
            if picture := tile_picture(tiles[number], self._size, self._scale, self._theme):
                yield from ((picture, corner) for corner in self._corners(self._numbers == number))

    def arrows(self, height: float) -> Iterator[Blit]:
        scene, size = self._scene, self._arrow_size(captioned=height < 0.5)
        if scene.arrows is None:
            untouched = (self._visits == 0) & (self._best.all(axis=1) | (scene.level.settings.initial_q == "random"))
            actions = np.where(untouched, 0, as_sets(self._best))
        else:
            actions = self._of(scene.arrows)[:, 0]
        marks = np.zeros(len(actions), int)
        if scene.overlays.key and scene.best is not None and len(actions):
            wrong = (actions & ~self._of(scene.best)[:, 0] > 0) & ~self._best.all(axis=1)
            marks = wrong * np.where(self._visits < RARE * colours.most_visits(scene.visits), _FAINT, _PLAIN)
        kinds = (marks << 8 | actions).tolist()
        pictures = {kind: _arrow(kind & 255, kind >> 8, size, self._theme) for kind in set(kinds)}
        ring = next(iter(pictures.values())).width if pictures else 0
        corners = self._corners(self._open, (self._size - ring + 1) // 2, round(self._size * height - ring / 2))
        return zip(map(pictures.__getitem__, kinds), corners, strict=True)

    def q_numbers(self) -> Iterator[Blit]:
        size, theme, side = self._size, self._theme, self._size / self._scale
        pixels = round(max(min(side * 0.14, side * 0.065 + 6.5), 9, theme.least_text) * self._scale)
        digits = 3 if side >= 100 else 2
        # Where each action's number goes: x, y, and how much of its width lies to the left of x.
        spots = [(0.5, 0.14, 0.5), (0.965, 0.5, 1), (0.5, 0.87, 0.5), (0.05, 0.5, 0), (0.85, 0.85, 0.5)]
        winners = self._best & ~self._best.all(axis=1)[:, None]
        strong = winners | (np.abs(self._q) > 0.12 * self._scene.limit)
        cells = zip(self._corners(self._open), self._q.tolist(), winners.tolist(), strong.tolist(), strict=True)
        for (x, y), *actions in cells:
            for (across, down, share), value, wins, dark in zip(spots, *actions, strict=False):
                text, colour = numbers.tiny(value, digits), theme.ink if dark else theme.muted
                picture = fonts.rendered(text, pixels, "SemiBold" if wins else "Regular", colour)
                yield (
                    picture,
                    (int(x + size * across - picture.width * share), int(y + size * down - picture.height / 2)),
                )

    def captions(self) -> Iterator[Blit]:
        """One number a cell: its value or its visits."""
        if self._scene.overlays.fill == "visits":
            texts = [numbers.short(count) for count in self._visits.tolist()]
        else:
            texts = [numbers.tiny(value, 3) for value in best_of(self._q).tolist()]
        pixels = round(max(self._size * 0.19, max(10, self._theme.least_text) * self._scale))
        height = round(self._size * (0.74 if self._scene.overlays.arrows else 0.5))
        for text, (x, y) in zip(texts, self._corners(self._open, self._size // 2, height), strict=True):
            picture = fonts.rendered(text, pixels, "Medium", self._theme.ink)
            yield picture, (x - picture.width // 2, y - picture.height // 2)

    def _arrow_size(self, *, captioned: bool) -> int:
        side = self._size / self._scale
        if side < numbers_from(self._theme):
            return round(min(side * (0.34 if captioned else 0.55), 21) * self._scale)
        if self._scene.overlays.fill == "q":  # between two numbers
            return round(self._size * (0.21 if side >= 66 else 0.17))
        return round(self._size * 0.34)

    def _of(self, per_state: NDArray[Any]) -> NDArray[Any]:
        """A row for each visible cell that shows values."""
        return np.asarray(per_state.reshape(*self._scene.level.shape, -1)[self._window][self._open])

    def _corners(self, cells: Mask, right: int = 0, down: int = 0) -> Iterator[tuple[int, int]]:
        rows, cols = np.nonzero(cells)
        xs, ys = cols * self._size + self._corner[0] + right, rows * self._size + self._corner[1] + down
        return zip(xs.tolist(), ys.tolist(), strict=True)
