"""One move from the transition table: drawn at random, or with all the ways that it can turn out."""

import itertools
from typing import NamedTuple

from gridsim.jit import jitable
from gridsim.world.chance import Rng, below, uniform
from gridsim.world.transitions import ENDS, NOISY, RESTARTS, STAY, States, World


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


def outcomes(world: World, state: int, action: int) -> list[tuple[float, int, float, bool]]:
    """(probability, next state, reward, ended), as Gymnasium's toy-text environments list them."""
    if world.wall[state] or world.terminal[state]:
        return [(1.0, state, 0.0, True)]
    slip = 0.0 if action == STAY else world.slip.item(state)
    ways = {(action + turn) % 4: slip / len(world.slip_turns) for turn in world.slip_turns.tolist()} | {
        action: 1 - slip
    }
    listed = []
    for direction, chance in ways.items():
        events, reward = world.events.item(state, direction), world.reward.item(state, direction)
        arrivals = world.starts.tolist() if events & RESTARTS else [world.next_state.item(state, direction)]
        tosses = [*itertools.product(*[(-size, size) for size in world.noise[state, direction].tolist() if size])]
        share = chance / len(arrivals) / len(tosses)
        listed += [(share, to, reward + sum(toss), bool(events & ENDS)) for to in arrivals for toss in tosses if share]
    return listed
