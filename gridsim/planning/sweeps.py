"""Bellman backups, and a sweep of them over the states: Sutton & Barto (2018), chapter 4."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from gridsim.jit import Compilable, jitable
from gridsim.planning.model import LARGE, Model, action_values, after, fill_row, model_of, move_values
from gridsim.world.policies import action_chances
from gridsim.world.tables import ActionSets, near_best_sets
from gridsim.world.transitions import STAY, Floats, States, World


class MDP(NamedTuple):
    """A world to plan in, in a form that compiled code can take."""

    model: Model
    states: States
    """Those that a sweep covers, in reading order."""
    gamma: float
    epsilon: float
    """The chance of a random action, whatever the policy says."""
    pi: Floats
    """[set of actions, action]: the chance of taking it."""
    restart_node: States
    """[state]: for a start, the restart that leads to it. Otherwise 0."""


def mdp_of(world: World, gamma: float, epsilon: float = 0.0) -> MDP:
    model, restart_node = model_of(world), np.zeros(world.space.size, np.uint32)
    restart_node[model.restarts] = world.space.size + np.arange(len(model.restarts))[:, None]
    pi = action_chances(np.arange(1 << world.actions, dtype=np.uint8), world.actions, epsilon)
    return MDP(model, np.flatnonzero(~model.inert).astype(np.uint32), float(gamma), float(epsilon), pi, restart_node)


@jitable
def policy_backup(mdp: MDP, policy: ActionSets, V: Floats, s: int) -> float:
    """Σₐ π(a|s) Σ p(s′,r|s,a) [r + γ V(s′)]"""
    return _mean_q(mdp, V, s, mdp.pi[policy[s]])


@jitable
def optimal_backup(mdp: MDP, policy: ActionSets, V: Floats, s: int) -> float:
    """maxₐ Σ p(s′,r|s,a) [r + γ V(s′)]"""
    best = max(move_values(mdp.model, V, mdp.gamma, s))
    if mdp.pi.shape[1] > STAY:
        best = max(best, after(mdp.model, V, mdp.gamma, s, STAY))
    return (1 - mdp.epsilon) * best + mdp.epsilon * _mean_q(mdp, V, s, mdp.pi[-1]) if mdp.epsilon else best


@jitable
def _mean_q(mdp: MDP, V: Floats, s: int, pi: Floats) -> float:
    up, right, down, left = move_values(mdp.model, V, mdp.gamma, s)
    mean: float = (pi[0] * up + pi[1] * right) + (pi[2] * down + pi[3] * left)
    if len(pi) > STAY:
        mean += pi[STAY] * after(mdp.model, V, mdp.gamma, s, STAY)
    return mean


Sweep = Compilable[[MDP, ActionSets, Floats, Floats], float]


def _sweep_of(backup: Callable[[MDP, ActionSets, Floats, int], float]) -> Sweep:
    def sweep(mdp: MDP, policy: ActionSets, V: Floats, new_V: Floats) -> float:
        """Returns Δ, the largest change. To work in place, give it the same array twice."""
        delta = 0.0
        for i in range(len(mdp.states)):
            s = mdp.states[i]
            v = backup(mdp, policy, V, s)
            delta = max(delta, math.fabs(v - V[s]))
            _store(mdp, new_V, s, v)
        return delta

    return Compilable(sweep, f"sweep-{backup.__name__}")


@jitable
def _store(mdp: MDP, V: Floats, s: int, v: float) -> None:
    """V(s) ← v. A restart is worth the mean of the starts, so that moves with it."""
    node, starts = mdp.restart_node[s], mdp.model.restarts.shape[1]
    if node:
        V[node] = V[node] - V[s] / starts + v / starts
    V[s] = v


policy_sweep, optimal_sweep = _sweep_of(policy_backup), _sweep_of(optimal_backup)


def swept(sweep: Sweep, mdp: MDP, policy: ActionSets, V: Floats, *, in_place: bool) -> tuple[Floats, float]:
    """The values after a sweep, and its largest change. `V` stays as it is, so that it can be gone back to."""
    new_V = V.copy()
    if len(mdp.states) > LARGE:
        sweep.prepare(mdp, policy, V, new_V, must_wait=True)
    delta = sweep(mdp, policy, new_V if in_place else V, new_V)
    return new_V, float(delta)


def greedy_policy(mdp: MDP, V: Floats) -> ActionSets:
    """argmaxₐ Σ p(s′,r|s,a) [r + γ V(s′)], with every action that ties."""
    return near_best_sets(action_values(mdp.model, V, mdp.gamma))


@Compilable
def _retrace(mdp: MDP, V: Floats, new_V: Floats, q: Floats) -> None:
    for s in mdp.states:
        fill_row(mdp.model, V, mdp.gamma, q, s)
        _store(mdp, V, s, new_V[s])


def q_read_in_place(mdp: MDP, V: Floats, new_V: Floats) -> Floats:
    """[state, action]: what each backup saw, in the sweep in place that led from `V` to `new_V`."""
    arguments = mdp, V.copy(), new_V, np.zeros(mdp.model.reward.shape)
    if len(mdp.states) > LARGE:
        _retrace.prepare(*arguments, must_wait=True)
    _retrace(*arguments)
    return arguments[-1]
