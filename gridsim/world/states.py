"""The one place that turns a cell into a state and back."""

from typing import Any, NamedTuple, overload

import numpy as np
from numpy.typing import NDArray

from gridsim.world.schema import Cell

_Numbers = NDArray[np.integer[Any]]


class StateSpace(NamedTuple):
    """States are numbered in reading order."""

    rows: int
    cols: int

    @property
    def size(self) -> int:
        return self.rows * self.cols

    def contains(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.rows and 0 <= cell[1] < self.cols

    @overload
    def encode(self, cell: Cell) -> int: ...
    @overload
    def encode(self, cell: tuple[_Numbers, _Numbers]) -> _Numbers: ...
    def encode(self, cell: Any) -> Any:
        return cell[0] * self.cols + cell[1]

    @overload
    def decode(self, state: int) -> Cell: ...
    @overload
    def decode(self, state: _Numbers) -> tuple[_Numbers, _Numbers]: ...
    def decode(self, state: Any) -> Any:
        return divmod(state, self.cols)

    def as_grid(self, per_state: NDArray[Any]) -> NDArray[Any]:
        """A view of [state, ...] as [row, col, ...]."""
        return per_state.reshape(self.rows, self.cols, *per_state.shape[1:])

    def per_state(self, grid: NDArray[Any]) -> NDArray[Any]:
        """[row, col, ...] as [state, ...]."""
        return grid.reshape(self.size, *grid.shape[2:])


def copy_cells(
    source: NDArray[Any], old: StateSpace, target: NDArray[Any], new: StateSpace, shift: Cell
) -> NDArray[Any]:
    """Copies what fits of a [state, ...] array into one for a map of another size, each cell moved by `shift`."""
    here, there = old.as_grid(source), new.as_grid(target)
    here = here[max(-shift[0], 0) :, max(-shift[1], 0) :]
    there = there[max(shift[0], 0) :, max(shift[1], 0) :]
    shared = tuple(slice(min(sizes)) for sizes in zip(here.shape, there.shape, strict=True))
    there[shared] = here[shared]
    return target
