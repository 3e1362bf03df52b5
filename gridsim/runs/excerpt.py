"""A copy of just the cells that a board shows. On a large map it takes a small part of the time of a snapshot."""

import weakref
from typing import NamedTuple

import numpy as np

from gridsim.world.states import StateSpace
from gridsim.world.transitions import Counts, Floats


class Area(NamedTuple):
    window: tuple[slice, slice]
    """Of rows and columns."""
    collected: int


class Excerpt(NamedTuple):
    area: Area
    q: Floats
    """[row, col, action]"""
    visits: Counts | None


class LiveTables:
    """A run's own tables, for another thread to copy from while they change, so that the learning need not stop.

    Each number in an excerpt is one that the run really had, but two of them may be some steps apart.
    """

    def __init__(self, space: StateSpace, q: Floats, visits: Counts) -> None:
        # Weak references, as a run that goes back or changes its map needs the room for new tables.
        self._space, self._q, self._visits = space, weakref.ref(q), weakref.ref(visits)

    def excerpt(self, area: Area, *, with_visits: bool) -> Excerpt | None:
        """None once the run has other tables."""
        if (q := self._q()) is None or (visits := self._visits()) is None:
            return None
        q, visits = (self._space.as_grid(table, area.collected)[area.window] for table in (q, visits))
        # A table of state values has one column, which stands for each action.
        return Excerpt(area, np.broadcast_to(q.copy(), visits.shape), visits.copy() if with_visits else None)
