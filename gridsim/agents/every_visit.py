"""The states and rewards of an episode, in order."""

from typing import NamedTuple

import numpy as np

from gridsim.agents.transition import MOST_HIGHLIGHTS, Highlight
from gridsim.jit import jitable
from gridsim.world.settings import Settings
from gridsim.world.transitions import Counts, Floats, Mask

_LEAST_ROOM, _MOST_ROOM = 2**16, 2**20


class Visits(NamedTuple):
    """An episode that is longer than there is room for is learned from in pieces, as if it had been cut."""

    states: Counts
    rewards: Floats
    entry_count: Counts
    over: Counts
    """The episode is over. Its entries stay until the next step, so that the board can show them."""

    @classmethod
    def new(cls, Q: Floats, settings: Settings) -> "Visits":
        room = min(max(100 * len(Q), _LEAST_ROOM), _MOST_ROOM)
        return cls(np.empty(room, np.int64), np.empty(room), np.zeros(1, np.int64), np.zeros(1, np.int64))

    def on_interrupt(self, Q: Floats, cleared: Mask) -> None:
        self.entry_count[0] = 0

    def highlights(self) -> list[Highlight]:
        latest = self.states[: self.entry_count[0]][-MOST_HIGHLIGHTS:]
        return [Highlight(state, 0) for state in dict.fromkeys(latest.tolist())]


@jitable
def record(episode: Visits, s: int, r: float) -> None:
    t = 0 if episode.over[0] or is_full(episode) else episode.entry_count[0]
    episode.states[t], episode.rewards[t] = s, r
    episode.entry_count[0], episode.over[0] = t + 1, False


@jitable
def is_full(episode: Visits) -> bool:
    return episode.entry_count[0] >= len(episode.states)


@jitable
def finish(episode: Visits) -> int:
    """Returns the number of its steps."""
    episode.over[0] = True
    return int(episode.entry_count[0])
