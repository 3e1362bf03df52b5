"""What is on each cell in view: its colours, its tile, its numbers and its arrow."""

import functools
import re
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import pygame
from numpy.typing import NDArray

from gridsim.draw import cell_colours, colours, fonts, shapes
from gridsim.draw.canvas import Blit, Canvas
from gridsim.draw.scene import Scene
from gridsim.draw.theme import Colour, Theme, Weight
from gridsim.draw.tiles import look_of, tile_picture
from gridsim.draw.viewport import Viewport
from gridsim.explain import numbers
from gridsim.world.tables import RARE, as_sets, best_of, total_of
from gridsim.world.transitions import STAY, Floats, Mask

# The side of a cell, in points, from which each detail is drawn.
WEDGES_FROM = 11
VALUES_FROM = 30
NUMBERS_FROM = 58
ROOMY_FROM = 100

# How an arrow is marked. The last is the answer key's own, on a cell where the agent has none.
_FAINT_RING, _RING, _ON_THE_PATH, _TURNED, _ANSWER = range(1, 6)
# Where each action's number goes: x, y, and how much of its width lies to the left of x.
_NUMBER_PLACES = [(0.5, 0.14, 0.5), (0.95, 0.5, 1), (0.5, 0.87, 0.5), (0.06, 0.5, 0), (0.85, 0.85, 0.5)]


def numbers_from(theme: Theme) -> float:
    return max(NUMBERS_FROM, 5.8 * theme.least_text)


class VisibleCells:
    """Every array is [row, col, ...], of the cells in view."""

    def __init__(self, canvas: Canvas, view: Viewport, scene: Scene) -> None:
        self._theme, self._scale, self._scene, self._size = canvas.theme, canvas.scale, scene, int(view.size)
        self._side, fill, (rows, cols) = view.size / canvas.scale, scene.overlays.fill, view.visible
        self._window = slice(rows.start, rows.stop), slice(cols.start, cols.stop)
        self._split = fill == "q" and self._side >= WEDGES_FROM
        self._numbered = fill == "q" and self._side >= numbers_from(self._theme)
        self._captioned = fill in ("values", "visits") and self._side >= VALUES_FROM and scene.overlays.captions

        self._tiles = scene.level.maps[scene.stage][self._window]
        self._open = ~np.array([look_of(tile, self._theme).solid for tile in scene.level.tiles])[self._tiles]
        self._palette = cell_colours.palettes(scene, self._window, self._theme, ~self._open, split=self._split)
        self._q, tried = scene.q_in(self._window), scene.visits_in(self._window)
        self._visits = total_of(tried)
        self._best = self._q == best_of(self._q)[..., None]
        self._blank = (tried == 0) & (self._q == 0) & (scene.arrows is None)
        self._arrows, self._marks, self._answers = self._choose_arrows()

    @property
    def has_numbers(self) -> bool:
        return self._numbered or self._captioned

    def changed_since(self, before: "VisibleCells | None") -> Mask:
        changed = np.full(self._tiles.shape, before is None or before._scene.level.tiles != self._scene.level.tiles)
        for now, then in zip(self._looks(), before._looks() if before else (), strict=False):
            differs = now != then
            changed |= differs.any(axis=2) if differs.ndim == 3 else differs
        return changed

    def draw(self, layer: Canvas, chosen: Mask) -> None:
        if not chosen.any():
            return
        stay = self._split and self._q.shape[2] > STAY
        layer.cells(self._palette, chosen, stay=stay)
        if self._theme.hatching and self._scene.overlays.fill in ("q", "values"):
            layer.blits(self._hatching(chosen & self._open, self._theme.hatching, stay))
        layer.blits(self._tile_pictures(chosen, type(layer)))
        chosen = chosen & self._open
        layer.blits(self._arrow_pictures(chosen))  # first, so that a ring never hides a minus sign
        if self._numbered:
            layer.blits(self._q_numbers(chosen))
        if self._captioned:
            layer.blits(self._captions(chosen))

    def _looks(self) -> list[NDArray[Any]]:
        """All that decides how a cell looks."""
        written = [self._visits] if self._scene.overlays.fill == "visits" else [self._q, self._blank]
        return [self._tiles, self._palette, self._arrows, self._marks, self._answers, *written * self.has_numbers]

    def _choose_arrows(self) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any]]:
        """Each cell's arrows, their mark, and the right arrows to show beside wrong ones."""
        scene, none = self._scene, np.zeros(self._tiles.shape, np.uint8)
        if not scene.overlays.arrows or self._side < WEDGES_FROM:
            return none, none, none
        if scene.arrows is not None:
            arrows = self._of(scene.arrows)
        else:
            untouched = (self._visits == 0) & (self._best.all(axis=2) | (scene.level.settings.initial_q == "random"))
            arrows = np.where(untouched | (self._best & self._blank).any(axis=2), 0, as_sets(self._best))
        marks = none.copy()
        if scene.overlays.path and scene.path and self.has_numbers:
            on_the_path = np.zeros(len(scene.q), bool)
            on_the_path[scene.path.states[: scene.path.decided]] = True
            marks[self._of(on_the_path)] = _ON_THE_PATH
        if scene.turned is not None:
            marks[self._of(np.bincount(scene.turned, minlength=len(scene.q)) > 0)] = _TURNED
        if not scene.overlays.key or scene.key is None or scene.best_arrows is None:
            return arrows, marks, none
        key, best = self._of(scene.key), self._of(scene.best_arrows)
        wrong, missing = (arrows & ~key > 0) & ~self._best.all(axis=2), (arrows == 0) & (key != 255)
        marks[wrong] = np.where(self._visits < RARE * colours.most_visits(scene.visits), _FAINT_RING, _RING)[wrong]
        marks[missing] = _ANSWER
        return np.where(missing, best, arrows), marks, np.where(wrong & (self._side >= VALUES_FROM), best, 0)

    def _hatching(self, chosen: Mask, colour: Colour, stay: bool) -> Iterator[Blit]:
        below = as_sets(self._q < 0) if self._split else best_of(self._q) < 0
        chosen = chosen & (below > 0)
        colour = colours.mixed(colour, self._theme.floor, 0.35) if self.has_numbers else colour
        for actions, corner in zip(below[chosen].tolist(), self._corners(chosen), strict=True):
            yield shapes.hatching(actions if self._split else None, self._size, self._scale, colour, stay=stay), corner

    def _tile_pictures(self, chosen: Mask, kind: type) -> Iterator[Blit]:
        tiles, count = self._scene.level.tiles, 4 if self._numbered else int(self._captioned)
        for number in np.flatnonzero(np.bincount(self._tiles[chosen])):
            if picture := tile_picture(tiles[number], self._size, self._scale, self._theme, kind, count):
                yield from ((picture, corner) for corner in self._corners(chosen & (self._tiles == number)))

    def _arrow_pictures(self, chosen: Mask) -> Iterator[Blit]:
        size, shown = self._arrow_size(), chosen & (self._arrows > 0)
        kinds = (self._marks[shown].astype(int) << 8 | self._arrows[shown]).tolist()
        pictures = {kind: _arrow(kind & 255, kind >> 8, size, self._theme) for kind in set(kinds)}
        ring, height = _ring_size(size), 0.36 if self._captioned else 0.5
        corners = self._corners(shown, (self._size - ring + 1) // 2, max(round(self._size * height - ring / 2), 0))
        yield from zip(map(pictures.__getitem__, kinds), corners, strict=True)

        small, corrected = max(round(self._size * 0.16), round(9 * self._scale)), chosen & (self._answers > 0)
        corners = self._corners(corrected, self._size - small - self._size // 16, self._size // 16 + 1)
        for answer, corner in zip(self._answers[corrected].tolist(), corners, strict=True):
            yield shapes.arrows(answer, small, self._theme.future), corner

    def _q_numbers(self, chosen: Mask) -> Iterator[Blit]:
        theme, side, (low, high) = self._theme, self._side, self._scene.scale
        least = round(max(9, theme.least_text) * self._scale)
        pixels = max(round(min(side * 0.13, side * 0.065 + 6.5) * self._scale), least)
        digits, q, best = 3 if side >= ROOMY_FROM else 2, self._q[chosen], self._best[chosen]
        write, pixels = self._notation(q, pixels, room=0.33)
        fitted = self._scene.overlays.decimals is not None
        winners = best & ~best.all(axis=1)[:, None]
        strong = winners | (np.abs(q - (low + high) / 2) > 0.06 * (high - low))
        rows = q.tolist(), winners.tolist(), strong.tolist(), self._blank[chosen].tolist()
        for corner, *actions in zip(self._corners(chosen), *rows, strict=True):
            for place, value, wins, dark, blank in zip(_NUMBER_PLACES, *actions, strict=False):
                if not blank:
                    colour = theme.ink if dark else theme.muted
                    text = write(value, digits)
                    size = pixels if len(text) <= 4 or fitted else _smaller(len(text), pixels, least, self._size * 0.29)
                    yield self._inside(text, size, "SemiBold" if wins else "Regular", colour, corner, *place)

    def _captions(self, chosen: Mask) -> Iterator[Blit]:
        """One number a cell: its value or its visits."""
        pixels = round(max(self._size * 0.19, max(10, self._theme.least_text) * self._scale))
        if self._scene.overlays.fill == "visits":
            chosen = chosen & (self._visits > 0)
            texts = [numbers.short(count) for count in self._visits[chosen].tolist()]
        else:
            chosen = chosen & ~self._blank.all(axis=2)
            values = best_of(self._q[chosen])
            write, pixels = self._notation(values, pixels, room=0.9)
            texts = [write(value, 3) for value in values.tolist()]
        height = 0.72 if self._scene.overlays.arrows else 0.5
        for text, corner in zip(texts, self._corners(chosen), strict=True):
            colour = self._theme.muted if text == "0" else self._theme.ink
            yield self._inside(text, pixels, "Medium", colour, corner, 0.5, height, 0.5)

    def _notation(self, values: Floats, pixels: int, room: float) -> tuple[Callable[[float, int], str], int]:
        """How to write a value, and in what size. Fixed decimals are made small enough for that share of the cell."""
        if (decimals := self._scene.overlays.decimals) is None:
            return numbers.tiny, pixels
        extremes = (numbers.fixed(value, decimals) for value in (values.min(initial=0), values.max(initial=0)))
        widest = max(fonts.width_of(re.sub(r"\d", "0", text), pixels, "SemiBold") for text in extremes)
        fitting = max(min(pixels, int(pixels * room * self._size / widest)), 1)
        return lambda value, digits: numbers.fixed(value, decimals), fitting

    def _inside(
        self,
        text: str,
        pixels: int,
        weight: Weight,
        colour: Colour,
        corner: tuple[int, int],
        across: float,
        down: float,
        share: float,
    ) -> Blit:
        """Kept within its cell, which may be drawn again without its neighbours."""
        size, picture = self._size, fonts.rendered(text, pixels, weight, colour)
        while picture.width > size and pixels > 1:
            picture = fonts.rendered(text, pixels := pixels - 1, weight, colour)
        x = min(max(int(size * across - picture.width * share), 0), size - picture.width)
        y = min(max(int(size * down - picture.height / 2), 0), size - picture.height)
        return picture, (corner[0] + x, corner[1] + y)

    def _arrow_size(self) -> int:
        if self._side < numbers_from(self._theme):
            return round(min(self._side * (0.34 if self._captioned else 0.55), 21) * self._scale)
        if self._scene.overlays.fill == "q":  # between two numbers
            return round(self._size * (0.2 if self._side >= ROOMY_FROM else 0.17))
        return round(max(self._size * 0.23, 17 * self._scale) if self._captioned else self._size * 0.3)

    def _of(self, per_state: NDArray[Any]) -> NDArray[Any]:
        return self._scene.grid(per_state)[self._window]

    def _corners(self, cells: Mask, right: int = 0, down: int = 0) -> Iterator[tuple[int, int]]:
        rows, cols = np.nonzero(cells)
        return zip((cols * self._size + right).tolist(), (rows * self._size + down).tolist(), strict=True)


@functools.lru_cache(maxsize=64)
def _smaller(length: int, pixels: int, least: int, room: float) -> int:
    """The size at which a number of that many characters keeps clear of the arrow."""
    widest = fonts.width_of("−.".ljust(length, "0"), pixels, "SemiBold")
    return min(pixels, max(least, int(pixels * room / widest)))


def _ring_size(arrow_size: int) -> int:
    return arrow_size + 2 * max(1, round(arrow_size * 0.2))


@functools.lru_cache(maxsize=256)
def _arrow(actions: int, mark: int, size: int, theme: Theme) -> pygame.Surface:
    """A wrong arrow has a ring as well as its colour."""
    ring = _ring_size(size)
    colour = {
        _FAINT_RING: colours.mixed(theme.danger, theme.floor, 0.45),
        _RING: theme.danger,
        _ON_THE_PATH: theme.future,
        _TURNED: theme.estimate,
        _ANSWER: colours.mixed(theme.future, theme.floor, 0.4),
    }.get(mark, theme.ink if actions.bit_count() < 4 else theme.muted)
    disc = shapes.disc(ring, None if mark == _FAINT_RING else theme.floor, colour, max(1, size // 11))
    inset, ringed = (ring - size) // 2, mark in (_FAINT_RING, _RING, _TURNED)
    arrows = f'<g transform="translate({inset} {inset})">{shapes.arrows(actions, size, colour).svg}</g>'
    return shapes.from_svg(disc.svg * ringed + arrows, ring, ring)
