"""The worlds that a person's code is tried in. States and actions are numbers here."""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from gridsim.files.level_file import parse_level
from gridsim.student.gym_worlds import GymWorld
from gridsim.world.episode import Episodes
from gridsim.world.level import Level
from gridsim.world.transitions import REACHES_GOAL, World, build_world

Outcome = tuple[int, float, bool, bool]
"""The next state, the reward, terminated and truncated."""

_CHANCE_OF_ENDING = 0.12
_MOST_PROBED = 9


class Stopped(BaseException):
    """Ends their loop from inside the environment. `except Exception` does not catch it."""


class Moved(Exception):
    """The agent was put on another cell, or given its action, by hand."""

    def __init__(self, state: int, action: int | None) -> None:
        self.state, self.action = state, action


class Step(NamedTuple):
    state: int
    action: int
    reward: float
    next_state: int
    terminated: bool
    episode: int


class Environment(ABC):
    world: World
    state = 0

    @abstractmethod
    def reset(self) -> int: ...

    @abstractmethod
    def step(self, action: int) -> Outcome:
        """An action beyond the world's own wraps round to one of those."""


Environments = Callable[[GymWorld | None], Environment]
"""Gives their code an environment: for the world that it asks for, if it does."""


class Unstarted(Environment):
    """For a file's top level, where a first step means that training has begun."""

    def __init__(self, world: World) -> None:
        self.world = world

    def reset(self) -> int:
        return self.state

    def step(self, action: int) -> Outcome:
        raise Stopped


class Trial(Environment):
    """A level, with a record of the steps taken in it."""

    def __init__(self, level: Level, seed: int = 0) -> None:
        self.world, self._episodes = build_world(level), Episodes(level, seed)
        self.steps: list[Step] = []
        self.before_step: Callable[[Trial], None] = lambda trial: None
        self._episode = 0
        self.reset()

    def reset(self) -> int:
        self.state = self._episodes.reset()
        self._episode += 1
        return self.state

    def step(self, action: int) -> Outcome:
        self.before_step(self)
        state, outcome = self.state, self._move(action)
        self.state = outcome[0]
        self.steps.append(Step(state, action, outcome[1], self.state, outcome[2], self._episode))
        return outcome

    def _move(self, action: int) -> Outcome:
        reward, terminated, truncated = self._episodes.step(action % self.world.actions)
        return self._episodes.state, reward, terminated, truncated


class Probe(Trial):
    """A level's states, with every reward and next state drawn at random, so that no two rules agree by luck.

    It keeps to a few states, whose rows soon fill. Most rewards are negative, so even a greedy agent tries every move.
    """

    def __init__(self, level: Level) -> None:
        super().__init__(level)
        self._random = random.Random(1)
        space, standable = self.world.space, self.world.standable.tolist()
        near_the_corner = sorted(standable, key=lambda state: max(space.decode(state)))[:_MOST_PROBED]
        self._visited = sorted({*near_the_corner, standable[-1], self.state})
        self._endings = np.flatnonzero(self.world.terminal).tolist()[-2:]
        self.states = self._visited + self._endings

    def _move(self, action: int) -> Outcome:
        ends = bool(self._endings) and self._random.random() < _CHANCE_OF_ENDING
        others = [state for state in self._visited if state != self.state] or self._visited
        arrived = self._random.choice(self._endings if ends else others if self.steps else others[-1:])
        return arrived, self._random.uniform(-9, 6), ends, not self._endings and len(self.steps) % 10 == 9


def square(side: int, *, trap: bool = False) -> Level:
    """A room that any learner can learn. With `trap`, a small prize next to the start catches a greedy one."""
    rows = [["."] * side for _row in range(side)]
    rows[0][0], rows[1][min(3, side - 1)] = "S", "G"
    if trap:
        rows[0][1] = "T"
    text = "\n".join(map("".join, rows))
    return parse_level(
        f"name = '{side} × {side}'\nmap = '''\n{text}\n'''\n[rules]\nstep_reward = {0 if trap else -0.01}\n"
        "[tiles]\nT = { reward = 0.1, then = 'end' }\n[agent]\nmax_steps = 100\n"
    )


def best_goals(world: World) -> set[int]:
    """The goals that pay most."""
    reaching = (world.events & REACHES_GOAL > 0) & ~(world.wall | world.terminal)[:, None]
    return set(world.next_state[reaching & (world.reward == world.reward[reaching].max(initial=-np.inf))].tolist())
