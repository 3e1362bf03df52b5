"""What the agents without a table share: their Q-values are a model's outputs, worked out from a state's features."""

import functools
from abc import abstractmethod
from collections.abc import Callable
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from gridsim.agents import algorithm_named
from gridsim.agents.agent import ALL, Agent, AgentFactory, AgentInfo, Which
from gridsim.agents.features import Features, Kind, features_of
from gridsim.agents.kinds import built_in_agent, value_in_force
from gridsim.agents.loop import Act, Learn, make_loop, run_compilable
from gridsim.agents.policy import Softmax, choose_action
from gridsim.agents.progress import Progress, Schedule, Statistics, Stop, has_blown_up
from gridsim.agents.step_sizes import StepSizes, UpdateCounts, counts_carried_over, next_alpha
from gridsim.agents.tabular import TabularAgent, counts_and_softmax, optional_arrays
from gridsim.agents.transition import Approximation, StepRecord, Transition, Update
from gridsim.errors import GridsimError
from gridsim.i18n import _
from gridsim.jit import Compilable, jitable
from gridsim.world.carrying_over import same_states
from gridsim.world.rng import Rng
from gridsim.world.schema import Cell
from gridsim.world.settings import OF_THE_RUN, Parameter, Settings
from gridsim.world.states import StateSpace
from gridsim.world.transitions import Counts, Floats, Mask, States, World

MOST_STATES = 2**16
# Weights have blown up when they give this many times the largest true value that there could be.
_TOO_LARGE = 1000
# At γ = 1 true values have no bound, so no more than this many steps' rewards are allowed for.
_LONGEST_HORIZON = 10**6

Model = TypeVar("Model")
Predict = Callable[[Any, int, Floats], None]


class Learner(NamedTuple):
    """All that the loop works on, in a form that compiled code can take."""

    model: Any
    Q_s: Floats
    """Room for one state's Q-values."""
    gamma: float
    rng: Rng
    counts: UpdateCounts | None
    softmax: Softmax | None
    start: int
    start_values: Floats
    """The first start's Q-values, which the loop logs after each episode."""


class ApproximateAgent(Agent, Generic[Model]):
    """Its algorithm's rule is given the model, the transition, the Q-values of the state left, α, γ and `rng`."""

    predict: "staticmethod[[Any, int, Floats], None]"
    """Writes one state's Q-values into the array that it is given."""
    steps_in_plain_python: ClassVar[int]
    """Between this many, it looks for the machine code."""

    def __init__(self, world: World, settings: Settings, rng: Rng) -> None:
        self.require_room(settings, world.space, world.actions)
        self._world, self._settings, self._rng = world, settings, rng
        self.algorithm = algorithm_named(settings.algorithm)
        self._table: Floats | None = None
        """Its outputs for every state, until the weights next change."""
        self._start_afresh()

    @classmethod
    def parameters(cls, settings: Settings) -> tuple[Parameter, ...]:
        return TabularAgent.parameters(settings)

    @classmethod
    def shapes(cls, settings: Settings, states: int, actions: int) -> dict[str, tuple[int, ...]]:
        return TabularAgent.shapes(settings, states, actions) | {"model.limit": (1,), "model.diverged": (1,)}

    @classmethod
    def require_room(cls, settings: Settings, space: StateSpace, actions: int) -> None:
        if space.size > MOST_STATES:
            message = _("{agent} can take {most} states, and this level has {states}.")
            title = _(algorithm_named(settings.algorithm).title)
            raise GridsimError(message.format(agent=title, most=f"{MOST_STATES:,}", states=f"{space.size:,}"))

    @classmethod
    def is_sound(cls, arrays: dict[str, NDArray[Any]], settings: Settings, space: StateSpace, actions: int) -> bool:
        return all(np.isfinite(array).all() for name, array in arrays.items() if name.startswith("model."))

    @property
    def diverged(self) -> bool:
        return bool(self._arrays["model.diverged"][0])

    def act(self, state: int, epsilon: float) -> tuple[int, int]:
        return _steps_of(self.algorithm.rule, self.predict)[0](self._learner, state, epsilon)

    def learn(self, transition: Transition, alpha: float, epsilon: float) -> Update:
        self._table = None
        return _steps_of(self.algorithm.rule, self.predict)[1](self._learner, transition, alpha, epsilon)

    def q_values(self, states: Which = ALL) -> Floats:
        if self._table is None and states != ALL:
            return self._rows(np.atleast_1d(self._states[states]))[0 if isinstance(states, int) else ALL]
        if self._table is None:
            self._table = self._rows(self._states)
        return self._table[states]

    def describe(self) -> AgentInfo:
        parameters = *self.parameters(self._settings), *OF_THE_RUN
        return AgentInfo(self.algorithm.name, self.algorithm.title, parameters, self._settings)

    def approximation(self, record: StepRecord | None) -> Approximation:
        moved = None
        if record:
            moved, standable = np.zeros(self._world.reward.shape), self._world.standable
            with np.errstate(all="ignore"):
                moved[standable] = self._as_values(self._moved_by(record)[standable], standable)
        return Approximation(feature_kind(self._settings), self._features, self._weight_count(), moved)

    def factory(self, **own_settings: float) -> AgentFactory:
        return built_in_agent

    def can_take(self, settings: Settings) -> bool:
        return settings.algorithm == self.algorithm.name

    def configure(self, settings: Settings) -> bool:
        """Weights that have blown up are not worth keeping, so any new setting starts them afresh."""
        before, self._settings = self._settings, settings
        if settings == before:
            return False
        if self.diverged:
            self._start_afresh()
            return True
        dropped = self._retune(before)
        self._prepare()
        return dropped

    def change_world(self, world: World, shift: Cell, visits: Counts) -> None:
        old, self._world = self._world, world
        if not same_states(old, world, shift):
            self._move(old, shift, visits)
            if "updates" in self._arrays:
                self._arrays["updates"] = counts_carried_over(self._arrays["updates"], old, world, shift, visits)
        self._prepare()

    def chances(self, transition: Transition) -> tuple[float, ...]:
        return tuple(self._arrays["chances"][0].tolist()) if "chances" in self._arrays else ()

    def arrays(self) -> dict[str, NDArray[Any]]:
        """`q` is only for those who read a checkpoint."""
        return {"q": self.q_values()} | self._state()

    def load(self, arrays: dict[str, NDArray[Any]]) -> None:
        for name, array in self._state().items():
            array[:] = arrays[name]
        self._table = None

    def run_loop(
        self, world: World, rng: Rng, schedule: Schedule, statistics: Statistics, now: Progress, stop: Stop
    ) -> tuple[Progress, StepRecord]:
        self._table, stop = None, stop._replace(largest_value=self._arrays["model.limit"].item())
        statistics = statistics._replace(start_values=self._learner.start_values)
        with np.errstate(all="ignore"):
            now, record = run_compilable(
                self._loop, self.steps_in_plain_python, self._learner, world, rng, schedule, statistics, now, stop
            )
        self._arrays["model.diverged"][0] = has_blown_up(stop, record.update)
        return now, record

    def expect_many_steps(self, *loop_arguments: Any) -> None:
        self._loop.prepare(self._learner, *loop_arguments)

    @abstractmethod
    def _new_model(self) -> Model: ...

    @abstractmethod
    def _retune(self, before: Settings) -> bool:
        """Brings the model into line with new settings. Returns whether its last step can no longer be shown."""

    @abstractmethod
    def _move(self, old: World, shift: Cell, visits: Counts) -> None:
        """Brings the model into a world whose states or actions are not the old one's."""

    @abstractmethod
    def _outputs(self, states: States) -> Floats:
        """[state, action]"""

    @abstractmethod
    def _moved_by(self, record: StepRecord) -> Floats:
        """[state, action]: how much the last step changed each output."""

    @abstractmethod
    def _model_arrays(self) -> dict[str, NDArray[Any]]: ...

    @abstractmethod
    def _weight_count(self) -> int: ...

    @property
    def _features(self) -> Features:
        return features_of(feature_kind(self._settings), self._world.space)

    @property
    def _states(self) -> States:
        return np.arange(self._world.space.size, dtype=np.uint32)

    @property
    def _never_left(self) -> Mask:
        return self._world.wall | self._world.terminal

    def _rows(self, states: States) -> Floats:
        with np.errstate(all="ignore"):
            return self._as_values(self._outputs(states), states)

    def _as_values(self, outputs: Floats, states: States) -> Floats:
        """Nothing follows a wall or an ending, and the model is never asked about them, so they are worth 0."""
        return np.where(self._never_left[states, None] | ~np.isfinite(outputs), 0, outputs)

    def _state(self) -> dict[str, NDArray[Any]]:
        return self._arrays | {f"model.{name}": array for name, array in self._model_arrays().items()}

    def _start_afresh(self) -> None:
        self._arrays: dict[str, NDArray[Any]] = {"model.limit": np.zeros(1), "model.diverged": np.zeros(1, np.uint8)}
        self.model = self._new_model()
        self._prepare()

    def _prepare(self) -> None:
        settings, world = self._settings, self._world
        self._table = None
        shapes = self.shapes(settings, *world.reward.shape)
        extras = optional_arrays(shapes, self._arrays)
        self._arrays = {name: array for name, array in self._arrays.items() if name.startswith("model.")} | extras
        # It never falls, as what was learned from larger rewards takes a while to unlearn.
        limit = self._arrays["model.limit"]
        limit[0] = max(limit[0], _TOO_LARGE * _largest_true_value(world, settings))
        start, rows = int(world.starts[0]) if len(world.starts) else 0, np.zeros((2, world.actions))
        self._learner = Learner(
            self.model, rows[0], settings.gamma, self._rng, *counts_and_softmax(extras, settings), start, rows[1]
        )
        self._loop = _compilable_loop(self.algorithm.rule, self.predict, str(world.actions), *extras)


def feature_kind(settings: Settings) -> Kind:
    return value_in_force(settings, "features")


def _largest_true_value(world: World, settings: Settings) -> float:
    initial = 0 if settings.initial_q == "random" else abs(settings.initial_q)
    reward = float(np.abs(world.reward).max() + 2 * world.noise.max())
    return max(reward, initial, 1) / max(1 - settings.gamma, 1 / _LONGEST_HORIZON)


@functools.cache
def _steps_of(rule: Callable[..., Any], predict: Predict) -> tuple[Act, Learn]:
    @jitable
    def act(learner: Learner, state: int, epsilon: float) -> tuple[int, int]:
        predict(learner.model, state, learner.Q_s)
        return choose_action(learner.Q_s, epsilon, learner.softmax, learner.rng)

    @jitable
    def learn(learner: Learner, step: Transition, alpha: float, epsilon: float) -> Update:
        predict(learner.model, step.state, learner.Q_s)  # a move that was made by hand was not chosen by `act`
        alpha = next_alpha(StepSizes(alpha, learner.counts), step.state, step.action)
        update = rule(learner.model, step, learner.Q_s, alpha, learner.gamma, learner.rng)
        if step.terminated or step.truncated:
            predict(learner.model, learner.start, learner.start_values)
        return update

    return act, learn


@functools.cache
def _compilable_loop(
    rule: Callable[..., Any], predict: Predict, *variant: str
) -> Compilable[..., tuple[Progress, StepRecord]]:
    """`variant` is all else that the types of the loop's arguments depend on."""
    loop = make_loop(*_steps_of(rule, predict), chooses_ahead=False, may_blow_up=True)
    return Compilable(loop, "-".join((rule.__name__, *variant)))
