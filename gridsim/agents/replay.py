"""Experience replay: the latest transitions, kept to be learned from again."""

from typing import NamedTuple

import numpy as np

from gridsim.agents.transition import Transition
from gridsim.jit import jitable
from gridsim.world.rng import Rng, randint
from gridsim.world.transitions import Counts, Floats, States


class Replay(NamedTuple):
    """A ring, in which the newest takes the place of the oldest."""

    moves: States
    """[slot]: s, a, s′, and 1 if it terminated."""
    rewards: Floats
    seen: Counts
    """How many it has been given."""


def new_replay(slots: int) -> Replay:
    return Replay(np.zeros((slots, 4), np.uint32), np.zeros(slots), np.zeros(1, np.int64))


@jitable
def remember(replay: Replay, transition: Transition) -> None:
    slot = replay.seen[0] % len(replay.rewards)
    move, replay.rewards[slot] = replay.moves[slot], transition.reward
    move[0], move[1], move[2], move[3] = (
        transition.state,
        transition.action,
        transition.next_state,
        transition.terminated,
    )
    replay.seen[0] += 1


@jitable
def slots_filled(replay: Replay) -> int:
    return min(replay.seen[0], len(replay.rewards))


@jitable
def sample(replay: Replay, rng: Rng, batch: States) -> None:
    """Fills the batch with slots, drawn evenly and with replacement."""
    for i in range(len(batch)):
        batch[i] = randint(rng, slots_filled(replay))


def resized(replay: Replay, slots: int) -> Replay:
    """With as many of the latest as fit."""
    new, kept = new_replay(slots), min(slots_filled(replay), slots)
    latest = np.arange(replay.seen[0] - kept, replay.seen[0]) % len(replay.rewards)
    new.moves[:kept], new.rewards[:kept], new.seen[0] = replay.moves[latest], replay.rewards[latest], kept
    return new
