"""SARSA(λ) and Watkins's Q(λ), with replacing traces: Sutton & Barto (2018), sections 12.7 and 12.10."""

from functools import partial

from gridsim.i18n import N_, _
from gridsim.jit import jitable
from gridsim.learning.agent import NO_ACTION, Agent, Step, Update, best_value, tidied
from gridsim.learning.algorithm import Algorithm, Telling, Touch
from gridsim.learning.algorithms.q_learning import q_learning
from gridsim.learning.algorithms.sarsa import sarsa
from gridsim.learning.algorithms.trail import Trail, add_move, break_off, latest, new_trail, place_of, touches

# A trace ends after this many steps, or when it has faded below this.
LONGEST_TRACE = 256
FAINTEST_TRACE = 1e-4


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
        agent.memory.move_count[0] = 0
    update = q_learning(agent, step)
    share_error(agent, step, update.error)
    return update


@jitable
def share_error(agent: Agent, step: Step, error: float) -> None:
    """Q(s, a) += α × error × (γλ)^age, for each earlier move. A move that is made again starts again at 1."""
    trail, trace = agent.memory, 1.0
    moves = add_move(trail, step)
    trail.numbers[place_of(trail, 0)] = trace
    for age in range(1, moves):
        place, trace = place_of(trail, age), trace * agent.gamma * agent.extras.lambda_
        state, action = trail.states[place], trail.actions[place]
        if trace < FAINTEST_TRACE or (state == step.state and action == step.action):
            trail.actions[place] = action = NO_ACTION
        if trace < FAINTEST_TRACE:
            break
        trail.numbers[place] = trace
        if action != NO_ACTION:
            agent.q[state, action] = tidied(agent.q[state, action] + agent.alpha * error * trace)


def tell(future: str, update: Update) -> Telling:
    return Telling(future, factor=" e", remark=_("with e = 1. Marked moves, i steps back, have e = (γλ)ⁱ"))


def fading(trail: Trail) -> list[Touch]:
    return [touch for touch in touches(trail, latest(trail)[1:], trail.numbers) if touch.action != NO_ACTION]


_with_traces = partial(
    Algorithm,
    extras=("lambda",),
    new_memory=lambda q, settings: new_trail(LONGEST_TRACE),
    break_off=break_off,
    touched=fading,
)
SARSA_LAMBDA = _with_traces("sarsa-lambda", N_("SARSA(λ)"), sarsa_lambda, partial(tell, "Q(s′,a′)"), chooses_ahead=True)
Q_LAMBDA = _with_traces("q-lambda", N_("Q(λ)"), q_lambda, partial(tell, "max Q(s′,a′)"))
