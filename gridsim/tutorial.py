"""The agent and the maze in the shape that tutorials teach."""

import random
import sys
from collections.abc import Hashable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from gridsim.agents.policy import epsilon_greedy
from gridsim.agents.q_learning import q_learning
from gridsim.errors import GridsimError
from gridsim.files.opening import as_level
from gridsim.student.table_reader import TERMINAL
from gridsim.world.episode import Episodes
from gridsim.world.level import Level


class QLearningTable:
    """Q-learning for any states and any actions, on the same choice and update rules as the app.

    `e_greedy` is the chance of acting greedily: the opposite of ε. The three rates are attributes, and may be
    changed at any time. `q_table[str(state)][action]` is a Q-value.
    """

    def __init__(
        self,
        actions: Iterable[Hashable],
        learning_rate: float = 0.01,
        reward_decay: float = 0.9,
        e_greedy: float = 0.9,
        *,
        seed: int | None = None,
    ) -> None:
        self.actions = list(actions)
        if not self.actions or len(set(self.actions)) < len(self.actions):
            raise GridsimError("actions must list each action once, and at least one.")
        if not (0 < learning_rate <= 1 and 0 <= reward_decay <= 1 and 0 <= e_greedy <= 1):
            raise GridsimError("learning_rate must be in (0, 1], and reward_decay and e_greedy in [0, 1].")
        self.learning_rate, self.reward_decay, self.e_greedy = learning_rate, reward_decay, e_greedy
        self.q_table = _Table(self.actions)
        self._rng = [random.getrandbits(63) if seed is None else int(seed)]

    def check_state_exist(self, state: object) -> None:
        """Gives a new state a row of zeros."""
        self.q_table.number_of(state)

    def choose_action(self, observation: object) -> Any:
        state = self.q_table.number_of(observation)
        return self.actions[epsilon_greedy(self.q_table.numbers[state].tolist(), 1 - self.e_greedy, self._rng)[0]]

    def learn(self, s: object, a: Any, r: float, s_: object) -> None:
        """`s_` is "terminal" when the episode has ended."""
        if a not in self.q_table.columns:
            raise GridsimError(f"{a!r} is not one of the actions {self.actions}.")
        table, terminated = self.q_table, isinstance(s_, str) and s_ == TERMINAL
        state, action = table.number_of(s), table.columns[a]
        next_state = state if terminated else table.number_of(s_)
        q_learning(
            table.numbers, state, action, float(r), next_state, terminated, self.learning_rate, self.reward_decay
        )


class _Table(Mapping[str, "_Row"]):
    def __init__(self, actions: list[Hashable]) -> None:
        self.columns = {action: place for place, action in enumerate(actions)}
        self.numbers = np.zeros((16, len(actions)))
        self._rows: dict[str, int] = {}

    def number_of(self, state: object) -> int:
        row = self._rows.setdefault(_key(state), len(self._rows))
        if row == len(self.numbers):
            self.numbers = np.concatenate([self.numbers, np.zeros_like(self.numbers)])
        return row

    def __getitem__(self, state: object) -> "_Row":
        return _Row(self, self._rows[_key(state)])

    def __iter__(self) -> Iterator[str]:
        return iter(self._rows)

    def __len__(self) -> int:
        return len(self._rows)

    def __repr__(self) -> str:
        width = max(map(len, self), default=0)
        lines = [" " * width + "".join(f"{action!s:>11}" for action in self.columns)]
        lines += [f"{key:<{width}}" + "".join(f"{value:11.4g}" for value in row.values()) for key, row in self.items()]
        return "\n".join(lines)


class _Row(Mapping[Any, float]):
    """From action to Q-value. It is a view: it follows the table, and can be written to."""

    def __init__(self, table: _Table, row: int) -> None:
        self._table, self._row = table, row

    def __getitem__(self, action: Any) -> float:
        return float(self._table.numbers[self._row, self._table.columns[action]])

    def __setitem__(self, action: Any, value: float) -> None:
        self._table.numbers[self._row, self._table.columns[action]] = value

    def __iter__(self) -> Iterator[Any]:
        return iter(self._table.columns)

    def __len__(self) -> int:
        return len(self._table.columns)

    def __repr__(self) -> str:
        return repr(dict(self))


def _key(state: object) -> str:
    text = str(state)
    if "..." in text:  # NumPy leaves out the middle of a large array, which would merge different states
        with np.printoptions(threshold=sys.maxsize):
            return str(state)
    return text


class Maze:
    """A level with the `reset` and `step` that a tutorial's training loop calls.

    A state is (row, col), and then the set collected if the level has items.
    """

    def __init__(self, level: Level | str | Path, seed: int | None = None) -> None:
        self._episodes = Episodes(as_level(level), random.getrandbits(63) if seed is None else int(seed))
        self.n_actions = self._episodes.actions
        self.actions = list(range(self.n_actions))

    @property
    def steps(self) -> int:
        """In this episode."""
        return self._episodes.steps

    def reset(self) -> tuple[int, ...]:
        return self._episodes.world.space.as_tuple(self._episodes.reset())

    def step(self, action: int) -> tuple[tuple[int, ...] | str, float, bool]:
        """(s_, reward, done). s_ is "terminal" if the episode ended, but not if it only ran out of steps."""
        reward, terminated, truncated = self._episodes.step(action)
        state = self._episodes.world.space.as_tuple(self._episodes.state)
        return TERMINAL if terminated else state, reward, terminated or truncated
