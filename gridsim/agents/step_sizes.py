"""A step size that shrinks as an estimate is updated: Sutton & Barto (2018), sections 2.4 and 2.5."""

import math
from typing import NamedTuple

import numpy as np

from gridsim.jit import jitable
from gridsim.world.carrying_over import carried_over
from gridsim.world.schema import Cell
from gridsim.world.transitions import Counts, World


class UpdateCounts(NamedTuple):
    n: Counts
    """[state, action]: how often each estimate has been updated."""
    power: float


class StepSizes(NamedTuple):
    """For a rule that updates more than one estimate, as each has a step size of its own."""

    alpha: float
    counts: UpdateCounts | None
    """None while the step size is just α."""


@jitable
def next_alpha(step_sizes: StepSizes, s: int, a: int) -> float:
    """Counts an update of that estimate, and gives its step size."""
    _count(step_sizes.counts, s, a)
    return last_alpha(step_sizes, s, a)


@jitable
def last_alpha(step_sizes: StepSizes, s: int, a: int) -> float:
    return _shrunk(step_sizes.alpha, step_sizes.counts, s, a)


@jitable
def _count(counts: UpdateCounts | None, s: int, a: int) -> None:
    if counts is not None:
        counts.n[s, a] += 1


@jitable
def _shrunk(alpha: float, counts: UpdateCounts | None, s: int, a: int) -> float:
    """α / n^power"""
    if counts is None:
        return alpha
    return alpha / math.pow(float(max(counts.n[s, a], 1)), counts.power)


def counts_carried_over(n: Counts, old: World, new: World, shift: Cell, visits: Counts) -> Counts:
    """Into a world whose states are numbered anew. The counts of an agent's tables stand one below another."""
    shape = new.space.size, new.actions if n.shape[1] > 1 else 1
    tables = np.split(n, len(n) // old.space.size)
    return np.concatenate([carried_over(each, old, np.zeros(shape, np.int64), new, shift, visits) for each in tables])
