"""A copy of just the cells that a board shows. On a large map it takes a small part of the time of a snapshot."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from gridsim.runs.run import Run
from gridsim.world.states import StateSpace
from gridsim.world.transitions import Counts, Floats


@dataclass(frozen=True)
class Area:
    space: StateSpace
    window: tuple[slice, slice]
    """Of rows and columns."""
    collected: int
    with_visits: bool

    @cached_property
    def states(self) -> Counts:
        """[row, col]"""
        rows, cols = np.ogrid[self.window]
        return np.asarray(self.space.encode((rows, cols), self.collected))


class Excerpt(NamedTuple):
    area: Area
    q: Floats
    """[row, col, action]"""
    visits: Counts | None

    @classmethod
    def of(cls, run: Run, area: Area) -> "Excerpt":
        q = run.agent.q_rows(area.states.ravel()).reshape(*area.states.shape, -1)
        return cls(area, q, run.visits.take(area.states, axis=0) if area.with_visits else None)
