"""What every algorithm works with: the table, the ε-greedy choice, and the nudge towards a target."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from gridsim.jit import jitable
from gridsim.world.chance import Rng, below, uniform
from gridsim.world.schema import Settings
from gridsim.world.transitions import Floats

NO_ACTION = -1
# Arithmetic near the smallest float is ten times slower and never quite reaches 0, so anything less than this is 0.
NEGLIGIBLE = 1e-280

# Why an action was taken.
BEST, TIE, EXPLORING, FORCED = range(4)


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


@jitable
def best_value(agent: Agent, state: int) -> float:
    """max Q(s, a) over the actions."""
    best: float = agent.q[state, 0]
    for action in range(1, len(agent.actions)):
        best = max(best, agent.q[state, action])
    return best


@jitable
def epsilon_greedy(agent: Agent, state: int) -> tuple[int, int]:
    """An action and why: any action with chance ε, or else a best one, with ties broken at random."""
    if uniform(agent.rng) < agent.epsilon:
        return below(agent.rng, len(agent.actions)), EXPLORING
    best = best_value(agent, state)
    choice, ties = 0, 0
    for action in range(len(agent.actions)):
        if agent.q[state, action] == best:
            ties += 1
            if ties == 1 or below(agent.rng, ties) == 0:
                choice = action
    return choice, BEST if ties == 1 else TIE


@jitable
def nudge(q: Floats, state: int, action: int, alpha: float, reward: float, discount: float, future: float) -> Update:
    """Q(s, a) += α [reward + discount × future − Q(s, a)]"""
    old = q[state, action]
    target = reward + discount * future
    error = target - old
    new = old + alpha * error
    if abs(new) < NEGLIGIBLE:
        new = 0.0
    q[state, action] = new
    return Update(state, action, reward, discount, future, target, old, error, alpha, new)


def no_memory(q: Floats, settings: Settings) -> tuple[()]:
    return ()


@dataclass(frozen=True)
class Algorithm:
    name: str
    title: str
    learn: Callable[[Agent, Step], Update]
    new_memory: Callable[[Floats, Settings], Any] = no_memory
    choose: Callable[[Agent, int], tuple[int, int]] = epsilon_greedy
    chooses_ahead: bool = False
    """It picks the next action before it learns, and then takes that action."""
