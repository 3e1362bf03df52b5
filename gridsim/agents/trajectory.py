"""The latest n moves of an episode."""

from typing import NamedTuple

import numpy as np

from gridsim.agents.transition import MOST_HIGHLIGHTS, Highlight
from gridsim.jit import jitable
from gridsim.world.settings import Settings
from gridsim.world.transitions import Counts, Floats, Mask


class Trajectory(NamedTuple):
    """A ring: when it is full, a new move takes the place of the oldest. Its size is a power of two."""

    states: Counts
    actions: Counts
    rewards: Floats
    window_count: Counts
    """How many of them the last step looked back over."""
    move_count: Counts
    over: Counts
    """The episode is over. Its moves stay until the next step, so that the board can show them."""

    @classmethod
    def new(cls, Q: Floats, settings: Settings) -> "Trajectory":
        size = 1 << settings.n.bit_length()
        return cls(np.zeros(size, np.int64), np.zeros(size, np.int64), np.zeros(size), *np.zeros((3, 1), np.int64))

    def on_interrupt(self, Q: Floats, cleared: Mask) -> None:
        self.move_count[0] = 0

    def highlights(self) -> list[Highlight]:
        ages = range(min(self.move_count[0], self.window_count[0], MOST_HIGHLIGHTS))
        return [Highlight(*map(int, move_at(self, age)[:2])) for age in ages]


@jitable
def append(trajectory: Trajectory, s: int, a: int, r: float, episode_is_over: bool, n: int) -> int:
    """Returns how many of this episode's moves it holds, up to n."""
    count = 0 if trajectory.over[0] else trajectory.move_count[0]
    place = count & (len(trajectory.states) - 1)
    trajectory.states[place], trajectory.actions[place], trajectory.rewards[place] = s, a, r
    trajectory.move_count[0], trajectory.over[0] = count + 1, episode_is_over
    trajectory.window_count[0] = min(count + 1, n)
    return int(trajectory.window_count[0])


@jitable
def move_at(trajectory: Trajectory, age: int) -> tuple[int, int, float]:
    """s, a and r, of the move made `age` steps ago."""
    place = (trajectory.move_count[0] - 1 - age) & (len(trajectory.states) - 1)
    return trajectory.states[place], trajectory.actions[place], trajectory.rewards[place]
