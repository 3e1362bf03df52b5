"""The agent that keeps a table of Q-values, and updates it by one of the algorithms."""

import functools
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridsim.agents import algorithm_named
from gridsim.agents.agent import ALL, Agent, AgentFactory, AgentInfo, Which
from gridsim.agents.algorithm import NO_POLICY, Learner, Memory, act
from gridsim.agents.kinds import built_in_agent
from gridsim.agents.loop import Act, make_loop, run_compilable
from gridsim.agents.policy import Softmax
from gridsim.agents.progress import Progress, Schedule, Statistics, Stop
from gridsim.agents.step_sizes import UpdateCounts, counts_carried_over
from gridsim.agents.transition import NO_ACTION, Highlight, StepRecord, Transition, Update
from gridsim.jit import Compilable
from gridsim.world.carrying_over import carried_over, same_states
from gridsim.world.rng import Rng
from gridsim.world.schema import Cell
from gridsim.world.settings import (
    ALPHA,
    ALPHA_SCHEDULE,
    EPSILON,
    EPSILON_SCHEDULE,
    EXPLORATION,
    GAMMA,
    INITIAL_Q,
    OF_THE_RUN,
    TEMPERATURE,
    Parameter,
    Settings,
)
from gridsim.world.transitions import Counts, Floats, Mask, World

# Between this many updates in plain Python, it looks for the machine code.
_PLAIN_UPDATES = 500


class TabularAgent(Agent):
    choose = staticmethod(act)

    def __init__(self, world: World, settings: Settings, rng: Rng) -> None:
        self._world, self._settings, self._rng = world, settings, rng
        self.algorithm = algorithm_named(settings.algorithm)
        self.Q, self._policy = self._first_table(), NO_POLICY
        self._arrays: dict[str, NDArray[Any]] = {}
        """Those that only some settings need."""
        self._forget_the_episode()

    @classmethod
    def parameters(cls, settings: Settings) -> tuple[Parameter, ...]:
        rate, schedule = (TEMPERATURE, ()) if settings.exploration == "softmax" else (EPSILON, EPSILON_SCHEDULE)
        own = algorithm_named(settings.algorithm).parameters
        return ALPHA, GAMMA, rate, *own, EXPLORATION, *schedule, *ALPHA_SCHEDULE, INITIAL_Q

    @classmethod
    def shapes(cls, settings: Settings, states: int, actions: int) -> dict[str, tuple[int, ...]]:
        shapes: dict[str, tuple[int, ...]] = {"q": (states, actions)}
        if settings.alpha_power:
            shapes["updates"] = algorithm_named(settings.algorithm).tables * states, actions
        if settings.exploration == "softmax":
            shapes["chances"] = 2, actions
        return shapes

    def act(self, state: int, epsilon: float) -> tuple[int, int]:
        return self.choose(self._learner, state, epsilon)

    def learn(self, transition: Transition, alpha: float, epsilon: float) -> Update:
        return self.algorithm.learn(self._learner, transition, alpha, epsilon)

    def q_values(self, states: Which = ALL) -> Floats:
        return self.Q[states]

    @property
    def table(self) -> Floats:
        return self.Q

    def describe(self) -> AgentInfo:
        algorithm = self.algorithm
        parameters = *self.parameters(self._settings), *OF_THE_RUN
        return AgentInfo(algorithm.name, algorithm.title, parameters, self._settings, on_policy=algorithm.on_policy)

    def factory(self, **own_settings: float) -> AgentFactory:
        return built_in_agent

    def can_take(self, settings: Settings) -> bool:
        return algorithm_named(settings.algorithm).agent is self.algorithm.agent

    def start_from(self, other: Floats) -> None:
        self.Q[:] = other
        self._forget_the_episode()

    def configure(self, settings: Settings) -> bool:
        """Another algorithm keeps the Q-values and nothing else."""
        algorithm, before, self._settings = algorithm_named(settings.algorithm), self._settings, settings
        size = algorithm.sized_by and algorithm.sized_by.name
        if algorithm is self.algorithm and not (size and settings[size] != before[size]):
            self._prepare_learner()
            return False
        self._arrays = self._arrays if algorithm is self.algorithm else {}
        self.algorithm = algorithm
        self._forget_the_episode()
        return True

    def change_world(self, world: World, shift: Cell, visits: Counts) -> None:
        old, self._world = self._world, world
        if not (same := same_states(old, world, shift)):
            self.Q = carried_over(self.Q, old, self._first_table(), world, shift, visits)
            if "updates" in self._arrays:
                self._arrays["updates"] = counts_carried_over(self._arrays["updates"], old, world, shift, visits)
            self._forget_the_episode()
        elif (opened := old.terminal & ~world.terminal).any():
            self.Q[opened] = self._first_table()[opened]
        self.Q[world.terminal] = 0
        self._interrupt(world.terminal | (old.terminal if same else False))

    def on_interrupt(self) -> None:
        self._interrupt(np.zeros(len(self.Q), bool))

    def highlights(self) -> list[Highlight]:
        return self.memory.highlights() if self.memory else []

    def chances(self, transition: Transition) -> tuple[float, ...]:
        """If it has chosen its next action too, that was its latest choice."""
        chances = self._arrays.get("chances")
        return () if chances is None else tuple(chances[int(transition.next_action != NO_ACTION)].tolist())

    def arrays(self) -> dict[str, NDArray[Any]]:
        return {"q": self.Q} | self._arrays | arrays_in_use(self.memory)

    def load(self, arrays: dict[str, NDArray[Any]]) -> None:
        for name, array in ({"q": self.Q} | self._arrays).items():
            array[:] = arrays[name]
        self._forget_the_episode()
        if self.memory:
            for name, array in self.memory._asdict().items():
                if (stored := arrays.get(f"memory.{name}")) is not None:
                    array[: len(stored)] = stored

    def run_loop(
        self, world: World, rng: Rng, schedule: Schedule, statistics: Statistics, now: Progress, stop: Stop
    ) -> tuple[Progress, StepRecord]:
        few_steps = 1 + _PLAIN_UPDATES // self._updates_per_step()
        return run_compilable(self._loop, few_steps, self._learner, world, rng, schedule, statistics, now, stop)

    def expect_many_steps(self, *loop_arguments: Any) -> None:
        self._loop.prepare(self._learner, *loop_arguments)

    def _updates_per_step(self) -> int:
        """A guess that errs high: the size of a count among its parameters, or what a trace may come to."""
        counts = (each for each in self._learner.parameters if isinstance(each, int))
        return max(1 + sum(counts), 20 if self.memory else 1)

    def _first_table(self) -> Floats:
        return first_table(self._world, self._settings, self.shapes(self._settings, *self._world.reward.shape)["q"])

    def _forget_the_episode(self) -> None:
        kind = self.algorithm.memory
        self.memory = kind.new(self.Q, self._settings) if kind else None
        self._prepare_learner()

    def _prepare_learner(self) -> None:
        algorithm, settings, columns = self.algorithm, self._settings, tuple(range(self.Q.shape[1]))
        arrays = self._arrays = optional_arrays(self.shapes(settings, *self._world.reward.shape), self._arrays)
        counts, softmax = counts_and_softmax(arrays, settings)
        parameters = tuple(settings[each.name] for each in algorithm.parameters)
        self._learner = Learner(
            self.Q, columns, settings.gamma, self._rng, self.memory, parameters, counts, softmax, self._policy
        )
        self._loop = _compilable_loop(algorithm.name, self.choose, self._world.actions, *arrays)
        self.chooses_ahead = algorithm.chooses_ahead

    def _interrupt(self, cleared: Mask) -> None:
        if "updates" in self._arrays:
            self._arrays["updates"][np.tile(cleared, self.algorithm.tables)] = 0
        if self.memory:
            self.memory.on_interrupt(self.Q, cleared)


@functools.cache
def _compilable_loop(name: str, choose: Act, *variant: object) -> Compilable[..., tuple[Progress, StepRecord]]:
    """`variant` is all else that the types of the loop's arguments depend on."""
    algorithm = algorithm_named(name)
    return Compilable(make_loop(choose, algorithm.learn, algorithm.chooses_ahead), "-".join(map(str, (name, *variant))))


def first_table(world: World, settings: Settings, shape: tuple[int, ...]) -> Floats:
    if settings.initial_q == "random":
        table = np.random.RandomState(np.random.PCG64(settings.seed)).uniform(0, 0.01, shape)
    else:
        table = np.full(shape, float(settings.initial_q))
    table[world.terminal] = 0
    return table


def optional_arrays(shapes: dict[str, tuple[int, ...]], kept: dict[str, NDArray[Any]]) -> dict[str, NDArray[Any]]:
    """Those that only some settings need: the ones in `kept` where they still fit, and otherwise new ones."""
    return {
        name: kept[name] if name in kept and kept[name].shape == shapes[name] else np.zeros(shapes[name], kind)
        for name, kind in (("updates", np.int64), ("chances", np.float64))
        if name in shapes
    }


def counts_and_softmax(
    arrays: dict[str, NDArray[Any]], settings: Settings
) -> tuple[UpdateCounts | None, Softmax | None]:
    counts = UpdateCounts(arrays["updates"], settings.alpha_power) if "updates" in arrays else None
    return counts, Softmax(settings.temperature, arrays["chances"]) if "chances" in arrays else None


def arrays_in_use(memory: Memory | None) -> dict[str, NDArray[Any]]:
    """Under the names that a checkpoint has for them. Of a list, only its entries."""
    arrays = memory._asdict() if memory else {}
    lists = [*arrays][: [*arrays].index("entry_count")] if "entry_count" in arrays else []
    return {
        f"memory.{name}": array[: arrays["entry_count"][0]] if name in lists else array
        for name, array in arrays.items()
    }
