"""Finding out by trial how a learner wants to be called, and which of its variables is the table."""

import math
import re
import time
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from gridsim.student.arguments import Arguments, Choices
from gridsim.student.encoding import NotAnAction
from gridsim.student.gym_worlds import GymWorld
from gridsim.student.learners import Learner
from gridsim.student.names import role_of
from gridsim.student.table_reader import Address, Layout, Table, layouts_of, package_of, variables
from gridsim.student.worlds import Environment, Environments, Probe, Step, Stopped, Trial, square
from gridsim.world.level import Level
from gridsim.world.transitions import Floats

# Five, so that no axis is as long as the actions'. The smaller are for tables of a fixed size.
_SIDES = (5, 4, 3, 2)
_SIZES = {"state_count", "rows", "cols", "size"}
_MOST_ATTEMPTS, _SECONDS = 120, 4.0
_STEPS_WATCHED = 40
_MOST_IDLE_STEPS = 30_000
_LIKE_A_TABLE = re.compile(r"^_*q|_q(_|$)|table|value", re.IGNORECASE)
_ARGUMENT_ERRORS = (TypeError, ValueError, LookupError, AttributeError, AssertionError, NotAnAction)


class Adapted(NamedTuple):
    """A learner that has been set to the way of calling it that worked, and what that showed."""

    learner: Learner
    level: Level
    """What it was tried on: the level that it asks for, or a small room."""
    gym_world: GymWorld | None
    table: Table | None
    changes: bool = False
    first_step: int = 0
    """A script may play for a while before it learns."""
    keeps_lists: bool = False
    """It collects something as it goes, so it may learn later, in batches."""

    def environments(self, environment: Environment) -> Environments:
        """Gives it `environment`, or a separate one if it asks for a second, different world."""

        def provide(gym_world: GymWorld | None) -> Environment:
            other = gym_world and self.gym_world and not gym_world.level.same_world(self.gym_world.level)
            return Trial(gym_world.level) if gym_world and other else environment

        return provide


class ArgumentMismatch(Exception):
    """Their code failed, perhaps only because of what gridsim gave it. The error is the cause."""


class NeverSteps(Exception):
    pass


@dataclass
class _Candidate:
    table: Table
    last: Floats | None = None
    changes: int = 0
    hits: int = 0
    """Changes of the entry for the step's state and action."""
    bookkeeping: int = 0
    """Hits that counted the step or only noted its outcome."""

    def note(self, values: Floats, step: Step | None, states: list[int]) -> None:
        last, self.last = self.last, values
        if last is None or step is None or last.shape != values.shape:
            return
        changed = (np.nan_to_num(last) != values) & ~np.isnan(values)
        self.changes += bool(changed.any())
        if step.state in states and changed[entry := (states.index(step.state), step.action)]:
            self.hits += 1
            self.bookkeeping += values[entry] in (np.nan_to_num(last[entry]) + 1, step.reward, step.next_state)

    @property
    def is_named_like_a_table(self) -> bool:
        return bool(_LIKE_A_TABLE.search(self.table.address[-1]))

    @property
    def learns(self) -> bool:
        return self.changes > 0 and (self.bookkeeping < 0.9 * self.hits or not self.hits or self.is_named_like_a_table)

    def rank(self) -> tuple[bool, bool, bool, int, bool]:
        has_numbers = self.last is not None and bool(np.isfinite(self.last).any())
        return self.learns, self.is_named_like_a_table, self.bookkeeping <= self.hits / 2, self.hits, has_numbers


@dataclass
class _Search:
    """Watches every variable that could be a table, for a few steps, and again later if none has changed."""

    learner: Learner
    level: Level
    steps: int = 0
    gym_world: GymWorld | None = None
    candidates: dict[tuple[Address, Layout], _Candidate] = field(default_factory=dict)
    keeps_lists: bool = False
    _probe: Trial | None = None
    _began: int = 0
    _deadline: float = math.inf

    def provide(self, gym_world: GymWorld | None) -> Environment:
        if self._probe and gym_world and self.gym_world and gym_world.level.same_world(self.gym_world.level):
            return self._probe  # such as a second one, for testing what it has learned so far
        probe = Probe(gym_world.level if gym_world else self.level)
        probe.before_step = lambda trial: self._look(probe, gym_world)
        return probe

    def best(self) -> _Candidate | None:
        best = max(self.candidates.values(), key=_Candidate.rank, default=None)
        return best if best and (best.learns or best.is_named_like_a_table) else None

    def result(self) -> Adapted:
        best, level = self.best(), self.gym_world.level if self.gym_world else self.level
        changes = bool(best and best.learns)
        first_step = self._began if changes else 0
        return Adapted(
            self.learner, level, self.gym_world, best.table if best else None, changes, first_step, self.keeps_lists
        )

    def _look(self, probe: Probe, gym_world: GymWorld | None) -> None:
        self.steps += 1
        if probe is not self._probe:
            self._probe, self._began, self.gym_world, self.candidates = probe, 0, gym_world, {}
            self._deadline = min(self._deadline, time.process_time() + _SECONDS)
        watched = len(probe.steps) - self._began
        if watched < 0:
            return
        scopes, labels = self.learner.scopes(), self.learner.labels
        if watched in (0, 1, 2, 4, 8, 16, _STEPS_WATCHED):
            for address, value in variables(scopes):
                self.keeps_lists |= (
                    isinstance(value, list | deque)
                    and address[0] == "self"
                    and len(value) > 0
                    and (not isinstance(value[0], int | str | list))
                )
                for layout in layouts_of(value, len(labels), self.learner.form):
                    self.candidates.setdefault((address, layout), _Candidate(Table(address, layout)))
        step = probe.steps[-1] if watched else None
        for key, each in list(self.candidates.items()):
            each.note(values := each.table.read(scopes, probe.world.space, labels, probe.states), step, probe.states)
            # An empty table shows no layout yet, so the likeliest one stays.
            if watched > 3 and np.isnan(values).all() and key[1] != ("rows", self.learner.form):
                del self.candidates[key]
        if watched >= _STEPS_WATCHED:
            over = self.steps > _MOST_IDLE_STEPS or time.process_time() > self._deadline
            if self.result().changes or over or not self.learner.own_loop:
                raise Stopped
            self._began = 2 * len(probe.steps)


class _Try(NamedTuple):
    adapted: Adapted
    choices: Choices
    arguments: Arguments
    form: str
    steps: int
    error: Exception | None

    @property
    def is_their_fault(self) -> bool:
        return self.error is not None and not _may_be_gridsims(self.error)

    def rank(self) -> tuple[bool, bool, bool, bool, int]:
        found = self.adapted.table is not None
        return found and not self.error, self.is_their_fault, found, not self.error, self.steps


def adapt(learner: Learner) -> Adapted:
    """Takes the first way of calling it in which a table changes, or else the one that came nearest."""
    tries: list[_Try] = []
    for each in _tries(learner):
        # A script that has trained may still fail in what comes after.
        trained = not each.error or (learner.own_loop and each.steps > _STEPS_WATCHED / 2)
        if each.adapted.changes and trained:
            return each.adapted
        tries.append(each)
    nearest = max(tries, key=_Try.rank)
    learner.choices, learner.arguments, learner.form = nearest.choices, nearest.arguments, nearest.form
    if not nearest.error:
        return nearest.adapted
    substituted = bool(learner.gym_world and not learner.gym_world.exact)
    given = bool(learner.arguments.given) or not learner.own_loop
    if nearest.is_their_fault or not (substituted or (given and nearest.steps <= 2)):
        raise nearest.error
    raise ArgumentMismatch from nearest.error


def _tries(learner: Learner) -> Iterator[_Try]:
    deadline = time.process_time() + _SECONDS
    for side in _SIDES:
        queue: deque[dict[str, int]] = deque([{}])
        tried: list[dict[str, int]] = []
        while queue and len(tried) < _MOST_ATTEMPTS and time.process_time() < deadline:
            if (picks := queue.popleft()) in tried:
                continue
            tried.append(picks)
            learner.choices = choices = Choices(picks)
            learner.form = choices.among("form", list(learner.forms))
            search, failure = _Search(learner, square(side)), None
            try:
                learner.run(search.provide)
                if not search.steps:
                    raise NeverSteps
            except Exception as error:
                failure = error
            yield _Try(search.result(), choices, learner.arguments, learner.form, search.steps, failure)
            queue += choices.neighbours()
        # A smaller world would only hide the fault of a table that is made to measure.
        roles = set(map(role_of, learner.arguments.given))
        if learner.gym_world or roles & _SIZES or ("env" in roles and side == 3):
            return


def _may_be_gridsims(error: Exception) -> bool:
    if isinstance(error, AttributeError) and error.name:
        return package_of(error.obj) in ("builtins", "gridsim", "numpy")
    return isinstance(error, _ARGUMENT_ERRORS) and str(error) != "None"
