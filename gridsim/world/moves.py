"""One move from the transition table: drawn at random, or with all the ways that it can turn out."""

import itertools
from typing import NamedTuple

from gridsim.jit import jitable, unsigned, with_width
from gridsim.world.rng import Rng, randint
from gridsim.world.slip import sample_direction
from gridsim.world.transitions import ENDS, NOISY, RESTARTS, States, World


class Move(NamedTuple):
    direction: int
    """The way that it went: not the action, if it slipped."""
    reward: float
    next_state: int
    events: int


@jitable
def sample_move(world: World, rng: Rng, state: int, action: int) -> Move:
    state, action = unsigned(state), unsigned(action)
    direction = unsigned(sample_direction(world.slip[state], world.slip_directions, rng, action))
    reward = with_width(world.reward, len(world.directions))[state, direction]
    next_state = with_width(world.next_state, len(world.directions))[state, direction]
    events = with_width(world.events, len(world.directions))[state, direction]
    if events & (NOISY | RESTARTS):
        if events & NOISY:
            for coin in range(2):
                reward += world.noise[state, direction, coin] * (2 * randint(rng, 2) - 1)
        if events & RESTARTS:
            next_state = next_state - world.starts[0] + world.starts[randint(rng, len(world.starts))]
    return Move(direction, float(reward), unsigned(next_state), int(events))


@jitable
def sample_start(starts: States, rng: Rng) -> int:
    return unsigned(starts[randint(rng, len(starts)) if len(starts) > 1 else 0])


def outcomes(world: World, state: int, action: int) -> list[tuple[float, int, float, bool]]:
    """(probability, next state, reward, terminated), as Gymnasium's toy-text environments list them."""
    if world.wall[state] or world.terminal[state]:
        return [(1.0, state, 0.0, True)]
    listed = []
    for direction, chance in enumerate(world.direction_chances[world.slip_kind[state], action].tolist()):
        events, reward = world.events.item(state, direction), world.reward.item(state, direction)
        first = world.next_state.item(state, direction)
        arrivals = (world.starts - world.starts[0] + first).tolist() if events & RESTARTS else [first]
        tosses = [*itertools.product(*[(-size, size) for size in world.noise[state, direction].tolist() if size])]
        share = chance / len(arrivals) / len(tosses)
        listed += [(share, to, reward + sum(toss), bool(events & ENDS)) for to in arrivals for toss in tosses if share]
    return listed
