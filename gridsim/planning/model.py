"""The transition table as something to sum over.

More nodes follow the states: those that a restart passes through on its way to a start, and last one for "the episode
is over". A vector of values has an entry for each of them too.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from gridsim.jit import Compilable, jitable
from gridsim.planning.graphs import Nodes
from gridsim.world.policies import action_chances
from gridsim.world.tables import ActionSets
from gridsim.world.transitions import ENDS, RESTARTS, STAY, Floats, Mask, States, World

END_NODE = -1
# With more states than this, plain Python would be slower than waiting for the machine code.
LARGE = 2000


class Model(NamedTuple):
    leads_to: States
    """[state, direction]: a node."""
    reward: Floats
    slip_kind: NDArray[np.uint16]
    direction_chances: Floats
    certain: bool
    """No move can slip."""
    restarts: States
    """[restart node, start]: where each leads. There is one for each set of items, as a restart keeps them."""
    inert: Mask
    """[state]: a wall or an ending, from which no move is made."""

    @property
    def starts(self) -> States:
        return np.asarray(self.restarts[0])

    @property
    def nodes(self) -> int:
        return len(self.inert) + len(self.restarts) + 1


def model_of(world: World) -> Model:
    states, inert = world.space.size, world.wall | world.terminal
    leads_to, falls = world.next_state.copy(), world.events & RESTARTS > 0
    leads_to[falls] = states + world.space.collected(leads_to[falls])
    sets = np.arange(world.space.sets if falls.any() else 1)[:, None]
    restarts = world.space.encode(world.space.decode(world.starts), sets).astype(np.uint32)
    leads_to[(world.events & ENDS > 0) | inert[:, None]] = states + len(restarts)
    certain = not world.slip[~inert].any()
    return Model(leads_to, world.reward, world.slip_kind, world.direction_chances, certain, restarts, inert)


def restricted_to(model: Model, states: Nodes) -> tuple[Model, Nodes]:
    """Those states alone, numbered in that order, and the old number of each node. A move to any other state ends."""
    nodes = np.concatenate([states, np.arange(len(model.inert), model.nodes)], dtype=np.intp)
    numbers = np.full(model.nodes, len(nodes) + END_NODE, np.uint32)
    numbers[nodes] = np.arange(len(nodes))
    leads_to, reward = numbers[model.leads_to.take(states, axis=0)], model.reward.take(states, axis=0)
    restarts, slip_kind, inert = numbers[model.restarts], model.slip_kind[states], model.inert[states]
    return model._replace(leads_to=leads_to, reward=reward, slip_kind=slip_kind, restarts=restarts, inert=inert), nodes


@jitable
def after(model: Model, values: Floats, gamma: float, state: int, direction: int) -> float:
    """r + γ V(s′), for a move that does go in this direction."""
    result: float = model.reward[state, direction] + gamma * values[model.leads_to[state, direction]]
    return result


@jitable
def move_values(model: Model, values: Floats, gamma: float, state: int) -> tuple[float, float, float, float]:
    """Q(s, a) for up, right, down and left."""
    up, right = after(model, values, gamma, state, 0), after(model, values, gamma, state, 1)
    down, left = after(model, values, gamma, state, 2), after(model, values, gamma, state, 3)
    chances = model.direction_chances[model.slip_kind[state], 0]  # every move slips alike
    ahead, aside, back = chances[0], chances[1], chances[2]
    sideways, up_or_down = aside * (right + left), aside * (up + down)
    return (
        ahead * up + back * down + sideways,
        ahead * right + back * left + up_or_down,
        ahead * down + back * up + sideways,
        ahead * left + back * right + up_or_down,
    )


@jitable
def fill_row(model: Model, values: Floats, gamma: float, q: Floats, state: int) -> None:
    q[state, 0], q[state, 1], q[state, 2], q[state, 3] = move_values(model, values, gamma, state)
    if q.shape[1] > STAY:
        q[state, STAY] = after(model, values, gamma, state, STAY)


@Compilable
def _fill(model: Model, values: Floats, gamma: float, q: Floats) -> None:
    for state in range(len(q)):
        if not model.inert[state]:
            fill_row(model, values, gamma, q, state)


def action_values(model: Model, values: Floats, gamma: float) -> Floats:
    """Q(s, a), given the value of every node."""
    q, finite = np.zeros(model.reward.shape), np.isfinite(values)
    arguments = model, np.where(finite, values, 0.0), float(gamma), q
    if len(q) > LARGE:
        _fill.prepare(*arguments, must_wait=True)
    _fill(*arguments)
    if not finite.all():
        rises, falls = (chance_of(model, ~finite & (values != other)) > 0 for other in (-np.inf, np.inf))
        q[rises], q[falls] = np.inf, -np.inf
        q[rises & falls] = np.nan
    return q


def chance_of(model: Model, nodes: Mask) -> Floats:
    """[state, action]: of leading to one of these nodes."""
    return action_values(model._replace(reward=np.zeros(model.reward.shape)), nodes.astype(float), 1.0)


def node_values(model: Model, state_values: Floats) -> Floats:
    return np.append(state_values, [*(mean_over(state_values, starts) for starts in model.restarts), 0.0])


def mean_over(values: Floats, states: Nodes) -> float:
    with np.errstate(invalid="ignore"):  # +∞ and −∞ together are undefined
        return float(values[states].mean()) if len(states) else 0.0


def policy_directions(model: Model, policy: ActionSets) -> Floats:
    """[state, direction], when each state's actions are taken equally often."""
    chances = action_chances(policy, model.reward.shape[1])
    if model.certain:
        return chances
    mixed = np.zeros(chances.shape)
    for action, chance in enumerate(chances.T):
        mixed += chance[:, None] * model.direction_chances[:, action].take(model.slip_kind, axis=0)
    return mixed


def with_random_actions(model: Model, epsilon: float) -> Model:
    """For `policy_directions`: with chance ε, any action is taken in place of the one chosen."""
    chances = model.direction_chances
    mixed = (1 - epsilon) * chances + epsilon * chances.mean(axis=1, keepdims=True)
    return model._replace(direction_chances=mixed, certain=False) if epsilon else model


def links(model: Model, weights: Floats | Mask) -> sparse.csr_array:
    """[node, node], from a weight for each state and direction. Restarts go on to each start evenly."""
    used = weights > 0
    counts = np.append(used.sum(axis=1, dtype=np.int32), np.array([*map(len, model.restarts), 0], np.int32))
    data = np.append(weights[used], np.full(model.restarts.size, 1 / max(len(model.starts), 1), weights.dtype))
    columns = np.append(model.leads_to[used], model.restarts).view(np.int32)
    rows = np.cumulative_sum(counts, dtype=np.int32, include_initial=True)
    return sparse.csr_array((data, columns, rows), shape=(model.nodes, model.nodes))
