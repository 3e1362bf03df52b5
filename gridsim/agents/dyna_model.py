"""Dyna's model of the world: what each move did the last time."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridsim.agents.transition import NO_ACTION, Highlight
from gridsim.jit import jitable
from gridsim.world.rng import Rng, randint
from gridsim.world.settings import Settings
from gridsim.world.transitions import Counts, Floats, Mask

_TERMINATED = -1
_MOST_SHOWN = 64


class Model(NamedTuple):
    """A move that was never tried is taken to stay put for nothing."""

    next_states: NDArray[np.int32]
    rewards: Floats
    last_tried: Counts
    seen_states: NDArray[np.int32]
    seen_count: Counts
    planned_states: NDArray[np.int32]
    planned_actions: NDArray[np.int32]

    @classmethod
    def new(cls, Q: Floats, settings: Settings) -> "Model":
        stay_put = np.repeat(np.arange(len(Q), dtype=np.int32)[:, None], Q.shape[1], axis=1)
        seen = np.zeros(len(Q), np.int32), np.zeros(1, np.int64)
        planned = np.zeros(_MOST_SHOWN, np.int32), np.full(_MOST_SHOWN, NO_ACTION, np.int32)
        return cls(stay_put, np.zeros(Q.shape), np.zeros(Q.shape, np.int64), *seen, *planned)

    def on_interrupt(self, Q: Floats, cleared: Mask) -> None:
        """It is kept in a world that has changed, but no move is made from a cell that now ends the episode."""
        seen = self.seen_states[: self.seen_count[0]]
        seen, states = seen[~cleared[seen]], np.flatnonzero(cleared)
        self.seen_states[: len(seen)], self.seen_count[0] = seen, len(seen)
        self.next_states[states], self.rewards[states], self.last_tried[states] = states[:, None], 0, 0

    def highlights(self) -> list[Highlight]:
        moves = zip(self.planned_states.tolist(), self.planned_actions.tolist(), strict=True)
        return [Highlight(state, action) for state, action in moves if action != NO_ACTION]


@jitable
def remember(model: Model, s: int, a: int, r: float, s_: int, terminated: bool, t: int) -> None:
    if not max(model.last_tried[s]) and model.seen_count[0] < len(model.seen_states):
        model.seen_states[model.seen_count[0]] = s
        model.seen_count[0] += 1
    model.next_states[s, a], model.rewards[s, a], model.last_tried[s, a] = _TERMINATED if terminated else s_, r, t
    for i in range(_MOST_SHOWN):
        model.planned_actions[i] = NO_ACTION


@jitable
def recall(model: Model, s: int, a: int, i: int) -> tuple[float, int, bool]:
    """r, s′ and terminated, for this step's planning update number i."""
    if i < _MOST_SHOWN:
        model.planned_states[i], model.planned_actions[i] = s, a
    return model.rewards[s, a], int(model.next_states[s, a]), model.next_states[s, a] == _TERMINATED


@jitable
def random_seen_state(model: Model, rng: Rng) -> int:
    return int(model.seen_states[randint(rng, min(model.seen_count[0], len(model.seen_states)))])


@jitable
def random_tried_action(model: Model, s: int, actions: int, rng: Rng) -> int:
    tried, chosen = 0, 0
    for a in range(actions):
        tried += int(model.last_tried[s, a] > 0)
    lot = randint(rng, tried)
    for a in range(actions):
        if model.last_tried[s, a] > 0:
            chosen, lot = a if lot == 0 else chosen, lot - 1
    return chosen
