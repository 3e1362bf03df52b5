"""What an algorithm is made of. Only `learn` and `choose` are compiled."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from numpy.typing import NDArray

from gridsim.learning.agent import Agent, Step, Update, epsilon_greedy
from gridsim.world.schema import Settings
from gridsim.world.transitions import Floats, Mask


class Telling(NamedTuple):
    """How to show an update: `estimate` += α [`reward` + `discount` `future` − `estimate`]."""

    future: str
    reward: str = "r"
    discount: str = "γ"
    estimate: str = "Q(s,a)"
    factor: str = ""
    """Follows the bracket."""
    remark: str = ""
    """`{next}` stands for a′."""
    badge: str = ""
    """Goes on the updated cell."""
    future_actions: tuple[int, ...] | None = None
    """The wedges of the next cell that the future came from, unless that is just a′ or the best."""


class Touch(NamedTuple):
    """Another Q-value that the last step had to do with, and how much, from 0 to 1."""

    state: int
    action: int
    strength: float


@dataclass(frozen=True)
class Algorithm:
    name: str
    title: str
    learn: Callable[[Agent, Step], Update]
    tell: Callable[[Update], Telling]
    extras: tuple[str, ...] = ()
    """Which of the `Extras` it uses."""
    chooses_ahead: bool = False
    """It picks the next action before it learns, and then takes that action."""
    choose: Callable[[Agent, int], tuple[int, int]] = epsilon_greedy
    new_memory: Callable[[Floats, Settings], Any] = lambda q, settings: ()
    """A NamedTuple of arrays. Those of states, of actions and of counts must have names that end that way."""
    break_off: Callable[[Any, Floats, Mask], None] = lambda memory, q, cleared: None
    """The agent was moved or the world edited, and the table's rows for the `cleared` states were set afresh."""
    touched: Callable[[Any], list[Touch]] = lambda memory: []


def arrays_in_use(memory: Any) -> dict[str, NDArray[Any]]:
    """By name. Where a memory has an `entry_count`, the arrays before that field are lists of that length."""
    arrays: dict[str, NDArray[Any]] = memory._asdict() if memory else {}
    lists = [*arrays][: [*arrays].index("entry_count")] if "entry_count" in arrays else []
    return arrays | {name: arrays[name][: memory.entry_count[0]] for name in lists}
