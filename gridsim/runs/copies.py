"""Copies of large tables, made in memory that earlier copies have done with. Fresh memory is several times slower."""

import weakref
from collections import deque
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

_LARGE_BYTES = 2**17
_MOST_SPARE = 4


class _Loan:
    """It lives for as long as any view of the memory does."""

    def __init__(self, memory: NDArray[Any]) -> None:
        self.memory, self.__array_interface__ = memory, memory.__array_interface__


class Copier:
    """Until it is told that the tables change, all who ask for a large one get the same copy, which is only to read."""

    def __init__(self) -> None:
        self._spare: deque[NDArray[Any]] = deque(maxlen=_MOST_SPARE)
        self._current: dict[tuple[str, tuple[int, ...], np.dtype[Any]], NDArray[Any]] = {}

    def tables_change(self) -> None:
        self._current = {}

    def copy(self, name: str, table: NDArray[Any], narrower: DTypeLike | None = None) -> NDArray[Any]:
        """A large one takes the `narrower` type, which must have room for its numbers."""
        if table.nbytes < _LARGE_BYTES:
            return table.copy()
        key = name, table.shape, np.dtype(narrower or table.dtype)
        if key not in self._current:
            loan = _Loan(self._memory_for(*key[1:]))
            loan.memory[...] = table
            weakref.finalize(loan, self._spare.append, loan.memory)
            self._current[key] = np.asarray(loan)
        return self._current[key]

    def _memory_for(self, shape: tuple[int, ...], dtype: np.dtype[Any]) -> NDArray[Any]:
        for _turn in range(len(self._spare)):
            memory = self._spare.popleft()
            if (memory.shape, memory.dtype) == (shape, dtype):
                return memory
            self._spare.append(memory)
        return np.empty(shape, dtype)
