"""Dyna-Q and Dyna-Q+: Sutton & Barto (2018), sections 8.2 and 8.3."""

import math
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridsim.i18n import N_, _
from gridsim.jit import jitable
from gridsim.learning.agent import NO_ACTION, Agent, Step, Update, best_value, nudge
from gridsim.learning.algorithm import Algorithm, Telling, Touch
from gridsim.learning.algorithms.q_learning import q_learning
from gridsim.learning.history import Counts
from gridsim.world.chance import below
from gridsim.world.schema import Settings
from gridsim.world.transitions import Floats, Mask

ENDED = -1
_MOST_SHOWN = 64


class Model(NamedTuple):
    """What each move did the last time. One that was never tried is taken to stay put for nothing."""

    next_states: NDArray[np.int32]
    rewards: Floats
    last_tried: Counts
    seen_states: NDArray[np.int32]
    seen_count: Counts
    planned_states: NDArray[np.int32]
    planned_actions: NDArray[np.int32]


@jitable
def dyna_q(agent: Agent, step: Step) -> Update:
    """Q-learning on the real step, and then on moves that it remembers."""
    remember(agent, step)
    update = q_learning(agent, step)
    for turn in range(agent.extras.planning_steps):
        state, action, tried = seen_state(agent), 0, 0
        for each in range(len(agent.actions)):
            tried += agent.memory.last_tried[state, each] > 0
        lot = below(agent.rng, tried)
        for each in range(len(agent.actions)):
            if agent.memory.last_tried[state, each] > 0:
                action, lot = each if lot == 0 else action, lot - 1
        plan(agent, turn, state, action, 0.0)
    return update


@jitable
def dyna_q_plus(agent: Agent, step: Step) -> Update:
    """As Dyna-Q, but it plans with untried moves too, and with a bonus of κ√τ for a move not tried for τ steps."""
    remember(agent, step)
    update = q_learning(agent, step)
    for turn in range(agent.extras.planning_steps):
        state, action = seen_state(agent), below(agent.rng, len(agent.actions))
        plan(
            agent,
            turn,
            state,
            action,
            agent.extras.kappa * math.sqrt(step.time - agent.memory.last_tried[state, action]),
        )
    return update


@jitable
def remember(agent: Agent, step: Step) -> None:
    model, seen = agent.memory, False
    for action in range(len(agent.actions)):
        seen |= model.last_tried[step.state, action] > 0
    if not seen and model.seen_count[0] < len(model.seen_states):
        model.seen_states[model.seen_count[0]] = step.state
        model.seen_count[0] += 1
    model.next_states[step.state, step.action] = ENDED if step.ended else step.next_state
    model.rewards[step.state, step.action], model.last_tried[step.state, step.action] = step.reward, step.time
    for turn in range(agent.extras.planning_steps, len(model.planned_actions)):
        model.planned_actions[turn] = NO_ACTION


@jitable
def seen_state(agent: Agent) -> int:
    model = agent.memory
    return int(model.seen_states[below(agent.rng, min(model.seen_count[0], len(model.seen_states)))])


@jitable
def plan(agent: Agent, turn: int, state: int, action: int, bonus: float) -> None:
    model = agent.memory
    arrived = model.next_states[state, action]
    future = 0.0 if arrived == ENDED else best_value(agent, arrived)
    nudge(agent.q, state, action, agent.alpha, model.rewards[state, action] + bonus, agent.gamma, future)
    if turn < len(model.planned_states):
        model.planned_states[turn], model.planned_actions[turn] = state, action


def new_model(q: Floats, settings: Settings) -> Model:
    stay_put = np.repeat(np.arange(len(q), dtype=np.int32)[:, None], q.shape[1], axis=1)
    seen = np.zeros(len(q), np.int32), np.zeros(1, np.int64)
    planned = np.zeros(_MOST_SHOWN, np.int32), np.full(_MOST_SHOWN, NO_ACTION, np.int32)
    return Model(stay_put, np.zeros(q.shape), np.zeros(q.shape, np.int64), *seen, *planned)


def break_off(model: Model, q: Floats, cleared: Mask) -> None:
    """It keeps its model of a world that has changed, but no move is made from a cell that now ends the episode."""
    seen = model.seen_states[: model.seen_count[0]]
    seen, states = seen[~cleared[seen]], np.flatnonzero(cleared)
    model.seen_states[: len(seen)], model.seen_count[0] = seen, len(seen)
    model.next_states[states], model.rewards[states], model.last_tried[states] = states[:, None], 0, 0


def just_planned(model: Model) -> list[Touch]:
    moves = zip(model.planned_states.tolist(), model.planned_actions.tolist(), strict=True)
    return [Touch(state, action, 0.6) for state, action in moves if action != NO_ACTION]


def tell(remark: str, update: Update) -> Telling:
    return Telling("max Q(s′,a′)", remark=_(remark))


_with_a_model = partial(Algorithm, new_memory=new_model, break_off=break_off, touched=just_planned)
DYNA_Q = _with_a_model(
    "dyna-q", N_("Dyna-Q"), dyna_q, partial(tell, N_("then the marked moves, from memory")), ("planning_steps",)
)
DYNA_Q_PLUS = _with_a_model(
    "dyna-q-plus",
    N_("Dyna-Q+"),
    dyna_q_plus,
    partial(tell, N_("then the marked moves, with r + κ√τ")),
    ("planning_steps", "kappa"),
)
