"""Drawing one move from the transition table."""

from typing import NamedTuple

from gridsim.jit import jitable
from gridsim.world.chance import Rng, below, uniform
from gridsim.world.transitions import NOISY, RESTARTS, STAY, States, World


class Move(NamedTuple):
    direction: int
    """The way that it went: not the action, if it slipped."""
    reward: float
    next_state: int
    events: int


@jitable
def make_move(world: World, rng: Rng, state: int, action: int) -> Move:
    direction = action
    if world.slip[state] > 0 and action != STAY and uniform(rng) < world.slip[state]:
        direction = (action + world.slip_turns[below(rng, len(world.slip_turns))]) % 4
    reward = world.reward[state, direction]
    next_state = world.next_state[state, direction]
    events = world.events[state, direction]
    if events & (NOISY | RESTARTS):
        if events & NOISY:
            for coin in range(2):
                reward += world.noise[state, direction, coin] * (2 * below(rng, 2) - 1)
        if events & RESTARTS:
            next_state = world.starts[below(rng, len(world.starts))]
    return Move(int(direction), float(reward), int(next_state), int(events))


@jitable
def draw_start(starts: States, rng: Rng) -> int:
    return int(starts[below(rng, len(starts)) if len(starts) > 1 else 0])
