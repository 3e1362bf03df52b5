"""The policy that is drawn on a level. It has a set of actions for each cell, and takes each of them equally often."""

from collections.abc import Sequence

import numpy as np

from gridsim.world.level import Level
from gridsim.world.schema import Cell
from gridsim.world.tables import ActionSets, as_mask
from gridsim.world.transitions import Floats

UNMARKED = 0
"""A cell with no arrow, which shares all actions."""


def every_action(actions: int) -> int:
    return (1 << actions) - 1


def marks_of(level: Level) -> ActionSets:
    """[row, col]. A mark for staying counts only where the rules allow it."""
    marks = np.zeros(level.shape, np.uint8) if level.policy is None else level.policy
    return marks & np.uint8(every_action(level.rules.actions))


def drawn_policy(level: Level) -> ActionSets:
    """[state]"""
    marks = level.space.per_state(marks_of(level))
    return np.where(marks == UNMARKED, np.uint8(every_action(level.rules.actions)), marks)


def action_chances(policy: ActionSets, actions: int, epsilon: float = 0.0) -> Floats:
    """π(a|s) as [state, action], with a chance ε of any action mixed in."""
    shared = as_mask(policy, actions) / np.maximum(np.bitwise_count(policy), 1)[:, None]
    return np.asarray((1 - epsilon) * shared + epsilon / actions if epsilon else shared)


def with_marks(level: Level, marks: ActionSets) -> Level:
    """With these as its [row, col] policy. If nothing changes, returns `level` itself."""
    marks = np.where(marks == every_action(level.rules.actions), UNMARKED, marks).astype(np.uint8)
    return level if np.array_equal(marks, marks_of(level)) else level.replace(policy=marks if marks.any() else None)


def with_arrows(level: Level, cells: Sequence[Cell], actions: int) -> Level:
    """Marks those of `cells` that are inside the map with a set of actions."""
    marks = marks_of(level)
    for cell in filter(level.contains, cells):
        marks[cell] = actions
    return with_marks(level, marks)
