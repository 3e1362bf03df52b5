"""Policy evaluation, policy iteration and value iteration: Sutton & Barto (2018), sections 4.1, 4.3 and 4.4.

Each yields where it stands after every sweep and every improvement, and can carry on from any of those.
"""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from gridsim.planning.sweeps import MDP, Sweep, greedy_policy, optimal_sweep, policy_sweep, swept
from gridsim.world.schema import Method, Planning
from gridsim.world.tables import ActionSets
from gridsim.world.transitions import Floats


class Iterate(NamedTuple):
    V: Floats
    """[node]"""
    policy: ActionSets
    sweeps: int = 0
    delta: float = math.inf
    """The largest change in the last sweep. It is infinite until this policy has had one."""
    improvements: int = 0
    sweeps_this_round: int = 0
    stable: bool = False
    """The values had settled, and improving the policy changed nothing."""


def policy_evaluation(mdp: MDP, now: Iterate, how: Planning) -> Iterator[Iterate]:
    while now.delta >= how.theta:
        yield (now := _sweep(policy_sweep, mdp, now, how))


def value_iteration(mdp: MDP, now: Iterate, how: Planning) -> Iterator[Iterate]:
    while now.delta >= how.theta:
        yield (now := _sweep(optimal_sweep, mdp, now, how))


def policy_iteration(mdp: MDP, now: Iterate, how: Planning) -> Iterator[Iterate]:
    while not now.stable:
        # Policy evaluation.
        while now.delta >= how.theta and now.sweeps_this_round != how.eval_sweeps:
            yield (now := _sweep(policy_sweep, mdp, now, how))

        # Policy improvement.
        policy = greedy_policy(mdp, now.V)
        stable = now.delta < how.theta and np.array_equal(policy[mdp.states], now.policy[mdp.states])
        yield (now := Iterate(now.V, policy, now.sweeps, improvements=now.improvements + 1, stable=stable))


METHODS: dict[Method, Callable[[MDP, Iterate, Planning], Iterator[Iterate]]] = {
    "value-iteration": value_iteration,
    "policy-iteration": policy_iteration,
    "evaluation": policy_evaluation,
}


def _sweep(sweep: Sweep, mdp: MDP, now: Iterate, how: Planning) -> Iterate:
    V, delta = swept(sweep, mdp, now.policy, now.V, in_place=how.in_place)
    return Iterate(V, now.policy, now.sweeps + 1, delta, now.improvements, now.sweeps_this_round + 1)
