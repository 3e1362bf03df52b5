"""Optimal values: Sutton & Barto (2018), sections 4.3 and 4.4.

Value iteration, in place and outwards from the rewards, settles most worlds in a few sweeps. Where it is slow,
an exact evaluation of the greedy policy jumps ahead, as in policy iteration. At γ = 1, where value iteration
need not settle at all, the policy for a γ just below 1 is found first, and then improved at γ = 1 itself.
"""

from collections.abc import Callable

import numpy as np

from gridsim.jit import Compilable, unsigned
from gridsim.planning.evaluation import evaluate
from gridsim.planning.graphs import reversed_graph, search
from gridsim.planning.model import (
    END_NODE,
    LARGE,
    Model,
    action_values,
    after,
    chance_of,
    links,
    move_values,
    restricted_to,
)
from gridsim.world.states import BLOCK, blocks
from gridsim.world.tables import ActionSets, best_of
from gridsim.world.transitions import STAY, Floats, Mask, States

_ALMOST_ONE, _NEARER_ONE = 1 - 1e-6, 1 - 1e-10
# Sweeps stop when nothing moves by this share. What is left is at most 1 / (1 − γ) times as much.
_SETTLED = 1e-13
_SWEEPS_SUFFICE_UP_TO = 0.999


def optimise(model: Model, gamma: float, goals: Mask, check_cancelled: Callable[[], None]) -> tuple[Floats, ActionSets]:
    """The optimal Q-values, and one action for each state that earns them. `check_cancelled` may raise to give up."""
    discount = min(float(gamma), _ALMOST_ONE)
    q = action_values(model, _iterate_values(model, discount, goals, check_cancelled), discount)
    if gamma <= _SWEEPS_SUFFICE_UP_TO:
        return q, _only(q.argmax(axis=1))
    q, actions = _iterate_policies(model, gamma, q.argmax(axis=1), check_cancelled)
    if np.isneginf(best_of(q)).any():  # a very dear way out may have looked worse than losing a little for ever
        _, actions = _iterate_policies(model, _NEARER_ONE, actions, check_cancelled)
        q, actions = _iterate_policies(model, gamma, actions, check_cancelled)
    return q, _only(actions)


@Compilable
def _sweep(model: Model, values: Floats, gamma: float, backwards: bool) -> bool:
    """V(s) ← max Q(s, a), for each state in turn. Returns whether any value moved."""
    moved, states = False, len(model.inert)
    for node in range(len(model.restarts)):
        total = 0.0
        for start in model.restarts[node]:
            total += values[start]
        values[states + node] = total / max(model.restarts.shape[1], 1)
    for place in range(states):
        state = unsigned(states - 1 - place if backwards else place)
        up, right, down, left = move_values(model, values, gamma, state)
        best = max(max(up, right), max(down, left))
        if model.reward.shape[1] > STAY:
            best = max(best, after(model, values, gamma, state, STAY))
        moved |= abs(best - values[state]) > _SETTLED * abs(best) + 1e-300
        values[state] = best
    return moved


def _iterate_values(model: Model, gamma: float, goals: Mask, check_cancelled: Callable[[], None]) -> Floats:
    check_cancelled()
    order = _outwards(model, goals)
    check_cancelled()
    tried: set[int] = set()
    # From below, good news spreads along a whole path in one sweep. From above it would move one cell.
    values = np.zeros(model.nodes)
    values[order] = _lowest_value(model, gamma)
    while True:
        check_cancelled()
        lined_up, nodes = restricted_to(model, order)  # so that a sweep reads memory from one end to the other
        swept = values[nodes]
        if len(order) > (LARGE if model.certain else LARGE // 10):
            _sweep.prepare(lined_up, swept, gamma, False, must_wait=True)
        for sweep in range(24 if model.certain else 100 if tried else 400):
            check_cancelled()
            if not (moved := _sweep(lined_up, swept, gamma, sweep % 8 == 7 and model.certain)):
                break
        values[nodes] = swept
        if not moved:
            return values
        policy = _only(action_values(model, values, gamma).argmax(axis=1))
        if hash(policy.tobytes()) in tried:  # only rounding is still moving
            return values
        tried.add(hash(policy.tobytes()))
        values = evaluate(model, policy, gamma)
        order = order[np.argsort(-values[order], kind="stable")]


def _iterate_policies(
    model: Model, gamma: float, actions: np.ndarray, check_cancelled: Callable[[], None]
) -> tuple[Floats, np.ndarray]:
    """An action gives way only to a strictly better one, so a walk to the goal is never traded for a wait."""
    tried, states = set(), np.arange(len(actions))
    while True:
        check_cancelled()
        tried.add(hash(actions.tobytes()))
        q = action_values(model, evaluate(model, _only(actions), gamma), gamma)
        held, best = q[states, actions], best_of(q)
        margin = 1e-12 * np.abs(np.where(np.isfinite(held), held, 0))
        better = (best > held + margin) | (np.isnan(held) & (best == np.inf))
        improved = np.where(better, (q == best[:, None]).argmax(axis=1), actions)
        if hash(improved.tobytes()) in tried:
            return q, actions
        actions = improved


def _only(actions: np.ndarray) -> ActionSets:
    return np.asarray(1 << actions, np.uint8)


def _lowest_value(model: Model, gamma: float) -> float:
    """No state is worth less than its best reward, repeated for as long as that move can go on."""
    goes_on, lowest = np.arange(model.nodes) < model.nodes + END_NODE, 0.0
    # Whole tables for the largest map would take 100 MB. The blocks are large, as each one reads every node.
    for rows in blocks(len(model.inert), 8 * BLOCK):
        part = model._replace(
            leads_to=model.leads_to[rows],
            reward=model.reward[rows],
            slip_kind=model.slip_kind[rows],
            inert=model.inert[rows],
        )
        repeated = action_values(part, np.zeros(model.nodes), 0.0) / (1 - gamma * chance_of(part, goes_on))
        lowest = min(lowest, float(best_of(repeated).min()))
    return lowest


def _outwards(model: Model, goals: Mask) -> States:
    """The states by their distance from a reward; then those that can only reach an ending; then the rest."""
    backwards = reversed_graph(links(model, np.ones(model.reward.shape, bool)))
    immediate = np.where(model.inert, -np.inf, best_of(model.reward))
    rewarding = goals | (immediate > max(0, np.median(immediate)))
    placed, order = np.append(model.inert, np.ones(len(model.restarts) + 1, bool)), []
    for sources in (
        np.flatnonzero(rewarding),
        np.array([model.nodes + END_NODE]),
        np.flatnonzero(immediate == immediate.max()),
    ):
        if not placed.all():
            found = search(backwards, sources)[0]
            order.append(found[~placed[found]])
            placed[found] = True
    return np.concatenate([*order, np.flatnonzero(~placed)]).astype(np.uint32)
