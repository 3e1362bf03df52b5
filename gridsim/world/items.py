"""Things to collect: each cell that pays once, and each name of a key."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridsim.errors import GridsimError
from gridsim.i18n import _
from gridsim.world.schema import Cell, Tile

MAX_STATES = 2**20


class Item(NamedTuple):
    cell: Cell
    """For a key, the first cell that holds it."""
    key: str | None = None


def find_items(maps: NDArray[np.uint16], tiles: Sequence[Tile]) -> tuple[Item, ...]:
    """In reading order, over all the maps. Raises if they make too many states."""
    if not any(tile.once or tile.key for tile in tiles):
        return ()
    (rows, cols), flat = maps.shape[1:], maps.reshape(len(maps), -1)
    coins = np.flatnonzero(np.array([tile.once for tile in tiles])[flat].any(axis=0))
    keys: dict[str, int] = {}
    for number, place in (
        zip(*np.unique(flat.T, return_index=True), strict=True) if any(tile.key for tile in tiles) else ()
    ):
        if name := tiles[number].key:
            keys[name] = min(keys.get(name, rows * cols), int(place) // len(maps))
    most = (MAX_STATES // (rows * cols)).bit_length() - 1
    if len(coins) + len(keys) > most:
        message = _(
            "A map of {rows} × {cols} has room for {most} coins and keys, and this would be {count}. "
            "Each one doubles the table, which can have {states} rows."
        )
        count = f"{len(coins) + len(keys):,}"
        raise GridsimError(message.format(rows=rows, cols=cols, most=most, count=count, states=f"{MAX_STATES:,}"))
    found = sorted([*((place, "") for place in coins.tolist()), *((place, name) for name, place in keys.items())])
    return tuple(Item(divmod(place, cols), name or None) for place, name in found)


def held(items: Sequence[Item], collected: int) -> tuple[Item, ...]:
    return tuple(item for bit, item in enumerate(items) if collected >> bit & 1)
