"""The agent that keeps a table of Q-values, and updates it by one of the algorithms."""

import functools
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridsim.agents import algorithm_named
from gridsim.agents.agent import ALL, Agent, AgentFactory, AgentInfo, Which
from gridsim.agents.algorithm import Learner, Memory, act
from gridsim.agents.loop import make_loop
from gridsim.agents.progress import Progress, Schedule, Statistics, Stop
from gridsim.agents.transition import Highlight, StepRecord, Transition, Update
from gridsim.jit import Compilable
from gridsim.world.rng import Rng
from gridsim.world.schema import Cell
from gridsim.world.settings import OF_THE_RUN, OF_THE_TABLE, RATES, Settings
from gridsim.world.states import copy_cells
from gridsim.world.transitions import Floats, Mask, World

# Between this many updates in plain Python, it looks for the machine code.
_PLAIN_UPDATES = 500


class TabularAgent(Agent):
    def __init__(self, world: World, settings: Settings, rng: Rng) -> None:
        self._world, self._settings, self._rng = world, settings, rng
        self.algorithm = algorithm_named(settings.algorithm)
        self.Q = self._first_table()
        self._forget_the_episode()

    def act(self, state: int, epsilon: float) -> tuple[int, int]:
        return act(self._learner, state, epsilon)

    def learn(self, transition: Transition, alpha: float, epsilon: float) -> Update:
        return self.algorithm.learn(self._learner, transition, alpha, epsilon)

    def q_values(self, states: Which = ALL) -> Floats:
        return self.Q[states]

    def describe(self) -> AgentInfo:
        algorithm = self.algorithm
        parameters = *RATES, *algorithm.parameters, *OF_THE_TABLE, *OF_THE_RUN
        return AgentInfo(algorithm.name, algorithm.title, parameters, self._settings, on_policy=algorithm.on_policy)

    def factory(self, **own_settings: float) -> AgentFactory:
        return TabularAgent

    def configure(self, settings: Settings) -> bool:
        """Another algorithm keeps the Q-values and nothing else."""
        algorithm, before, self._settings = algorithm_named(settings.algorithm), self._settings, settings
        size = algorithm.sized_by and algorithm.sized_by.name
        if algorithm is self.algorithm and not (size and settings[size] != before[size]):
            self._prepare_learner()
            return False
        self.algorithm = algorithm
        self._forget_the_episode()
        return True

    def change_world(self, world: World, shift: Cell) -> None:
        old, self._world = self._world, world
        if (old.space, old.actions, shift) != (world.space, world.actions, (0, 0)):
            self.Q = copy_cells(self.Q, old.space, self._first_table(), world.space, shift)
            self._forget_the_episode()
        elif (opened := old.terminal & ~world.terminal).any():
            self.Q[opened] = self._first_table()[opened]
        self.Q[world.terminal] = 0
        self._interrupt(world.terminal | (old.terminal if (old.space, shift) == (world.space, (0, 0)) else False))

    def on_interrupt(self) -> None:
        self._interrupt(np.zeros(len(self.Q), bool))

    def highlights(self) -> list[Highlight]:
        return self.memory.highlights() if self.memory else []

    def arrays(self) -> dict[str, NDArray[Any]]:
        return {"q": self.Q} | arrays_in_use(self.memory)

    def load(self, arrays: dict[str, NDArray[Any]]) -> None:
        self.Q[:] = arrays["q"]
        self._forget_the_episode()
        if self.memory:
            for name, array in self.memory._asdict().items():
                if (stored := arrays.get(f"memory.{name}")) is not None:
                    array[: len(stored)] = stored

    def run_loop(
        self, world: World, rng: Rng, schedule: Schedule, statistics: Statistics, now: Progress, stop: Stop
    ) -> tuple[Progress, StepRecord]:
        loop = self._loop
        if loop.ready:
            return loop(self._learner, world, rng, schedule, statistics, now, stop)
        few_steps = 1 + _PLAIN_UPDATES // self._updates_per_step()
        stop = stop._replace(steps=min(stop.steps, now.steps + few_steps))
        now, record = loop(self._learner, world, rng, schedule, statistics, now, stop)
        # Machine code returns Python's own numbers, and plain Python those of NumPy.
        return now, record._replace(update=Update._make(np.asarray(each).item() for each in record.update))

    def expect_many_steps(self, *loop_arguments: Any) -> None:
        self._loop.prepare(self._learner, *loop_arguments)

    def _updates_per_step(self) -> int:
        """A guess that errs high: the size of a count among its parameters, or what a trace may come to."""
        counts = (each for each in self._learner.parameters if isinstance(each, int))
        return max(1 + sum(counts), 20 if self.memory else 1)

    def _first_table(self) -> Floats:
        settings, shape = self._settings, self._world.reward.shape
        if settings.initial_q == "random":
            table = np.random.RandomState(np.random.PCG64(settings.seed)).uniform(0, 0.01, shape)
        else:
            table = np.full(shape, float(settings.initial_q))
        table[self._world.terminal] = 0
        return table

    def _forget_the_episode(self) -> None:
        kind = self.algorithm.memory
        self.memory = kind.new(self.Q, self._settings) if kind else None
        self._prepare_learner()

    def _prepare_learner(self) -> None:
        algorithm, settings, actions = self.algorithm, self._settings, tuple(range(self.Q.shape[1]))
        parameters = tuple(settings[each.name] for each in algorithm.parameters)
        self._learner = Learner(self.Q, actions, settings.gamma, self._rng, self.memory, parameters)
        self._loop, self.chooses_ahead = compilable_loop(algorithm.name, len(actions)), algorithm.chooses_ahead

    def _interrupt(self, cleared: Mask) -> None:
        if self.memory:
            self.memory.on_interrupt(self.Q, cleared)


@functools.cache
def compilable_loop(name: str, actions: int) -> Compilable[..., tuple[Progress, StepRecord]]:
    algorithm = algorithm_named(name)
    return Compilable(make_loop(act, algorithm.learn, algorithm.chooses_ahead), f"{name}-{actions}")


def arrays_in_use(memory: Memory | None) -> dict[str, NDArray[Any]]:
    """Under the names that a checkpoint has for them. Of a list, only its entries."""
    arrays = memory._asdict() if memory else {}
    lists = [*arrays][: [*arrays].index("entry_count")] if "entry_count" in arrays else []
    return {
        f"memory.{name}": array[: arrays["entry_count"][0]] if name in lists else array
        for name, array in arrays.items()
    }
