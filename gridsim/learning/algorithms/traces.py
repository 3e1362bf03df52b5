"""SARSA(λ) and Watkins's Q(λ), with replacing traces: Sutton & Barto (2018), sections 12.7 and 12.10."""

from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridsim.i18n import N_, _
from gridsim.jit import jitable
from gridsim.learning.agent import Agent, Step, Update, best_value, tidied
from gridsim.learning.algorithm import Algorithm, Telling, Touch
from gridsim.learning.algorithms.q_learning import q_learning
from gridsim.learning.algorithms.sarsa import sarsa
from gridsim.learning.history import Counts
from gridsim.world.transitions import Floats, Mask

# Beside the newest trace, which is 1, a fainter one is rounding error.
FAINTEST_TRACE = 1e-16
_MOST_SHOWN = 300


class Traces(NamedTuple):
    """The traces that are not 0, oldest first, with one entry for each distinct move."""

    states: NDArray[np.int32]
    actions: NDArray[np.int32]
    values: Floats
    entry_count: Counts
    over: Counts
    """The episode is over. Its entries stay until the next step, so that the board can show them."""


@jitable
def sarsa_lambda(agent: Agent, step: Step) -> Update:
    """SARSA's error, shared with earlier moves."""
    update = sarsa(agent, step)
    share_error(agent, step, update.error)
    return update


@jitable
def q_lambda(agent: Agent, step: Step) -> Update:
    """Q-learning's error, shared with earlier moves as far back as the last one that was not greedy."""
    if agent.q[step.state, step.action] < best_value(agent, step.state):
        agent.memory.entry_count[0] = 0
    update = q_learning(agent, step)
    share_error(agent, step, update.error)
    return update


@jitable
def share_error(agent: Agent, step: Step, error: float) -> None:
    """Q(s, a) += α × error × (γλ)^age, for each earlier move. A move that is made again starts again at 1."""
    traces, kept = agent.memory, 0
    for i in range(0 if traces.over[0] else traces.entry_count[0]):
        state, action = traces.states[i], traces.actions[i]
        trace = traces.values[i] * agent.gamma * agent.extras.lambda_
        if trace >= FAINTEST_TRACE and (state != step.state or action != step.action):
            agent.q[state, action] = tidied(agent.q[state, action] + agent.alpha * error * trace)
            traces.states[kept], traces.actions[kept], traces.values[kept] = state, action, trace
            kept += 1
    kept = min(kept, len(traces.states) - 1)
    traces.states[kept], traces.actions[kept], traces.values[kept] = step.state, step.action, 1.0
    traces.entry_count[0], traces.over[0] = kept + 1, step.ended or step.cut


def new_traces(size: int) -> Traces:
    entries = np.zeros(size, np.int32), np.zeros(size, np.int32), np.zeros(size)
    return Traces(*entries, np.zeros(1, np.int64), np.zeros(1, np.int64))


def break_off(traces: Traces, q: Floats, cleared: Mask) -> None:
    traces.entry_count[0] = 0


def tell(future: str, update: Update) -> Telling:
    return Telling(future, factor=" e", remark=_("with e = 1. Marked moves, i steps back, have e = (γλ)ⁱ"))


def fading(traces: Traces) -> list[Touch]:
    entries = range(traces.entry_count[0])[-2::-1][:_MOST_SHOWN]
    return [Touch(int(traces.states[i]), int(traces.actions[i]), float(traces.values[i])) for i in entries]


_with_traces = partial(
    Algorithm,
    extras=("lambda",),
    new_memory=lambda q, settings: new_traces(q.size),
    break_off=break_off,
    touched=fading,
)
SARSA_LAMBDA = _with_traces("sarsa-lambda", N_("SARSA(λ)"), sarsa_lambda, partial(tell, "Q(s′,a′)"), chooses_ahead=True)
Q_LAMBDA = _with_traces("q-lambda", N_("Q(λ)"), q_lambda, partial(tell, "max Q(s′,a′)"))
