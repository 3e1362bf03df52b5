"""Copies of large tables, made in memory that earlier copies have done with. Fresh memory is several times slower."""

import threading
import weakref
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

_LARGE_BYTES, _SLOW_BYTES = 2**17, 2**23

_Kind = tuple[str, tuple[int, ...], np.dtype[Any]]


class _Loan:
    """It lives for as long as any view of the memory does."""

    def __init__(self, memory: NDArray[Any]) -> None:
        self.memory, self.__array_interface__ = memory, memory.__array_interface__


class _Spares(dict[tuple[str, np.dtype[Any]], NDArray[Any]]):
    """For each name and type, the memory of the latest copy that nobody reads any more."""


class Copier:
    """Until it is told that the tables change, all who ask for a large one get the same copy, which is only to read."""

    def __init__(self) -> None:
        self._current: dict[_Kind, NDArray[Any]] = {}
        self._spares = _Spares()

    def tables_change(self) -> None:
        self._current = {}

    def copy(self, name: str, table: NDArray[Any], narrower: DTypeLike | None = None) -> NDArray[Any]:
        """A large one takes the `narrower` type, which must have room for its numbers."""
        if table.nbytes < _LARGE_BYTES:
            return table.copy()
        kind = name, table.shape, np.dtype(narrower or table.dtype)
        if kind not in self._current:
            loan = _Loan(self._memory_for(*kind))
            loan.memory[...] = table
            weakref.finalize(loan, _give_back, weakref.ref(self._spares), name, loan.memory)
            self._current[kind] = np.asarray(loan)
        return self._current[kind]

    def replace_in_the_background(self, name: str, kept: NDArray[Any]) -> None:
        """For a copy that will not be given back soon, so that the next one need not wait for fresh memory."""
        if kept.nbytes >= _SLOW_BYTES and (name, kept.dtype) not in self._spares:
            lender = weakref.ref(self._spares)
            threading.Thread(target=lambda: _give_back(lender, name, np.ones_like(kept)), daemon=True).start()

    def _memory_for(self, name: str, shape: tuple[int, ...], dtype: np.dtype[Any]) -> NDArray[Any]:
        spare = self._spares.pop((name, dtype), None)
        return spare if spare is not None and spare.shape == shape else np.empty(shape, dtype)


def _give_back(lender: weakref.ref[_Spares], name: str, memory: NDArray[Any]) -> None:
    """If its copier has gone, the memory is freed."""
    if (spares := lender()) is not None:
        spares[name, memory.dtype] = memory
