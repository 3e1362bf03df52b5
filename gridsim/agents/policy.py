"""Choosing an action from a state's Q-values: Sutton & Barto (2018), section 2.2."""

from gridsim.agents.transition import BEST, EXPLORING, TIE
from gridsim.jit import jitable
from gridsim.world.rng import Rng, randint, uniform
from gridsim.world.transitions import Floats


@jitable
def epsilon_greedy(values: Floats, epsilon: float, rng: Rng) -> tuple[int, int]:
    """An action and the reason for it: any action with chance ε, or else a best one."""
    if uniform(rng) < epsilon:
        return randint(rng, len(values)), EXPLORING
    return greedy(values, rng)


@jitable
def greedy(values: Floats, rng: Rng) -> tuple[int, int]:
    """Ties are broken at random."""
    best, choice, ties = max(values), 0, 0
    for action in range(len(values)):
        if values[action] == best:
            ties += 1
            if ties == 1 or randint(rng, ties) == 0:
                choice = action
    return choice, BEST if ties == 1 else TIE
