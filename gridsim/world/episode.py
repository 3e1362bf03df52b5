"""A world to be stepped through from outside, an action at a time."""

import numpy as np

from gridsim.errors import GridsimError
from gridsim.world.level import Level
from gridsim.world.moves import sample_move, sample_start
from gridsim.world.transitions import ENDS, World, build_world, episode_starts, require_a_start, step_limit


class Episodes:
    def __init__(self, level: Level, seed: int) -> None:
        self.level, self.rng = level, [seed]
        self.steps = self.total_steps = 0
        self.state = -1
        self._enter(level.stage_at(0))

    def reset(self) -> int:
        require_a_start(self.world)
        self.steps, self.state = 0, sample_start(episode_starts(self.world, self.level.settings), self.rng)
        return self.state

    def step(self, action: int) -> tuple[float, bool, bool]:
        """The reward, terminated, and truncated."""
        if self.state < 0 or not 0 <= action < self.actions:
            problem = "Call reset() before step()." if self.state < 0 else f"{action!r} is not an action."
            raise GridsimError(problem)
        _direction, reward, self.state, events = sample_move(self._tables, self.rng, self.state, action)
        self.steps, self.total_steps = self.steps + 1, self.total_steps + 1
        terminated, truncated = events & ENDS != 0, self.steps >= self._step_limit
        if self.total_steps in self.level.change_steps:
            self._enter(self.level.stage_at(self.total_steps))
            truncated |= bool(self.world.wall[self.state] or self.world.terminal[self.state])
        return reward, terminated, truncated and not terminated

    def __getstate__(self) -> dict[str, object]:
        return {key: value for key, value in vars(self).items() if key != "_tables"}

    def __setstate__(self, state: dict[str, object]) -> None:
        vars(self).update(state)
        self._enter(self.stage)

    def _enter(self, stage: int) -> None:
        self.stage, self.world = stage, build_world(self.level, stage)
        self.actions: int = self.world.actions
        self._step_limit = step_limit(self.world, self.level.settings)
        self._tables = with_views(self.world)


def with_views(world: World) -> World:
    """Plain Python reads one number from a memoryview several times faster than from an array."""
    return World._make(each.data if isinstance(each, np.ndarray) else each for each in world)
