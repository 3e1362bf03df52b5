"""Choosing an action from a state's Q-values: Sutton & Barto (2018), sections 2.2 and 2.8."""

import math
from typing import NamedTuple

from gridsim.agents.transition import BEST, EXPLORING, SOFTMAX, TIE
from gridsim.jit import jitable
from gridsim.world.rng import Rng, bernoulli, randint, uniform
from gridsim.world.transitions import STAY, Floats


class Softmax(NamedTuple):
    temperature: float
    chances: Floats
    """[2, action]: in the latest choice, and in the one before it."""


@jitable
def choose_action(values: Floats, epsilon: float, softmax: Softmax | None, rng: Rng) -> tuple[int, int]:
    if softmax is None:
        return epsilon_greedy(values, epsilon, rng)
    return softmax_choice(values, softmax, rng), SOFTMAX


@jitable
def expected_value(values: Floats, epsilon: float, softmax: Softmax | None) -> float:
    """Σₐ π(a) Q(a), where π is how `choose_action` chooses."""
    if softmax is None:
        return epsilon * sum(values) / len(values) + (1 - epsilon) * max(values)
    weighted, total = 0.0, 0.0
    for a in range(len(values)):
        weight = _weight(values, a, softmax.temperature)
        weighted, total = weighted + weight * values[a], total + weight
    return weighted / total


@jitable
def epsilon_greedy(values: Floats, epsilon: float, rng: Rng) -> tuple[int, int]:
    """An action and the reason for it: any action with chance ε, or else a best one."""
    if bernoulli(rng, epsilon):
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


@jitable
def softmax_choice(values: Floats, softmax: Softmax, rng: Rng) -> int:
    """π(a) is in proportion to exp(Q(a) / τ)."""
    pi, earlier = softmax.chances[0], softmax.chances[1]
    for a in range(len(values)):
        earlier[a], pi[a] = pi[a], _weight(values, a, softmax.temperature)
    total, lot, choice = sum(pi), uniform(rng), 0
    for a in range(len(values)):
        pi[a] /= total
        if lot >= 0 and pi[a] > 0:
            choice, lot = a, lot - pi[a]
    return choice


@jitable
def _weight(values: Floats, a: int, temperature: float) -> float:
    """Taking the best value from each leaves the chances as they are, and keeps exp from overflowing."""
    return math.exp(float(values[a] - max(values)) / temperature)


@jitable
def one_of(actions: int, rng: Rng) -> int:
    """Evenly, from a set that has a bit for each action."""
    choice, seen = 0, 0
    for action in range(STAY + 1):
        if actions >> action & 1:
            seen += 1
            if seen == 1 or randint(rng, seen) == 0:
                choice = action
    return choice
