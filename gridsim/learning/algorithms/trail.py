"""The latest moves, for the algorithms that reach back. It holds a fixed number, so a step's cost is bounded."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridsim.jit import jitable
from gridsim.learning.agent import Step
from gridsim.learning.algorithm import Touch
from gridsim.learning.history import Counts
from gridsim.world.transitions import Floats, Mask

_MOST_SHOWN = 300


class Trail(NamedTuple):
    """A ring: when it is full, a new move takes the place of the oldest."""

    states: NDArray[np.int32]
    actions: NDArray[np.int32]
    rewards: Floats
    numbers: Floats
    """One more for each move, which the algorithm uses as it likes."""
    move_count: Counts
    over: Counts
    """Set when its moves are done with. They stay until the next one, so that the board can show them."""


def new_trail(size: int) -> Trail:
    places = np.zeros(size, np.int32), np.zeros(size, np.int32)
    return Trail(*places, np.zeros(size), np.zeros(size), np.zeros(1, np.int64), np.zeros(1, np.int64))


@jitable
def add_move(trail: Trail, step: Step) -> int:
    """Returns how many moves it now holds."""
    if trail.over[0]:
        trail.move_count[0] = 0
    trail.move_count[0] += 1
    place = place_of(trail, 0)
    trail.states[place], trail.actions[place], trail.rewards[place] = step.state, step.action, step.reward
    trail.over[0] = step.ended or step.cut
    return min(int(trail.move_count[0]), len(trail.states))


@jitable
def place_of(trail: Trail, age: int) -> int:
    """Of the move made `age` steps ago. Sizes are powers of two, which makes the remainder cheap."""
    return int(trail.move_count[0] - 1 - age) & (len(trail.states) - 1)


def break_off(trail: Trail, q: Floats, cleared: Mask) -> None:
    trail.move_count[0] = 0


def latest(trail: Trail, most: int = _MOST_SHOWN) -> list[int]:
    """The places of its moves, newest first."""
    return [place_of(trail, age) for age in range(min(int(trail.move_count[0]), len(trail.states), most, _MOST_SHOWN))]


def touches(trail: Trail, places: list[int]) -> list[Touch]:
    return [Touch(int(trail.states[at]), int(trail.actions[at]), 0.6) for at in places]
