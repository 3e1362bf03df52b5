"""What passes between the loop and an agent."""

from typing import NamedTuple

from gridsim.agents.features import Features, Kind
from gridsim.world.moves import Move
from gridsim.world.transitions import Floats

NO_ACTION = -1

# The reasons for taking an action.
REASONS = range(6)
BEST, TIE, EXPLORING, FORCED, SOFTMAX, FOLLOWING = REASONS


class Transition(NamedTuple):
    """s, a, r, s′ and, for agents that choose ahead, a′."""

    state: int
    action: int
    reward: float
    next_state: int
    next_action: int
    terminated: bool
    truncated: bool
    """The episode ran out of steps. That is no ending: the next state still has its value."""
    time: int = 0
    """The run's step count, this one included."""


class Update(NamedTuple):
    """Q(state, action) moved from `old` towards `target`, which is `reward` + `discount` × a later value."""

    state: int
    action: int
    old: float
    alpha: float
    reward: float
    discount: float
    target: float
    moves: int = 1
    """How many moves it took in."""
    next_action: int = NO_ACTION
    """The action whose value was read, if the rule picked one itself."""
    table: int = 0
    """Which one was updated, of an agent that has two."""

    @property
    def future(self) -> float:
        return (self.target - self.reward) / self.discount if self.discount else 0.0

    @property
    def error(self) -> float:
        return self.target - self.old

    @property
    def new(self) -> float:
        return self.old + self.alpha * self.error


NO_UPDATE = Update(0, NO_ACTION, 0.0, 0.0, 0.0, 0.0, 0.0, 0, NO_ACTION, 0)


class StepRecord(NamedTuple):
    reason: int
    transition: Transition
    move: Move
    update: Update


class Highlight(NamedTuple):
    """Another Q-value that the last step had to do with, and how much, from 0 to 1."""

    state: int
    action: int
    strength: float = 0.6


MOST_HIGHLIGHTS = 300


class Approximation(NamedTuple):
    """What there is to show of an agent that has weights in place of a table."""

    kind: Kind
    features: Features
    weights: int
    moved: Floats | None
    """[state, action]: how much the last step changed each Q-value."""
    batch: tuple[int, int] | None = None
    """How many steps an update learns from, and how many it has to draw them from."""
    target_age: int | None = None
    """Steps since the target network was copied, if there is one."""
