"""From an update rule, written in the book's symbols, to the function that the loop calls.

A rule asks for what it needs by naming it among its arguments: any of `SYMBOLS`, any of its own parameters, and its
memory, which is known by its annotation. It returns the target that Q[s, a] was moved towards or, if it updates other
entries than that, an `Update`. `alpha` is the step size for Q[s, a]; other entries have theirs from `step_sizes`.
"""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Protocol

import numpy as np

from gridsim.agents.agent import AgentKind
from gridsim.agents.loop import Learn
from gridsim.agents.numerics import flush_to_zero
from gridsim.agents.policy import Softmax, choose_action
from gridsim.agents.step_sizes import StepSizes, UpdateCounts, next_alpha
from gridsim.agents.transition import NO_ACTION, Highlight, Transition, Update
from gridsim.jit import jitable, unsigned, with_width
from gridsim.world.rng import Rng
from gridsim.world.settings import Parameter, Settings
from gridsim.world.tables import ActionSets
from gridsim.world.transitions import Floats, Mask

NO_POLICY = np.zeros(0, np.uint8)

SYMBOLS = {
    "Q": "Q",
    "V": "Q[:, 0]",
    "s": "s",
    "a": "a",
    "r": "transition.reward",
    "s_": "transition.next_state",
    "a_": "transition.next_action",
    "terminated": "transition.terminated",
    "truncated": "transition.truncated",
    "t": "transition.time",
    "alpha": "alpha",
    "step_sizes": "step_sizes",
    "gamma": "learner.gamma",
    "epsilon": "epsilon",
    "softmax": "learner.softmax",
    "rng": "learner.rng",
}


class Memory(Protocol):
    """A NamedTuple of the arrays that a rule keeps beside Q.

    Saved runs store them by name. Those of states, of actions and of counts must have names that end that way, so
    that a file's can be checked. Where there is an `entry_count`, the arrays before it are lists of that length.
    """

    @classmethod
    def new(cls, Q: Floats, settings: Settings) -> "Memory": ...

    def on_interrupt(self, Q: Floats, cleared: Mask) -> None:
        """The agent was moved or the world edited, and Q's rows for the `cleared` states were set afresh."""

    def highlights(self) -> list[Highlight]: ...

    def _asdict(self) -> dict[str, Any]: ...


class Learner(NamedTuple):
    """All that a rule works on, in a form that compiled code can take."""

    Q: Floats
    columns: tuple[int, ...]
    """A tuple, because its length is part of its type, which the compiler knows."""
    gamma: float
    rng: Rng
    memory: Memory | None
    parameters: tuple[Any, ...]
    counts: UpdateCounts | None = None
    softmax: Softmax | None = None
    """Where this or `counts` is None, the compiler leaves out the code for it."""
    policy: ActionSets = NO_POLICY


@dataclass(frozen=True)
class Algorithm:
    name: str
    title: str
    rule: Callable[..., float | Update]
    parameters: tuple[Parameter, ...] = ()
    sized_by: Parameter | None = None
    """The parameter on which the size of its memory depends."""
    tables: int = 1
    """How many estimates it keeps of each Q-value."""
    agent: AgentKind | None = None
    """What runs it, if that is not the agent with a table of Q-values. It may call the rule its own way."""
    defaults: tuple[tuple[str, Any], ...] = ()
    """Its own values for keys that a level leaves at None."""
    slow: bool = False
    """A run of it takes about a thousand times as long as one with a table."""

    @cached_property
    def chooses_ahead(self) -> bool:
        return "a_" in self._signature.parameters

    @cached_property
    def on_policy(self) -> bool:
        return self.chooses_ahead or "epsilon" in self._signature.parameters

    @cached_property
    def memory(self) -> type[Memory] | None:
        kinds = (argument.annotation for argument in self._signature.parameters.values())
        return next((kind for kind in kinds if hasattr(kind, "on_interrupt")), None)

    @cached_property
    def learn(self) -> Learn:
        call = self._bind_arguments()

        def learn_one_entry(learner: Learner, transition: Transition, alpha: float, epsilon: float) -> Update:
            Q, s, a = _entry(learner, transition)
            step_sizes = StepSizes(alpha, learner.counts)
            old, alpha = Q[s, a], next_alpha(step_sizes, s, a)
            target = call(Q, s, a, learner, transition, alpha, step_sizes, epsilon)
            Q[s, a] = flush_to_zero(Q[s, a])
            return Update(s, a, old, alpha, transition.reward, learner.gamma, target, 1, NO_ACTION, 0)

        def learn_any(learner: Learner, transition: Transition, alpha: float, epsilon: float) -> Update:
            Q, s, a = _entry(learner, transition)
            return call(Q, s, a, learner, transition, alpha, StepSizes(alpha, learner.counts), epsilon)

        return jitable(learn_any if self._signature.return_annotation is Update else learn_one_entry)

    @cached_property
    def _signature(self) -> inspect.Signature:
        return inspect.signature(self.rule)

    def _bind_arguments(self) -> Callable[..., Any]:
        """Compiled code cannot pass arguments by looking up names, so the one line that passes them is written here."""
        own = {each.name: f"learner.parameters[{place}]" for place, each in enumerate(self.parameters)}
        arguments = [
            "learner.memory" if each.annotation is self.memory else SYMBOLS.get(name) or own[name.removesuffix("_")]
            for name, each in self._signature.parameters.items()
        ]
        names = {"__name__": __name__, "rule": self.rule}
        call: Callable[..., Any] = eval(
            f"lambda Q, s, a, learner, transition, alpha, step_sizes, epsilon: rule({', '.join(arguments)})", names
        )
        return jitable(call)


@jitable
def _entry(learner: Learner, transition: Transition) -> tuple[Floats, int, int]:
    """The table, and the row and column for this step. A table of V has only the one column."""
    columns = len(learner.columns)
    return with_width(learner.Q, columns), unsigned(transition.state), unsigned(transition.action if columns > 1 else 0)


@jitable
def act(learner: Learner, state: int, epsilon: float) -> tuple[int, int]:
    values = with_width(learner.Q, len(learner.columns))[unsigned(state)]
    return choose_action(values, epsilon, learner.softmax, learner.rng)
