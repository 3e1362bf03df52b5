"""The environment that a person's code gets in place of Gymnasium's, the old `gym`'s, or its own."""

import functools
import random
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from types import CodeType, SimpleNamespace
from typing import Any

import numpy as np

from gridsim.student.encoding import Actions, Observations
from gridsim.student.names import role_of
from gridsim.student.outline import Unpacking, unpacking_in
from gridsim.student.source import source_of
from gridsim.student.worlds import Environment, best_goals
from gridsim.world.moves import outcomes


class Lacking(AttributeError):
    """Their code asked an object of gridsim's for something that it does not have."""


class Discrete:
    shape, start, dtype = (), 0, np.int64

    def __init__(self, n: int, *arguments: object, **keywords: object) -> None:
        self.n, self._random = n, random.Random(random.getrandbits(64))
        self.np_random = self._random

    def sample(self, mask: Any = None) -> int:
        return int(self._random.random() * self.n) if mask is None else int(self._random.choice(np.flatnonzero(mask)))

    def seed(self, seed: int | None = None) -> None:
        self._random.seed(int(seed or 0))

    def contains(self, value: Any) -> bool:
        return value in range(self.n)

    def __iter__(self) -> Iterator[int]:
        return iter(range(self.n))

    def __len__(self) -> int:
        return self.n

    def __getitem__(self, index: int) -> int:
        return range(self.n)[index]

    def __repr__(self) -> str:
        return f"Discrete({self.n})"


class StandIn:
    """`reset` and `step` give as many results as the calling line unpacks."""

    render_mode, metadata, reward_range = None, {"render_modes": [], "render_fps": 4}, (-np.inf, np.inf)

    def __init__(self, environment: Environment, labels: Sequence[int], form: str = "number", name: str = "") -> None:
        world = environment.world
        self.environment, self._labels, self._actions = environment, labels, Actions(labels)
        self._seen, self._ended = Observations(world.space, form), False
        self._info = {"prob": 1.0, "action_mask": np.ones(len(labels), np.int8)}
        self.observation_space, self.action_space = Discrete(world.space.size), Discrete(len(labels))
        self.nrow, self.ncol = self.shape = world.space.rows, world.space.cols
        self.is_slippery, self.np_random = bool(world.slip.any()), np.random.default_rng()
        self._max_episode_steps = 100 * world.space.size
        self.spec = SimpleNamespace(id=name, max_episode_steps=self._max_episode_steps, reward_threshold=None)
        self.env = self.unwrapped = self
        self.return_queue = self.length_queue = [0.0]

    def reset(self, *arguments: object, **keywords: object) -> Any:
        caller, self._ended = sys._getframe(1), False
        observation, usage = self._seen[self.environment.reset()], _unpacking(caller.f_code)
        paired = usage.reset_has_info.get(caller.f_lineno, usage.usual_step_results == 5)
        return (observation, dict(self._info)) if paired else observation

    def step(self, action: Any) -> tuple[Any, ...]:
        if self._ended:
            state, reward, terminated, truncated = self.environment.state, 0.0, True, False
        else:
            state, reward, terminated, truncated = self.environment.step(self._actions.number(action))
        caller, self._ended = sys._getframe(1), terminated
        usage = _unpacking(caller.f_code)
        count = usage.step_results.get(caller.f_lineno, usage.usual_step_results)
        if count == 5:
            return self._seen[state], reward, terminated, truncated, dict(self._info)
        return (self._seen[state], reward, terminated or truncated, dict(self._info))[:count]

    def render(self, *arguments: object, **keywords: object) -> str:
        return ""

    close = seed = render

    def encode(self, row: int, col: int, *others: int) -> int:
        return self.environment.world.space.encode((row, col))

    def legal_actions(self, state: object = None) -> list[int]:
        return list(range(len(self._labels)))

    @property
    def desc(self) -> Any:
        world = self.environment.world
        letters = np.where(world.terminal, "H", np.where(world.wall, "W", "F"))
        letters[world.starts], letters[list(best_goals(world))] = "S", "G"
        return world.space.as_grid(letters.astype("S1"))

    @functools.cached_property
    def P(self) -> dict[int, dict[int, Any]]:
        world = self.environment.world
        listed = {
            state: {label: outcomes(world, state, self._actions[label] % world.actions) for label in self.action_space}
            for state in range(world.space.size)
        }
        return defaultdict(dict, listed)  # tutorials print the entry of a state that a smaller level lacks

    def __enter__(self) -> "StandIn":
        return self

    def __exit__(self, *error: object) -> None:
        pass

    def __getattr__(self, name: str) -> Any:
        """The sizes and lists that home-made environments have, by their usual names."""
        if name.startswith("_"):
            raise AttributeError(name)
        states, role = self.observation_space.n, role_of(name)
        if role == "legal" or (role == "actions" and "_" in name):
            return self.legal_actions
        if name in ("sample", "sample_action", "random_action"):
            return self.action_space.sample
        if name in ("s", "state", "current_state"):
            return self._seen[self.environment.state]
        if role == "state_space":
            return [self._seen[state] for state in range(states)]
        known = {"state_count": states, "action_count": len(self._labels), "actions": self.legal_actions()}
        known |= {"rows": self.nrow, "cols": self.ncol, "size": self.shape if "shape" in name else max(self.shape)}
        if name in ("grid", "maze", "map", "board"):
            return self.environment.world.space.as_grid(self.environment.world.wall).astype(int)
        if role not in known:
            raise Lacking(f"env.{name}")
        return known[role]


@functools.cache
def _unpacking(code: CodeType) -> Unpacking:
    return unpacking_in(source_of(code.co_filename))
