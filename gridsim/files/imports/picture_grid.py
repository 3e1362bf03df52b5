"""The grid that a picture's dark pixels lie on: a pixel to a cell, blocks, or thin lines."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from gridsim.files.imports.cropping import box_around
from gridsim.files.imports.plausibility import pieces_of
from gridsim.world.schema import MAX_SIDE
from gridsim.world.transitions import Floats, Mask

# This share of the picture's edges must lie on a grid's lines for it to be drawn on that grid.
_FIT = 0.97


def find_cells(dark: Mask, two_tone: bool) -> tuple[Mask, bool] | None:
    """Which cells are walls, and whether those are light lines on a dark ground. None if there is no grid."""
    inner = _without_margin(dark)
    found = _on_its_grid(inner, dark, two_tone)
    if found is None or inner.shape == dark.shape:
        return found
    # A light margin one cell deep, around a floor in pieces, is the outer wall of a maze with light walls.
    _pieces, sizes = pieces_of(~found[0])
    whole = _on_its_grid(dark, dark, two_tone) if sizes.max() < 0.9 * sizes.sum() else None
    return whole if whole and whole[0].shape == (len(found[0]) + 2, found[0].shape[1] + 2) else found


def _without_margin(walls: Mask) -> Mask:
    """Light space is a margin only if it is outside a wall that goes around the maze."""
    if not (box := box_around(walls)):
        return walls
    left, top, right, bottom = box
    inner = walls[top:bottom, left:right]
    depth = 1 + min(inner.shape) // 100
    sides = [side[:depth].any(axis=0).mean() for side in (inner, inner[::-1], inner.T, inner.T[::-1])]
    return inner if min(sides) > 0.45 and np.mean(sides) > 0.7 and min(inner.shape) >= 3 else walls


def _on_its_grid(walls: Mask, with_margin: Mask, two_tone: bool) -> tuple[Mask, bool] | None:
    edges, thickness = _edges(walls), _border_thickness(walls)
    ways: tuple[tuple[Callable[[], Mask | None], bool], ...] = (
        (lambda: _thin_lines(walls, edges, thickness, 3.5), False),
        (lambda: _exact_blocks(walls, edges), False),
        (lambda: _thin_lines(walls, edges, thickness, 1.9) if thickness > 1 else None, False),
        (lambda: _light_lines(with_margin), True),
        (lambda: _rough_blocks(walls, edges), False),
    )
    for way, are_light in ways:
        if (cells := way()) is not None:
            return cells, are_light
    # With a pixel to a cell, some walls are one pixel thick, and there is no shading.
    if max(walls.shape) <= MAX_SIDE and (max(walls.shape) <= 64 or (two_tone and _has_fine_walls(walls))):
        return walls, False
    return None


def _edges(walls: Mask) -> list[NDArray[np.intp]]:
    """For each line between two rows of pixels, and then two columns: how much of it is an edge."""
    return [np.count_nonzero(walls[1:] != walls[:-1], axis=1), np.count_nonzero(walls[:, 1:] != walls[:, :-1], axis=0)]


def _has_fine_walls(walls: Mask) -> bool:
    """Whether some walls or corridors are one pixel wide. A picture of one tone passes too."""
    single = (walls[:, 1:-1] != walls[:, :-2]) & (walls[:, 1:-1] != walls[:, 2:])
    return bool(single.sum() * 100 >= np.count_nonzero(walls[:, 1:] != walls[:, :-1]))


def _light_lines(dark: Mask) -> Mask | None:
    """Thin walls in white on black."""
    if dark.mean() < 0.7:
        return None
    walls = _without_margin(~dark)
    return _thin_lines(walls, _edges(walls), _border_thickness(walls), 3.5)


def _border_thickness(walls: Mask) -> float:
    """The commonest depth of wall at the left: in most rows it is the border alone."""
    depths = walls[:: 1 + len(walls) // 400].argmin(axis=1)
    counts = np.bincount(depths[depths > 0], minlength=1)
    return float(np.flatnonzero(counts >= counts.max() / 3)[0])


def _thin_lines(walls: Mask, edges: list[NDArray[np.intp]], thickness: float, least_pitch: float) -> Mask | None:
    """n cells between n + 1 lines become 2n + 1 cells. `least_pitch` is in thicknesses."""
    fits = []
    for length, weights in zip(walls.shape, edges, strict=True):
        pitches = (length - thickness) / np.arange(2, MAX_SIDE // 2)
        fits.append(_fitting_pitches(weights, pitches[pitches >= max(least_pitch * thickness, 3)], thickness))
    if not thickness or not (found := _pair_of_pitches(*fits)):
        return None
    cells = walls
    for length, pitch in zip(walls.shape, found, strict=True):
        places = (thickness / 2 + np.arange(2 * round((length - thickness) / pitch) + 1) * pitch / 2).astype(np.intp)
        # A line may be a pixel to either side of where it should be.
        leeway = (np.arange(len(places)) % 2 == 0) & (pitch - thickness >= 5)
        cells = np.logical_or.reduce([cells[(places + shift * leeway).clip(0, length - 1)] for shift in (-1, 0, 1)]).T
    # Lines that end at a corner's middle do not fill it.
    across, down = np.pad(cells[::2, 1::2], ((0, 0), (1, 1))), np.pad(cells[1::2, ::2], ((1, 1), (0, 0)))
    cells[::2, ::2] |= across[:, 1:] | across[:, :-1] | down[1:] | down[:-1]
    return None if cells[1::2, 1::2].any() else cells


def _exact_blocks(walls: Mask, edges: list[NDArray[np.intp]]) -> Mask | None:
    size = int(np.gcd.reduce(np.concatenate([walls.shape, *(np.flatnonzero(weights) + 1 for weights in edges)])))
    if size == 1 or not any(weights.any() for weights in edges) or max(walls.shape) > size * MAX_SIDE:
        return None
    return walls[::size, ::size]


def _rough_blocks(walls: Mask, edges: list[NDArray[np.intp]]) -> Mask | None:
    """The cells of a picture that was blurred, or scaled by a factor that is no whole number."""
    fits = []
    for length, weights in zip(walls.shape, edges, strict=True):
        pitches = length / np.arange(3, MAX_SIDE + 1)
        fits.append(_fitting_pitches(weights, pitches[pitches >= 3.5], 0))
    if min(walls.shape) < 40 or not (found := _pair_of_pitches(*fits)):
        return None
    rows, cols = (
        ((np.arange(round(length / pitch)) + 0.5) * pitch).astype(np.intp)
        for length, pitch in zip(walls.shape, found, strict=True)
    )
    cells = walls[np.ix_(rows, cols)]
    return cells if abs(cells.mean() - walls.mean()) < 0.25 * walls.mean() else None


def _fitting_pitches(weights: NDArray[np.intp], pitches: Floats, thickness: float) -> Floats:
    """The pitches, widest first, at which nearly every edge is on one of the lines of that thickness, or close."""
    places = np.flatnonzero(weights)
    if not len(places):
        return pitches[:0]
    pitch = pitches[:, None]
    slack = np.clip((pitch - thickness) * 0.16, 0.55, 2.6)
    off_centre = np.abs((places + 1 - thickness / 2 + pitch / 2) % pitch - pitch / 2)
    return np.asarray(pitches[(off_centre <= thickness / 2 + slack) @ weights[places] >= _FIT * weights.sum()])


def _pair_of_pitches(down: Floats, across: Floats) -> tuple[float, float] | None:
    """A pitch down and one across that make square cells, or else the widest two, for a stretched picture."""
    pairs = [(first, second) for first in down[:20].tolist() for second in across[:20].tolist()]
    square = [pair for pair in pairs if abs(pair[0] / pair[1] - 1) < 0.08]
    return square[0] if square else pairs[0] if pairs and min(pairs[0]) >= 8 else None
