"""Inside the child process: the person's file, and their object."""

import inspect
import numbers
import random
import sys
import types
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from gridsim.student.table_reader import TERMINAL, Rows, State, is_data_frame, read_rows
from gridsim.world.schema import Cell

# What people call each setting. `e_greedy` is the chance of acting greedily: 1 − ε.
_NAMES = {
    "alpha": ("learning_rate", "alpha", "lr", "step_size"),
    "gamma": ("reward_decay", "gamma", "discount", "discount_factor", "discount_rate"),
    "epsilon": ("e_greedy", "epsilon", "eps", "exploration_rate", "explore_rate"),
}
_REHEARSAL_CALLS = 4

Rates = dict[str, float]


class NoAgentClass(Exception):
    pass


class NoTable(Exception):
    pass


class NotAnAction(Exception):
    pass


class Built(NamedTuple):
    name: str
    rates: Rates
    """Those of α, γ and ε that could be found."""
    arguments: dict[str, str]
    """For those that its constructor takes, the argument's name."""


class Learned(NamedTuple):
    before: Rows
    after: Rows
    rates_before: Rates
    rates_after: Rates
    whole_numbers: bool


class Host:
    """Each public method is a request that the parent process can make."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._class: Any = None
        self._agent: Any = None
        self._actions = 0
        self._arguments: dict[str, str] = {}
        self._given: Rates = {}
        self._attributes: dict[str, str] = {}
        self._as_text = False

    def build(self, actions: int, chosen: Rates, seed: int) -> Built:
        self._class = self._class or self._load()
        self._actions = actions
        parameters = _parameters_of(self._class)
        self._arguments = {key: name for key, names in _NAMES.items() for name in reversed(names) if name in parameters}
        given = {name: self._flipped(key, chosen[key]) for key, name in self._arguments.items() if key in chosen}

        def new_agent() -> Any:
            random.seed(seed)
            np.random.seed(seed % 2**32)
            everything = {"actions": list(range(actions))}
            return (
                self._class(**everything, **given)
                if "actions" in parameters
                else self._class(*everything.values(), **given)
            )

        self._as_text, self._agent = False, new_agent()
        if is_data_frame(getattr(self._agent, "q_table", None)):
            # pandas takes a tuple for a row and a column, so the tutorial's class needs what its own loop passes: text.
            with_tuples = self._rehearse()
            self._as_text, self._agent = True, new_agent()
            self._as_text = with_tuples < _REHEARSAL_CALLS and self._rehearse() >= with_tuples
            self._agent = new_agent()
        values = {key: given.get(name, parameters[name].default) for key, name in self._arguments.items()}
        self._given = {key: float(value) for key, value in values.items() if isinstance(value, numbers.Real)}
        self._attributes = {key: name for key in _NAMES if (name := self._attribute_for(key))}
        return Built(self._class.__name__, self._rates(), self._arguments)

    def choose(self, cell: Cell) -> tuple[int, Rows, Rates]:
        action = self._agent.choose_action(self._observation(cell))
        if not isinstance(action, numbers.Integral) or isinstance(action, bool) or not 0 <= int(action) < self._actions:
            raise NotAnAction(f"{action!r:.40}")
        return int(action), self.rows([cell]), self._rates()

    def learn(self, cell: Cell, action: int, reward: float, arrived: State, whole: bool) -> Learned:
        before, rates = self.rows([cell, arrived]), self._rates()
        self._agent.learn(self._observation(cell), action, reward, self._observation(arrived))
        table = self._agent.q_table
        some_row = next(iter(table.values()), None) if isinstance(table, Mapping) else table
        whole_numbers = isinstance(some_row, np.ndarray) and some_row.dtype.kind in "iu"
        return Learned(before, self.rows(None if whole else [cell, arrived]), rates, self._rates(), whole_numbers)

    def rows(self, wanted: list[State] | None) -> Rows:
        if not hasattr(self._agent, "q_table"):
            raise NoTable
        return read_rows(self._agent.q_table, self._actions, wanted)

    def _load(self) -> type:
        """Under a name other than __main__, so that the file's own training loop does not start."""
        module = sys.modules["your_agent"] = types.ModuleType("your_agent")
        module.__file__, sys.argv = str(self._path), [str(self._path)]
        sys.path.insert(0, str(self._path.parent))
        sys.dont_write_bytecode = True
        exec(compile(self._path.read_bytes(), self._path, "exec", dont_inherit=True), vars(module))
        methods = "choose_action", "learn"
        found = [
            each
            for each in vars(module).values()
            if isinstance(each, type) and all(hasattr(each, name) for name in methods)
        ]
        if not found:
            raise NoAgentClass
        own = [each for each in found if each.__module__ == module.__name__] or found
        return next((each for each in own if each.__name__ == "QLearningTable" and not each.__subclasses__()), own[-1])

    def _rehearse(self) -> int:
        """How many calls a spare object gets through."""
        for done in range(_REHEARSAL_CALLS):
            try:
                if done % 2:
                    self.learn((0, 0), 0, 0.5, (0, 1) if done == 1 else TERMINAL, True)
                else:
                    self.choose((0, 0))
            except NotAnAction:
                continue
            except Exception:
                return done
        return _REHEARSAL_CALLS

    def _observation(self, state: State) -> State:
        return str(state) if self._as_text else state

    def _attribute_for(self, key: str) -> str | None:
        """Where the object keeps a setting, so that one which decays is followed."""
        held = {name: getattr(self._agent, name, None) for name in _NAMES[key]}
        numeric = {
            name: value for name, value in held.items() if isinstance(value, numbers.Real) and 0 <= float(value) <= 1
        }
        return next((name for name, value in numeric.items() if value == self._given.get(key, value)), None)

    def _rates(self) -> Rates:
        rates = self._given | {key: float(getattr(self._agent, name)) for key, name in self._attributes.items()}
        return {key: self._flipped(key, value) for key, value in rates.items() if 0 <= value <= 1}

    def _flipped(self, key: str, value: float) -> float:
        return round(1 - value, 12) if (self._arguments.get(key) or self._attributes.get(key)) == "e_greedy" else value


def _parameters_of(kind: type) -> dict[str, inspect.Parameter]:
    """With those that it passes on to a base class through **keywords."""
    parameters = dict(inspect.signature(kind).parameters)
    passes_on = any(each.kind is each.VAR_KEYWORD for each in parameters.values())
    return _parameters_of(kind.__mro__[1]) | parameters if passes_on and len(kind.__mro__) > 2 else parameters
