"""When a run is checked against the answer key. The step counts are fixed in advance, so results repeat."""

import itertools
import math
from collections.abc import Sequence
from typing import Literal, NamedTuple

UNTIL_OPTIMAL_CAP = 10**8
_FEWEST_CHECKS = 8

Outcome = Literal["learned", "unsteady", "not-learned", "indifferent", "no-aim", "no-reward", "no-goal", "no-arrow"]
"""How running until something happens turned out."""


class Grade(NamedTuple):
    steps: int
    episodes: int
    share_right: float
    optimal: bool
    error: float | None = None
    """Of the agent's values, against the exact ones. None if that is not finite, or was not measured."""


def finite_or_none(error: float) -> float | None:
    return error if math.isfinite(error) else None


def next_check(steps: int, cells: int, per_doubling: int = 32) -> int:
    """So many checks each time that the run doubles in length, but never so close as to cost more than the steps."""
    closest = max(8, cells // 2 if cells <= 1024 else 4 * cells)
    spacing = 1 << max((closest - 1).bit_length(), steps.bit_length() - per_doubling.bit_length())
    return (steps // spacing + 1) * spacing


def learned_since(grades: Sequence[Grade], changed_at: int) -> int | None:
    """The step since which every check has been optimal, once that has lasted for as long as it took to get there.

    Only the checks since the last change, at step `changed_at`, count.
    """
    streak = [*itertools.takewhile(lambda grade: grade.optimal and grade.steps >= changed_at, reversed(grades))]
    if len(streak) < _FEWEST_CHECKS or streak[0].steps - changed_at < 2 * (streak[-1].steps - changed_at):
        return None
    return streak[-1].steps


def stays_learned(grades: Sequence[Grade], changed_at: int) -> bool:
    """It was learned since the last change, or before it and without a lapse since."""
    return any(learned_since(grades, since) is not None for since in (changed_at, 0))
