"""An episode as Monte Carlo needs it, in memory that does not depend on its length."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridsim.agents.numerics import flush_to_zero
from gridsim.agents.transition import MOST_HIGHLIGHTS, Highlight
from gridsim.jit import jitable
from gridsim.world.settings import Settings
from gridsim.world.transitions import Counts, Floats, Mask


class FirstVisits(NamedTuple):
    """One entry for each distinct move, in the order that they were first made."""

    states: Counts
    actions: Counts
    rewards: Floats
    """The discounted sum of the rewards from this first visit up to the next one."""
    discounts: Floats
    """γ to the power of the number of those rewards."""
    entry_count: Counts
    visited: NDArray[np.uint16]
    """[state, action]"""
    over: Counts
    """The episode is over. Its entries stay until the next step, so that the board can show them."""

    @classmethod
    def new(cls, Q: Floats, settings: Settings) -> "FirstVisits":
        entries = np.zeros(Q.size, np.int64), np.zeros(Q.size, np.int64), np.zeros(Q.size), np.zeros(Q.size)
        return cls(*entries, np.zeros(1, np.int64), np.zeros(Q.shape, np.uint16), np.zeros(1, np.int64))

    def on_interrupt(self, Q: Floats, cleared: Mask) -> None:
        self.entry_count[0], self.visited[:] = 0, False

    def highlights(self) -> list[Highlight]:
        latest = range(self.entry_count[0])[::-1][:MOST_HIGHLIGHTS]
        return [Highlight(int(self.states[i]), int(self.actions[i])) for i in latest]


@jitable
def record(episode: FirstVisits, s: int, a: int, r: float, gamma: float) -> None:
    if episode.over[0]:
        episode.entry_count[0], episode.over[0] = 0, False
    count = episode.entry_count[0]
    if not episode.visited[s, a] and count < len(episode.states):
        episode.visited[s, a] = True
        episode.states[count], episode.actions[count] = s, a
        episode.rewards[count], episode.discounts[count] = 0.0, 1.0
        episode.entry_count[0] = count = count + 1
    episode.rewards[count - 1] += episode.discounts[count - 1] * r
    episode.discounts[count - 1] = flush_to_zero(episode.discounts[count - 1] * gamma)


@jitable
def finish(episode: FirstVisits) -> int:
    """Returns the number of its entries."""
    for i in range(episode.entry_count[0]):
        episode.visited[episode.states[i], episode.actions[i]] = False
    episode.over[0] = True
    return int(episode.entry_count[0])
