"""The moves that the agent learned about in a world that has since changed."""

from typing import NamedTuple

import numpy as np

from gridsim.world.transitions import ENDS, Counts, Floats, Mask, World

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
        differs = (
            (old.next_state != new.next_state) | (old.reward != new.reward) | ((old.events ^ new.events) & ENDS > 0)
        )
        earlier, moves = self.not_relearned(visits), np.flatnonzero(differs & (visits > 0))
        moves = moves[~np.isin(moves, earlier.moves)]
        both = Outdated._make(map(np.append, earlier, (moves, visits.ravel()[moves], *_outcomes(old, moves))))
        states, rewards = _outcomes(new, both.moves)
        return both._where((both.believed_states != states) | (both.believed_rewards != rewards))

    def _where(self, kept: Mask) -> "Outdated":
        return Outdated._make(part[kept] for part in self)


def _outcomes(world: World, moves: Counts) -> tuple[Counts, Floats]:
    """An ending is the state −1."""
    events, states, rewards = (table.ravel()[moves] for table in (world.events, world.next_state, world.reward))
    return np.where(events.astype(int) & ENDS, -1, states.astype(np.int64)), rewards.astype(float)


NOTHING_OUTDATED = Outdated(np.zeros(0, np.int64), np.zeros(0, np.int64), np.zeros(0, np.int64), np.zeros(0))
