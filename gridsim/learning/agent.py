"""What every algorithm works with: the table, the ε-greedy choice, and the nudge towards a target."""

from typing import Any, NamedTuple

from gridsim.jit import jitable, widened
from gridsim.world.chance import Rng, below, uniform
from gridsim.world.transitions import Floats

NO_ACTION = -1

# Why an action was taken.
BEST, TIE, EXPLORING, FORCED = range(4)


class Extras(NamedTuple):
    """The settings that only some algorithms have."""

    n: int = 1
    lambda_: float = 0.0
    planning_steps: int = 0
    kappa: float = 0.0


class Agent(NamedTuple):
    q: Floats
    """[state, action]: the return that it expects from taking the action there."""
    actions: tuple[int, ...]
    """A tuple, because the compiler then knows how many there are and unrolls the loops over them."""
    alpha: float
    gamma: float
    epsilon: float
    rng: Rng
    memory: Any
    """The algorithm's own arrays."""
    extras: Extras = Extras()


class Step(NamedTuple):
    """One experience: s, a, r, s′ and, for algorithms that choose ahead, a′."""

    state: int
    action: int
    reward: float
    next_state: int
    next_action: int
    ended: bool
    cut: bool
    """The episode ran out of steps. That is no ending: the next state still has its value."""
    time: int = 0
    """The run's step count, this one included."""


class Update(NamedTuple):
    """The numbers of one update, kept so that the window can show them without working them out again."""

    state: int
    action: int
    reward: float
    discount: float
    future: float
    target: float
    old: float
    error: float
    alpha: float
    new: float
    detail: int = 0
    """One more number, for the algorithm's own `tell`."""


NO_UPDATE = Update(0, NO_ACTION, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0)


@jitable
def best_in(agent: Agent, q: Floats, state: int) -> float:
    best: float = q[state, 0]
    for action in range(1, len(agent.actions)):
        best = max(best, q[state, action])
    return best


@jitable
def best_value(agent: Agent, state: int) -> float:
    """max Q(s, a) over the actions."""
    return best_in(agent, agent.q, state)


@jitable
def epsilon_greedy(agent: Agent, state: int) -> tuple[int, int]:
    """An action and why: any action with chance ε, or else a best one, with ties broken at random."""
    if uniform(agent.rng) < agent.epsilon:
        return below(agent.rng, len(agent.actions)), EXPLORING
    return greedy(agent, agent.q, state)


@jitable
def greedy(agent: Agent, q: Floats, state: int) -> tuple[int, int]:
    best = best_in(agent, q, state)
    choice, ties = 0, 0
    for action in range(len(agent.actions)):
        if q[state, action] == best:
            ties += 1
            if ties == 1 or below(agent.rng, ties) == 0:
                choice = action
    return choice, BEST if ties == 1 else TIE


@jitable
def tidied(value: float) -> float:
    """Arithmetic near the smallest float is ten times slower and never quite reaches 0, so that little is 0."""
    return 0.0 if abs(value) < 1e-280 else value


@jitable
def nudge(
    q: Floats, state: int, action: int, alpha: float, reward: float, discount: float, future: float, detail: int = 0
) -> Update:
    """Q(s, a) += α [reward + discount × future − Q(s, a)]"""
    old = q[state, action]
    target = reward + discount * future
    error = target - old
    new = q[state, action] = tidied(old + alpha * error)
    return Update(widened(state), widened(action), reward, discount, future, target, old, error, alpha, new, detail)
