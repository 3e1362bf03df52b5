"""The features x(s) that stand in for a state: Sutton & Barto (2018), section 9.5."""

import functools
import math
from typing import Annotated, Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridsim.i18n import N_
from gridsim.world.blocks import Region
from gridsim.world.schema import Cell
from gridsim.world.settings import Parameter
from gridsim.world.states import StateSpace
from gridsim.world.transitions import Floats

Kind = Literal["tiles", "cells", "coordinates", "fourier"]
FEATURES = Parameter(
    "features",
    Annotated[Kind | None, N_('"tiles", "cells", "coordinates" or "fourier"')],
    None,
    N_("Features"),
    N_("What it is told of a cell: tiles, cells, coordinates or fourier. Cells with features in common learn together"),
    choices=(
        ("tiles", N_("Tiles")),
        ("cells", N_("Per cell")),
        ("coordinates", N_("Coordinates")),
        ("fourier", N_("Fourier")),
    ),
)

TILE_SIDE = 5
# Each tiling is moved one row and three columns from the last. Equal moves would leave marks along the diagonals.
_OFFSETS = [(tiling, 3 * tiling % TILE_SIDE) for tiling in range(TILE_SIDE)]
_FOURIER_ORDER = 5


class Features(NamedTuple):
    """Most of x(s) is 0, so only the rest is kept: x(s)[index[s, k]] is value[s, k]."""

    index: NDArray[np.uint32]  # type: ignore[assignment]
    value: Floats
    size: int
    """The length of x(s)."""


def feature_count(kind: Kind, space: StateSpace) -> int:
    """Coordinates have a feature for each item. The others are there once for each set of items."""
    if kind == "coordinates":
        return 3 + space.items
    down, across = _tiling_shape(space)
    per_set = {"cells": space.cells, "tiles": len(_OFFSETS) * down * across, "fourier": (_FOURIER_ORDER + 1) ** 2}
    return per_set[kind] * space.sets


@functools.lru_cache(maxsize=4)
def features_of(kind: Kind, space: StateSpace) -> Features:
    states, size = np.arange(space.size), feature_count(kind, space)
    (row, col), held = space.decode(states), space.collected(states)
    y, x = row / max(space.rows - 1, 1), col / max(space.cols - 1, 1)
    first = held * (size // space.sets)
    index: list[NDArray[np.integer[Any]]]
    match kind:
        case "cells":
            index, value = [states], [np.ones(space.size)]
        case "tiles":
            down, across = _tiling_shape(space)
            index = [
                first + (tiling * down + (row + up) // TILE_SIDE) * across + (col + left) // TILE_SIDE
                for tiling, (up, left) in enumerate(_OFFSETS)
            ]
            value = [np.ones(space.size)] * len(index)
        case "coordinates":
            value = [
                2 * y - 1,
                2 * x - 1,
                *(1.0 * (held >> item & 1) for item in range(space.items)),
                np.ones(space.size),
            ]
            index = [np.full(space.size, place) for place in range(size)]
        case "fourier":
            orders = range(_FOURIER_ORDER + 1)
            value = [np.cos(math.pi * (i * y + j * x)) for i in orders for j in orders]
            index = [first + place for place in range(len(value))]
    return Features(np.stack(index, axis=1).astype(np.uint32), np.stack(value, axis=1), size)


def patches(kind: Kind, space: StateSpace, cell: Cell) -> list[Region]:
    """For each of a cell's features, the cells that have the same. A tile may overhang the map, and waves have none."""
    row, col = cell
    if kind == "tiles":
        corners = ((row - (row + up) % TILE_SIDE, col - (col + left) % TILE_SIDE) for up, left in _OFFSETS)
        return [Region(*corner, TILE_SIDE, TILE_SIDE) for corner in corners]
    if kind == "coordinates":
        return [Region(row, 0, 1, space.cols), Region(0, col, space.rows, 1)]
    return [Region(row, col, 1, 1)] if kind == "cells" else []


def overlap(features: Features, state: int) -> Floats:
    """[state]: x(s) · x(state) / x(state) · x(state), the share of an update there that s gets in a linear model."""
    x = np.zeros(features.size)
    x[features.index[state]] = features.value[state]
    return (x[features.index] * features.value).sum(axis=1) / np.square(features.value[state]).sum()


def _tiling_shape(space: StateSpace) -> tuple[int, int]:
    return (space.rows + TILE_SIDE - 2) // TILE_SIDE + 1, (space.cols + TILE_SIDE - 2) // TILE_SIDE + 1
