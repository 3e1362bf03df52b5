"""Deep Q-networks: Mnih et al. (2015), and Sutton & Barto (2018), section 16.5."""

from typing import NamedTuple

import numpy as np

from gridsim.agents.adam import Adam, adam_step
from gridsim.agents.features import Features
from gridsim.agents.network import Network, backward, forward, units
from gridsim.agents.replay import Replay, remember, sample
from gridsim.agents.transition import NO_ACTION, Transition, Update
from gridsim.jit import jitable
from gridsim.simd import Singles, each
from gridsim.world.rng import Rng
from gridsim.world.transitions import Counts, Floats, States


class Target(NamedTuple):
    """The target network. It stands still between copies, so its value for a state is worked out only once."""

    theta: Singles
    every: int
    best: Floats
    """[state]: max Q⁻(s, a)"""
    known: Counts
    """[state]: under which copy that was worked out."""
    copies: Counts


class Batch(NamedTuple):
    slots: States
    """In the replay memory."""
    states: States
    gradient: Singles
    theta_before: Singles


class Dqn(NamedTuple):
    features: Features
    net: Network
    theta: Singles
    target: Target
    replay: Replay
    batch: Batch
    adam: Adam


@jitable
def dqn(model: Dqn, step: Transition, Q_s: Floats, alpha: float, gamma: float, rng: Rng) -> Update:
    """It reports this step's own target, though that counts only when the step is drawn for a batch."""
    remember(model.replay, step)
    sample(model.replay, rng, model.batch.slots)
    _look_ahead(model, step.next_state)
    target = step.reward if step.terminated else step.reward + gamma * model.target.best[step.next_state]

    loss_gradient(model, gamma)
    _copy(model.theta, model.batch.theta_before)
    adam_step(model.adam, model.theta, model.batch.gradient)

    if step.time % model.target.every == 0:
        _copy(model.theta, model.target.theta)
        model.target.copies[0] += 1
    # No α says how far this one value moved.
    return Update(step.state, step.action, Q_s[step.action], 0.0, step.reward, gamma, target, 1, NO_ACTION, 0)


@jitable
def loss_gradient(model: Dqn, gamma: float) -> None:
    """Of the batch's mean Huber loss: ½δ² up to |δ| = 1 and then straight, so that no one error swamps the rest."""
    net, batch, moves, rows = model.net, model.batch, model.replay.moves, len(model.batch.slots)
    for i in range(rows):
        batch.states[i] = moves[batch.slots[i], 0]
    Q = q_of(model.features, net, model.theta, batch.states[:rows])
    slope = units(net, net.delta, len(net.sizes) - 1, rows)
    _clear(net.delta[-1][: slope.size])
    for i in range(rows):
        slot = batch.slots[i]
        a, r, s_, terminated = moves[slot, 1], model.replay.rewards[slot], moves[slot, 2], moves[slot, 3]
        target = r if terminated else r + gamma * model.target.best[s_]
        slope[i, a] = -min(max(target - Q[i, a], -1.0), 1.0) / rows
    backward(net, model.theta, rows, batch.gradient)


@jitable
def q_of(features: Features, net: Network, theta: Singles, states: States) -> Singles:
    """[state, action], and a spare column. The next pass overwrites it."""
    x = units(net, net.h, 0, len(states))
    _clear(net.h[0][: x.size])
    for i in range(len(states)):
        x[i, -1] = 1
        for k in range(features.index.shape[1]):
            x[i, features.index[states[i], k]] = features.value[states[i], k]
    return forward(net, theta, len(states))


@jitable
def predict(model: Dqn, s: int, Q_s: Floats) -> None:
    model.batch.states[0] = s
    Q = q_of(model.features, model.net, model.theta, model.batch.states[:1])
    for a in each(len(Q_s)):
        Q_s[a] = Q[0, a]


@jitable
def _look_ahead(model: Dqn, next_state: int) -> None:
    """Asks the target network about the next states, of the batch and of this step, that it has not valued yet."""
    target, slots, states, count = model.target, model.batch.slots, model.batch.states, 0
    for i in range(len(slots) + 1):
        s_ = np.int64(model.replay.moves[slots[i], 2] if i < len(slots) else next_state)
        if target.known[s_] != target.copies[0]:
            target.known[s_], states[count], count = target.copies[0], s_, count + 1
    if count:
        Q = q_of(model.features, model.net, target.theta, states[:count])
        for i in range(count):
            target.best[states[i]] = max(Q[i, :-1])


@jitable
def _copy(source: Singles, to: Singles) -> None:
    for i in each(len(source)):
        to[i] = source[i]


@jitable
def _clear(numbers: Singles) -> None:
    for i in each(len(numbers)):
        numbers[i] = 0
