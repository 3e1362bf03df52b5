"""A person's own code as the agent. It runs in a child process, and the table here is a copy of its own."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from gridsim.agents.agent import ALL, Agent, AgentFactory, AgentInfo, Which
from gridsim.agents.progress import Progress, Schedule, Statistics, Stop, next_episode
from gridsim.agents.transition import NO_ACTION, StepRecord, Transition, Update
from gridsim.errors import GridsimError
from gridsim.files.disk import readable_name
from gridsim.i18n import _
from gridsim.runs.run import Run
from gridsim.student.advice import Advice, advice_on, difference_between
from gridsim.student.child import Child, ChildFailed
from gridsim.student.failure import Failure
from gridsim.student.host import AgentSummary
from gridsim.student.live import Batch, BatchRequest, WorldSetup
from gridsim.student.source import split_name
from gridsim.student.verdicts import Verdict
from gridsim.world.carrying_over import carried_over, same_states
from gridsim.world.level import Level
from gridsim.world.rng import Rng
from gridsim.world.schema import Cell
from gridsim.world.settings import OF_THE_RUN, RATES, Settings
from gridsim.world.states import StateSpace
from gridsim.world.transitions import Counts, Floats, World, episode_starts, step_limit

_STEPS_TO_SHOW_A_MISTAKE = 5000


@dataclass(frozen=True)
class AgentFile:
    """Calling it makes the agent, so it serves as a run's agent factory."""

    path: Path
    chosen: Mapping[str, float] = field(default_factory=dict)
    """The rates to build their class with. For the rest it keeps its own defaults."""
    checking: bool = True
    name: str = ""
    """One class or function of several. The path may also be given as `FILE.py:Name`."""

    def __post_init__(self) -> None:
        path, name = split_name(self.path)
        object.__setattr__(self, "path", path)
        object.__setattr__(self, "name", name or self.name)

    def __call__(self, world: World, settings: Settings, rng: Rng) -> "StudentAgent":
        return StudentAgent(self, world, settings, rng)

    def __str__(self) -> str:
        return f"{self.path}:{self.name}" if self.name else str(self.path)

    def require_it(self) -> None:
        if not os.path.isfile(self.path):
            raise GridsimError(_("There is no file {path}.").format(path=self.path))

    def run_on(self, level: Level, *, may_choose_level: bool, settings: Mapping[str, object] | None = None) -> Run:
        """A run of it on `level`.

        If it `may_choose_level`, the run is on the one that matches the Gymnasium environment that the code asks for,
        or in a small room if its table is too small for `level`. `settings`, as typed, apply to that other level.
        """

        def run_in(other: Level | None) -> Run:
            if may_choose_level and other and not other.same_world(level):
                return Run(other.replace(settings=other.settings.updated(settings or {}, typed=True)), factory)
            return Run(level, factory)

        loaded = LoadedFile(self)
        factory = partial(StudentAgent, self, loaded=loaded)
        run = run_in(loaded.requested)
        too_large = isinstance(run.agent, StudentAgent) and run.agent.failed and loaded.verdict.kind != "failed"
        return run_in(loaded.room) if may_choose_level and too_large else run


class LoadedFile:
    """A file that has been loaded and judged in a child process. Agents made one after another share it."""

    def __init__(self, file: AgentFile) -> None:
        file.require_it()
        self.child = Child(file.path)
        self.requested: Level | None = None
        """The level that it asks for."""
        self.room: Level | None = None
        """The level that it was tested on."""
        self.verdict: Verdict
        try:
            self.verdict, self.requested, self.room = self.child.ask("open", file.name)
        except ChildFailed as error:
            self.verdict = Verdict("failed", advice_on(error.failure))


class StudentReport(NamedTuple):
    file: AgentFile
    built: AgentSummary
    advice: list[Advice]
    """The most important first."""
    expected: Update | None
    """What Q-learning makes of the last step, if that is being checked."""


class StudentAgent(Agent):
    copyable = False

    def __init__(
        self, file: AgentFile, world: World, settings: Settings, rng: Rng, loaded: LoadedFile | None = None
    ) -> None:
        """Trouble in their code does not raise here: it is in `all_advice`."""
        self.file, self.built = file, AgentSummary("", {}, {})
        self._loaded = loaded if loaded and loaded.child.close.alive else LoadedFile(file)
        self._verdict = self._loaded.verdict
        self._world, self._settings, self._table = world, settings, np.zeros(world.reward.shape)
        self._setup = WorldSetup(world, episode_starts(world, settings), step_limit(world, settings))
        self._error = self._verdict.advice if self._verdict.kind == "failed" else None
        self._notes: dict[str, Advice] = {}
        self._expected: Update | None = None
        self._halt_requested = self.finished = False
        self._stops_at_difference = self._verdict.advice.severity == "difference"
        try:
            if self._loaded.child.close.alive:
                self.built, batch, failure = self._loaded.child.ask(
                    "build", _stacked(self._setup), dict(file.chosen), settings.seed
                )
                self._apply(batch, failure)
        except ChildFailed as error:
            self._apply(None, error.failure)

    def act(self, state: int, epsilon: float) -> tuple[int, int]:
        raise TypeError("It acts and learns in its own process, a batch at a time: see run_loop.")

    def learn(self, transition: Transition, alpha: float, epsilon: float) -> Update:
        raise TypeError("It acts and learns in its own process, a batch at a time: see run_loop.")

    def q_values(self, states: Which = ALL) -> Floats:
        return self._table[states]

    def describe(self) -> AgentInfo:
        built, on_policy = self.built, self._verdict.algorithm in ("sarsa", "expected-sarsa")
        algorithm = self._verdict.algorithm if on_policy else "q-learning"
        return AgentInfo(
            "own",
            built.name or readable_name(self.file.path.name),
            (*(each for each in RATES if each.name in built.arguments), *OF_THE_RUN),
            Settings(**self._settings.changed | built.rates | {"algorithm": algorithm}),
            copyable=self.copyable,
            on_policy=on_policy,
            own_keys=frozenset(each.name for each in RATES),
            report=StudentReport(self.file, built, self.all_advice(), self._expected),
        )

    def factory(self, **own_settings: float) -> AgentFactory:
        """Builds their object again, as that is the only way to give it other rates."""
        file = replace(self.file, chosen={**self.file.chosen, **own_settings})
        return partial(StudentAgent, file, loaded=self._loaded)

    def configure(self, settings: Settings) -> bool:
        self._settings = settings
        return False

    def change_world(self, world: World, shift: Cell, visits: Counts) -> None:
        if not same_states(self._world, world, (0, 0)):
            self._table = carried_over(self._table, self._world, np.zeros(world.reward.shape), world, (0, 0), visits)
        self._world = world

    def can_continue_in(self, world: World) -> bool:
        cells_stay = self.built.keyed_by_cell and not (world.space.items or self._world.space.items)
        return same_states(self._world, world, (0, 0)) or (cells_stay and world.actions == self._world.actions)

    def run_loop(
        self, world: World, rng: Rng, schedule: Schedule, statistics: Statistics, now: Progress, stop: Stop
    ) -> tuple[Progress, StepRecord | None]:
        if self.failed or self.finished:
            return now, None
        if now.action != NO_ACTION and not self.built.takes_any_action:
            text = _("Its code cannot be told that another move was made, so it made its own.")
            self._notes["own-moves"] = Advice("own-moves", "hint", _("It chooses its own moves"), text)
        setup, sent = WorldSetup(world, schedule.starts, schedule.max_steps), self._setup
        same = world is sent.world and setup.max_steps == sent.max_steps and np.array_equal(setup.starts, sent.starts)
        stops_at_difference, self._setup = self.file.checking and self._stops_at_difference, setup
        constant = self._verdict.algorithm == "q-learning" and self._verdict.alpha is not None
        compared = self.file.checking and (constant or self._verdict.advice.severity == "difference")
        request = BatchRequest(now, stop, int(rng[0]), None if same else _stacked(setup), compared, stops_at_difference)
        try:
            batch, failure = self._loaded.child.ask("advance", request)
        except ChildFailed as error:
            self._apply(None, error.failure)
            return now, None
        self._apply(batch, failure)
        rng[0], now = batch.rng, _counted(batch, schedule, statistics, now)
        self._look_for_a_difference(batch, now, stops_at_difference)
        return now, batch.record

    def wants_to_halt(self) -> bool:
        requested, self._halt_requested = self._halt_requested, False
        return requested or self.failed or self.finished

    def close(self) -> None:
        self._loaded.child.close()

    @property
    def failed(self) -> bool:
        return self._error is not None

    def all_advice(self) -> list[Advice]:
        """The most important first."""
        if self._error:
            return [self._error]
        verdict = [self._verdict.advice, *self._verdict.notes] if self.file.checking else []
        return [*verdict, *self._notes.values()]

    def _apply(self, batch: Batch | None, failure: Failure | None) -> None:
        if batch:
            self._table[batch.states], self._expected = batch.rows, batch.expected
            self.built, self.finished = self.built._replace(rates=batch.rates), batch.finished
        if failure:
            self._error = advice_on(failure)
        elif self.finished:
            text = _("Its own loop has come to an end. Reset runs it again.")
            self._notes["finished"] = Advice("finished", "fine", _("Your code has finished"), text)

    def _look_for_a_difference(self, batch: Batch, now: Progress, stops_at_difference: bool) -> None:
        """Pauses the run where a known mistake first shows, and puts that step's numbers in the advice."""
        numbers = ""
        if batch.difference:
            right, theirs, _stayed = batch.difference
            numbers = difference_between(right, theirs, self._world.space.decode(right.state))
        if stops_at_difference and (numbers or now.steps >= _STEPS_TO_SHOW_A_MISTAKE):
            self._stops_at_difference, self._halt_requested = False, True
            if numbers:
                advice = self._verdict.advice
                cause = advice.text.partition("\n")[0]
                self._verdict = self._verdict._replace(advice=advice._replace(text=f"{cause}\n{numbers}"))
        # After a bump, an update in two statements reads the value that it has half changed.
        elif numbers and self._verdict.kind == "right" and not (batch.difference and batch.difference.stayed):
            text = numbers + " " + _("That is fine if it changes the rewards or its rates on purpose.")
            self._notes.setdefault("differs", Advice("differs", "hint", _("An update here is not Q-learning's"), text))


def _stacked(setup: WorldSetup) -> WorldSetup:
    """Their code knows nothing of items, so it is given a taller map: a copy for each set, one under another."""
    space = setup.world.space
    return setup._replace(world=setup.world._replace(space=StateSpace(space.rows * space.sets, space.cols)))


def _counted(batch: Batch, schedule: Schedule, statistics: Statistics, now: Progress) -> Progress:
    """Adds the batch's steps and episodes to the run's."""
    steps = now.steps + len(batch.moves)
    np.add.at(statistics.visits.reshape(-1), batch.moves, 1)
    np.add.at(statistics.endings, [ending for _steps, _return, ending in batch.episodes if ending >= 0], 1)
    for ended_at, episode_return, _ending in batch.episodes:
        now = next_episode(statistics, schedule, now._replace(steps=ended_at, episode_return=episode_return), 0)
    return now._replace(state=batch.state, steps=steps, episode_return=batch.episode_return, action=NO_ACTION)
