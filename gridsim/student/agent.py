"""A person's own class as the agent. It lives in a child process, and the table here is a copy of its own."""

import math
import os
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from gridsim.agents.agent import ALL, Agent, AgentFactory, AgentInfo, Which
from gridsim.agents.progress import Progress, Schedule, Statistics, Stop, is_due
from gridsim.agents.q_learning import q_learning
from gridsim.agents.transition import BEST, EXPLORING, TIE, StepRecord, Transition, Update
from gridsim.errors import GridsimError
from gridsim.files.disk import readable_name
from gridsim.i18n import _
from gridsim.student.advice import Advice, advice_on
from gridsim.student.child import Child, ChildFailed
from gridsim.student.choice_check import ChoiceCheck
from gridsim.student.host import Built, Learned, Rates
from gridsim.student.table_reader import TERMINAL, Rows, State
from gridsim.student.update_check import Seen, UpdateCheck, stray_change
from gridsim.world.rng import Rng
from gridsim.world.schema import Cell
from gridsim.world.settings import OF_THE_RUN, RATES, Settings
from gridsim.world.transitions import Floats, World

_STEPS_TO_BE_SURE = 200


@dataclass(frozen=True)
class AgentFile:
    """Calling it makes the agent, so it serves as a run's agent factory."""

    path: Path
    chosen: Mapping[str, float] = field(default_factory=dict)
    """The rates to build their class with. For the rest it keeps its own defaults."""
    checking: bool = True

    def __call__(self, world: World, settings: Settings, rng: Rng) -> "StudentAgent":
        return StudentAgent(self, world, settings, rng)


class StudentReport(NamedTuple):
    file: AgentFile
    built: Built
    advice: list[Advice]
    """The most serious first."""
    expected: Update | None
    """What Q-learning makes of the last step, if that is being checked."""


class StudentAgent(Agent):
    copyable = False

    def __init__(self, file: AgentFile, world: World, settings: Settings, rng: Rng, child: Child | None = None) -> None:
        """Trouble in their code does not raise here: it is in `all_advice`."""
        if not os.path.isfile(file.path):
            raise GridsimError(_("There is no file {path}.").format(path=file.path))
        self.file, self.built = file, Built("", {}, {})
        self._world, self._settings = world, settings
        self._advice: dict[str, Advice] = {}
        self._child = child or Child(file.path.absolute())
        self._updates, self._choices = UpdateCheck(), ChoiceCheck()
        self._expected: Update | None = None
        self._known: Rows = {}
        self._tried: set[tuple[int, int]] = set()
        self._steps, self._news = 0, False
        self._about_updates: Advice | None = None
        try:
            self.built = self._child.ask("build", world.actions, dict(file.chosen), settings.seed)
            self._known = self._child.ask("rows", None)
        except ChildFailed as error:
            self._note(advice_on(error.failure))
        self._rates = self.built.rates
        self.change_world(world, (0, 0))

    def act(self, state: int, epsilon: float) -> tuple[int, int]:
        action, rows, self._rates = self._child.ask("choose", self._world.space.decode(state))
        self._copy(rows)
        row = self._table[state].tolist()
        self._note(self._choices.check(row, action, self._rates.get("epsilon")))
        return action, EXPLORING if row[action] < max(row) else TIE if row.count(max(row)) > 1 else BEST

    def learn(self, step: Transition, alpha: float, epsilon: float) -> Update:
        """How their code came by the new value is not known, so the update has no reward and no discount."""
        cell = self._world.space.decode(step.state)
        arrived = TERMINAL if step.terminated else self._world.space.decode(step.next_state)
        # Reading the whole table finds a change in the wrong place, but a large one cannot be read at every step.
        whole = self._steps % (1 + len(self._known) // 8) == 0 or self._steps < 200
        learned: Learned = self._child.ask("learn", cell, step.action, step.reward, arrived, whole)
        self._rates, self._expected = learned.rates_after, None
        old, new = (
            _filled(rows.get(cell), self._world.actions)[step.action] for rows in (learned.before, learned.after)
        )
        # Only the first difference counts: after it, their table is no longer one to learn from.
        differed = self._about_updates and self._about_updates.severity == "difference"
        if (
            self.file.checking
            and not differed
            and {"alpha", "gamma"} <= self._rates.keys() & learned.rates_before.keys()
        ):
            self._check(step, arrived, learned)
        self._copy(learned.after)
        self._tried.add((step.state, step.action))
        self._steps += 1
        return Update(step.state, step.action, old, 1.0, math.nan, math.nan, new)

    def q_values(self, states: Which = ALL) -> Floats:
        return self._table[states]

    def describe(self) -> AgentInfo:
        built = self.built._replace(rates=self._rates)
        return AgentInfo(
            "own",
            built.name or readable_name(self.file.path.name),
            (*(each for each in RATES if each.name in built.arguments), *OF_THE_RUN),
            Settings(**self._settings.changed | built.rates | {"algorithm": "q-learning"}),
            copyable=False,
            own_keys=frozenset(each.name for each in RATES),
            report=StudentReport(self.file, built, self.all_advice(), self._expected),
        )

    def factory(self, **own_settings: float) -> AgentFactory:
        """Their object has to be built again to take other rates."""
        file = replace(self.file, chosen={**self.file.chosen, **own_settings})
        return partial(StudentAgent, file, child=None if self.failed else self._child)

    def configure(self, settings: Settings) -> bool:
        self._settings = settings
        return False

    def change_world(self, world: World, shift: Cell) -> None:
        self._world, self._table = world, np.zeros(world.reward.shape)
        self._copy(self._known)

    def can_continue_in(self, world: World) -> bool:
        return world.actions == self._world.actions

    def run_loop(
        self, world: World, rng: Rng, schedule: Schedule, statistics: Statistics, now: Progress, stop: Stop
    ) -> tuple[Progress, StepRecord | None]:
        """A step at a time, so that an exception loses none."""
        record = None
        try:
            while not (self.failed or self._news or (record and is_due(stop, now, record.move))):
                now, record = super().run_loop(world, rng, schedule, statistics, now, stop._replace(steps=0))
            if not self.failed:
                self._copy(self._child.ask("rows", None))
        except ChildFailed as error:
            self._note(advice_on(error.failure))
        return now, record

    def wants_to_halt(self) -> bool:
        news, self._news = self._news, False
        return news or self.failed

    def close(self) -> None:
        self._child.close()

    @property
    def failed(self) -> bool:
        return any(each.severity == "error" for each in self._advice.values())

    def all_advice(self) -> list[Advice]:
        """The most serious first."""
        order = ("error", "difference", "hint")
        shown = [each for each in self._advice.values() if self.file.checking or each is not self._about_updates]
        if shown or not self.file.checking or not self._steps:
            return sorted(shown, key=lambda each: order.index(each.severity))
        if not {"alpha", "gamma"} <= self._rates.keys():
            text = _(
                "gridsim could not find its α and γ. Call them learning_rate and reward_decay, or alpha and gamma."
            )
            return [Advice("unchecked", "hint", _("Its updates are not being checked"), text)]
        if (
            self._choices.in_doubt
            or self._steps < _STEPS_TO_BE_SURE
            or self._updates.changes_matched < 4
            or not self._updates.looked_ahead
        ):
            return []
        text = _(
            "Every update so far is Q-learning's. If it does not learn in your own program, look at the loop that "
            'calls it: it must set s\xa0=\xa0s_ after each step, and pass "terminal" as s_ when the episode ends.'
        )
        return [
            Advice(
                "right",
                "fine",
                _("Your class is right") if self._choices.keeps_to_epsilon else _("Its updates are right"),
                text,
            )
        ]

    def _check(self, step: Transition, arrived: State, learned: Learned) -> None:
        cell, actions = self._world.space.decode(step.state), self._world.actions
        for other, row in learned.after.items():
            before = learned.before.get(other) or self._known.get(other)
            changed = [
                a
                for a in range(actions)
                if before and abs(row[a] - before[a]) > 0 and (other, a) != (cell, step.action)
            ]
            if changed and not isinstance(other, str):
                self._note(stray_change(cell, step.action, other, changed[0]))
                return
        here, next_row = _rows_before(learned, cell, step.action, arrived, actions)
        table, written = np.nan_to_num([here, next_row]), learned.after.get(cell, [math.nan] * actions)[step.action]
        theirs = 0.0 if math.isnan(written) else written

        def by_the_book(rates: Rates) -> Update:
            alpha, gamma = rates["alpha"], rates["gamma"]
            target = q_learning(table.copy(), 0, step.action, step.reward, 1, step.terminated, alpha, gamma)
            return Update(step.state, step.action, table.item(0, step.action), alpha, step.reward, gamma, float(target))

        # A rate that decays inside `learn` may have been used before or after that.
        self._expected = min(
            map(by_the_book, (learned.rates_before, learned.rates_after)), key=lambda each: abs(each.new - theirs)
        )
        guessed = np.isnan([here[step.action], *([] if step.terminated else next_row)]).any()
        if guessed and not math.isnan(written) and not math.isclose(theirs, self._expected.new, rel_tol=1e-6):
            self._expected = None  # a missing entry was taken for 0, and they may have another default
            return
        repeat = (step.state, step.action) in self._tried
        seen = Seen(
            cell,
            self._expected,
            theirs,
            table[0].tolist(),
            table[1].tolist(),
            step.terminated,
            repeat,
            learned.whole_numbers,
        )
        self._note(self._updates.check(seen))

    def _note(self, advice: Advice | None) -> None:
        if advice is None or advice.name in self._advice:
            return
        if advice.severity == "difference" or advice.name == "other-alpha":
            if self._about_updates:
                del self._advice[self._about_updates.name]
            self._about_updates, self._news = advice, advice.severity == "difference"
        self._advice[advice.name] = advice

    def _copy(self, rows: Rows) -> None:
        self._known |= rows
        for cell, row in rows.items():
            if not isinstance(cell, str) and self._world.space.contains(cell):
                self._table[self._world.space.encode(cell)] = _filled(row, len(row))


def _rows_before(learned: Learned, cell: Cell, action: int, arrived: State, actions: int) -> tuple[Floats, Floats]:
    """The two rows that the update read. An entry that `learn` itself added started as it still is."""

    def known(state: State) -> Floats:
        before, after = (np.array(rows.get(state, [math.nan] * actions)) for rows in (learned.before, learned.after))
        if state == cell and state in learned.before:
            after[action] = math.nan
        elif state == cell:
            others = np.delete(after, action)
            after[action] = others[0] if (others == others[0]).all() else math.nan
        return np.where(np.isnan(before), after, before)

    return known(cell), known(arrived)


def _filled(row: list[float] | None, actions: int) -> list[float]:
    return [0.0 if math.isnan(value) else value for value in row] if row else [0.0] * actions
