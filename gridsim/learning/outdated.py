"""The moves that the agent learned about in a world that has since changed."""

from typing import NamedTuple

import numpy as np

from gridsim.learning.history import Counts
from gridsim.world.transitions import ENDS, Floats, Mask, World

# At α = 0.5, this many tries leave a sixteenth of the old belief.
_TRIES_TO_RELEARN = 4


class Outdated(NamedTuple):
    moves: Counts
    """Places in a flattened [state, action] table."""
    visits_then: Counts
    believed_states: Counts
    believed_rewards: Floats
    """What each move did when it was learned. If the world changes back, it is up to date again."""

    def not_relearned(self, visits: Counts) -> "Outdated":
        return self._where(visits.ravel()[self.moves] - self.visits_then < _TRIES_TO_RELEARN)

    def after_change(self, old: World, new: World, visits: Counts) -> "Outdated":
        led_to, leads_to = (
            np.where(world.events & ENDS, -1, world.next_state.astype(np.int64)).ravel() for world in (old, new)
        )
        paid, pays, earlier = old.reward.ravel(), new.reward.ravel(), self.not_relearned(visits)
        moves = np.flatnonzero(((led_to != leads_to) | (paid != pays)) & (visits.ravel() > 0))
        moves = moves[~np.isin(moves, earlier.moves)]
        both = Outdated._make(map(np.append, earlier, (moves, visits.ravel()[moves], led_to[moves], paid[moves])))
        return both._where((both.believed_states != leads_to[both.moves]) | (both.believed_rewards != pays[both.moves]))

    def _where(self, kept: Mask) -> "Outdated":
        return Outdated._make(part[kept] for part in self)


NOTHING_OUTDATED = Outdated(np.zeros(0, np.int64), np.zeros(0, np.int64), np.zeros(0, np.int64), np.zeros(0))
