"""Any level as a Gymnasium environment."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np

from gridsim.files.map_text import format_map
from gridsim.files.opening import as_level
from gridsim.world.edits import TAKEN, as_seen
from gridsim.world.episode import Episodes
from gridsim.world.items import held
from gridsim.world.level import Level
from gridsim.world.moves import outcomes

Outcomes = dict[int, list[tuple[float, int, float, bool]]]


class GridWorldEnv(gymnasium.Env[int, int]):
    """The observation is `(collected * rows + row) * cols + col`.

    Actions are up, right, down, left, and stay if the level has it.
    """

    metadata = {"render_modes": ["ansi", "rgb_array"], "render_fps": 4}  # noqa: RUF012

    def __init__(self, level: Level | str | Path = "welcome", render_mode: str | None = None) -> None:
        self.level, self.render_mode = as_level(level), render_mode
        self._episodes = Episodes(self.level, 0)
        self.observation_space: Any = gymnasium.spaces.Discrete(self.level.space.size)
        self.action_space: Any = gymnasium.spaces.Discrete(self._episodes.actions)

    @property
    def P(self) -> Mapping[int, Outcomes]:
        """`P[state][action]` lists (probability, next state, reward, terminated), for the map in force."""
        return _Dynamics(self._episodes)

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[int, dict[str, Any]]:
        """A seed also takes a level with `[[changes]]` back to its first map."""
        super().reset(seed=seed)
        if seed is not None:
            self._episodes = Episodes(self.level, 0)
        self._episodes.rng = [int(self.np_random.integers(2**63))]
        return self._episodes.reset(), {}

    def step(self, action: int) -> tuple[int, float, bool, bool, dict[str, Any]]:
        reward, terminated, truncated = self._episodes.step(int(action))
        return self._episodes.state, reward, terminated, truncated, {}

    def render(self) -> Any:
        episodes = self._episodes
        row, col = episodes.world.space.decode(max(episodes.state, 0))
        level = as_seen(self.level, held(self.level.items, episodes.world.space.collected(max(episodes.state, 0))))
        if self.render_mode == "ansi":
            rows = [line.split() for line in format_map(level, episodes.stage).splitlines()]
            taken = {symbol for symbol, tile in level.legend.items() if tile.key == TAKEN}
            rows = [["." if symbol in taken else symbol for symbol in symbols] for symbols in rows]
            rows[row][col] = "@"
            width = max(len(symbol) for symbols in rows for symbol in symbols)
            return "".join(" ".join(symbol.rjust(width) for symbol in symbols) + "\n" for symbols in rows)
        if self.render_mode == "rgb_array":
            from gridsim.draw.pictures import as_array, map_picture

            return np.array(as_array(map_picture(level, episodes.stage, (row, col))))
        return None


class _Dynamics(Mapping[int, Outcomes]):
    """Worked out a state at a time: spelled out in full, a large map's would take gigabytes."""

    def __init__(self, episodes: Episodes) -> None:
        self._world, self._actions = episodes.world, episodes.actions

    def __getitem__(self, state: int) -> Outcomes:
        if not 0 <= state < len(self):
            raise KeyError(state)
        return {action: outcomes(self._world, int(state), action) for action in range(self._actions)}

    def __iter__(self) -> Iterator[int]:
        return iter(range(len(self)))

    def __len__(self) -> int:
        return self._world.space.size
