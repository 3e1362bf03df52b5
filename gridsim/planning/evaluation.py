"""The exact value of a policy: the solution of V = r + γ P V."""

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph
from scipy.sparse.linalg import splu

from gridsim.planning.graphs import Nodes, reached, reversed_graph
from gridsim.planning.model import END_NODE, Model, links, mean_over, policy_directions, restricted_to
from gridsim.world.tables import ActionSets, as_mask
from gridsim.world.transitions import Floats, Mask, States

# Floating point cannot follow a chain for more steps than this.
_HORIZON = 1e12


def evaluate(model: Model, policy: ActionSets, gamma: float) -> Floats:
    """The value of each node. At γ = 1 it may be infinite, or NaN where gains and losses both go on without end."""
    chances = policy_directions(model, policy)
    reward = np.zeros(model.nodes)
    reward[: len(model.inert)] = np.where(model.inert, 0, np.einsum("sd,sd->s", chances, model.reward))
    chain = links(model, chances)
    chain.sum_duplicates()
    wanted = np.append(~model.inert, np.ones(len(model.restarts) + 1, bool))
    values = np.zeros(model.nodes)
    if gamma < 1:
        discount = np.full(model.nodes, gamma)
        discount[len(model.inert) : END_NODE] = 1  # passing through a restart takes no time
        values[wanted] = _solve(sparse.csr_array(chain * discount[:, None]), reward, wanted)
        return values

    endless, gains, loses = _endless_loops(chain, reward, wanted)
    backwards = reversed_graph(chain)
    rises, falls = reached(backwards, gains), reached(backwards, loses)
    finite = wanted & ~(endless | rises | falls)
    values[finite] = _solve_undiscounted(chain, reward, finite)
    values[rises], values[falls] = np.inf, -np.inf
    values[rises & falls] = np.nan
    return values


def value_from(model: Model, policy: ActionSets, gamma: float, starts: States) -> float:
    """Only the states that the policy gets to are solved for, which on a large map are few."""
    taken = as_mask(policy, model.reward.shape[1]) if model.certain else policy_directions(model, policy) > 0
    states = np.flatnonzero(reached(links(model, taken), starts)[: len(policy)])
    values = evaluate(restricted_to(model, states)[0], policy[states], gamma)
    return mean_over(values, np.searchsorted(states, starts))


def _endless_loops(chain: sparse.csr_array, reward: Floats, wanted: Mask) -> tuple[Mask, Nodes, Nodes]:
    """The nodes of loops that are never left, those of them that gain for ever, and those that lose for ever.

    A loop whose gains and losses cancel does both. One that pays nothing does neither, and is worth 0.
    """
    count, group = csgraph.connected_components(chain, connection="strong")
    origins, targets = (group[ends] for ends in chain.nonzero())
    endless = wanted & (np.bincount(origins[origins != targets], minlength=count) == 0)[group]
    gains, loses = (endless & (np.bincount(group, paid, count) > 0)[group] for paid in (reward > 0, reward < 0))
    if (mixed := gains & loses).any():
        net, gross = _solve(chain * (1 - 1e-11), np.stack([reward, np.abs(reward)], axis=1), mixed).T
        balance = (np.bincount(group[mixed], net / gross, count) / np.bincount(group))[group]
        gains &= ~mixed | (balance > -1e-8)
        loses &= ~mixed | (balance < 1e-8)
    return endless, np.flatnonzero(gains), np.flatnonzero(loses)


def _solve_undiscounted(chain: sparse.csr_array, reward: Floats, among: Mask) -> Floats:
    """A way out so unlikely that it takes longer than the horizon would give noise, so the horizon is imposed."""
    try:
        values, durations = _solve(chain, np.stack([reward, np.ones(len(reward))], axis=1), among).T
        if np.all((durations > 0) & (durations < _HORIZON)):
            return np.asarray(values)
    except RuntimeError:  # singular, to rounding
        pass
    return _solve(chain * (1 - 1 / _HORIZON), reward, among)


def _solve(chain: sparse.csr_array, reward: Floats, among: Mask) -> Floats:
    nodes = np.flatnonzero(among)
    if not len(nodes):
        return reward[nodes]
    system = sparse.csc_array(sparse.eye_array(len(nodes), format="csr") - chain[nodes][:, nodes])
    # Pivoting on the diagonal is stable for such a matrix, and keeps even the tiniest values accurate.
    factors = splu(system, permc_spec="COLAMD", diag_pivot_thresh=0, relax=1, panel_size=4)
    return np.asarray(factors.solve(reward[nodes]), float)
