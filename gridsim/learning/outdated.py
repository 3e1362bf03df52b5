"""The moves that the agent learned about in a world that has since changed."""

from typing import NamedTuple

import numpy as np

from gridsim.learning.history import Counts
from gridsim.world.transitions import ENDS, World

# At α = 0.5, this many tries leave a sixteenth of the old belief.
_TRIES_TO_RELEARN = 4


class Outdated(NamedTuple):
    moves: Counts
    """Places in a flattened [state, action] table."""
    visits_then: Counts

    def not_relearned(self, visits: Counts) -> "Outdated":
        waiting = visits.ravel()[self.moves] - self.visits_then < _TRIES_TO_RELEARN
        return Outdated(self.moves[waiting], self.visits_then[waiting])

    def after_change(self, old: World, new: World, visits: Counts) -> "Outdated":
        differs = (
            (old.next_state != new.next_state) | (old.reward != new.reward) | ((old.events ^ new.events) & ENDS > 0)
        )
        differs |= (old.slip != new.slip)[:, None]
        moves, before = np.flatnonzero(differs & (visits > 0)), self.not_relearned(visits)
        kept = ~np.isin(before.moves, moves)
        return Outdated(
            np.append(before.moves[kept], moves), np.append(before.visits_then[kept], visits.ravel()[moves])
        )


NOTHING_OUTDATED = Outdated(np.zeros(0, np.int64), np.zeros(0, np.int64))
