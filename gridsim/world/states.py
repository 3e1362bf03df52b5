"""The one place that turns a cell into a state and back."""

from collections.abc import Iterator
from typing import Any, NamedTuple, overload

import numpy as np
from numpy.typing import NDArray

from gridsim.world.schema import Cell

_Numbers = NDArray[np.integer[Any]]
BLOCK = 2**15
"""So many states' part of a table fits in the processor's cache."""


def blocks(states: int, size: int = BLOCK) -> Iterator[slice]:
    """For going through a large table a part at a time."""
    return (slice(first, first + size) for first in range(0, states, size))


class StateSpace(NamedTuple):
    """A state is a cell and the set of items collected, with bit i for item i. Cells go in reading order."""

    rows: int
    cols: int
    items: int = 0

    @property
    def cells(self) -> int:
        return self.rows * self.cols

    @property
    def sets(self) -> int:
        return 1 << self.items

    @property
    def size(self) -> int:
        return self.cells * self.sets

    def contains(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.rows and 0 <= cell[1] < self.cols

    @overload
    def encode(self, cell: Cell, collected: int = 0) -> int: ...
    @overload
    def encode(self, cell: tuple[_Numbers, _Numbers], collected: int | _Numbers = 0) -> _Numbers: ...
    def encode(self, cell: Any, collected: Any = 0) -> Any:
        return (collected * self.rows + cell[0]) * self.cols + cell[1]

    @overload
    def decode(self, state: int) -> Cell: ...
    @overload
    def decode(self, state: _Numbers) -> tuple[_Numbers, _Numbers]: ...
    def decode(self, state: Any) -> Any:
        """Its cell."""
        return divmod(state % self.cells, self.cols)

    @overload
    def collected(self, state: int) -> int: ...
    @overload
    def collected(self, state: _Numbers) -> _Numbers: ...
    def collected(self, state: Any) -> Any:
        return state // self.cells

    def as_tuple(self, state: int) -> tuple[int, ...]:
        """What a person's own code is given: (row, col), and then the set collected if the level has items."""
        return (*self.decode(state), self.collected(state)) if self.items else self.decode(state)

    def as_grids(self, per_state: NDArray[Any]) -> NDArray[Any]:
        """A view of [state, ...] as [collected, row, col, ...]."""
        return per_state.reshape(len(per_state) // self.cells, self.rows, self.cols, *per_state.shape[1:])

    def as_grid(self, per_state: NDArray[Any], collected: int = 0) -> NDArray[Any]:
        """A view of one set's part of [state, ...], as [row, col, ...]."""
        return np.asarray(self.as_grids(per_state)[collected])

    def per_state(self, grid: NDArray[Any]) -> NDArray[Any]:
        """[row, col, ...] as [state, ...], the same for every set."""
        return (
            np.broadcast_to(grid, (self.sets, *grid.shape)).reshape(self.size, *grid.shape[2:])
            if self.items
            else grid.reshape(self.size, *grid.shape[2:])
        )


def copy_cells(source: NDArray[Any], target: NDArray[Any], shift: Cell) -> None:
    """Copies what fits of one [layer, row, col, ...] array into another, each cell moved by `shift`."""
    here = source[:, max(-shift[0], 0) :, max(-shift[1], 0) :]
    there = target[:, max(shift[0], 0) :, max(shift[1], 0) :]
    shared = tuple(slice(min(sizes)) for sizes in zip(here.shape, there.shape, strict=True))
    there[shared] = here[shared]
