"""A run whose choices and updates are made by the person's own class. Its table is a copy of theirs."""

import math
import os
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

import msgspec
import numpy as np

from gridsim.errors import GridsimError
from gridsim.i18n import _
from gridsim.learning.agent import BEST, EXPLORING, TIE, Agent, Step, Update
from gridsim.learning.algorithm import Algorithm
from gridsim.learning.algorithms.q_learning import Q_LEARNING, q_learning
from gridsim.learning.loop import Loop, loop_for
from gridsim.learning.run import FOR_EVER, Halt, Run
from gridsim.learning.snapshot import Snapshot
from gridsim.own_agent.advice import Advice, advice_on
from gridsim.own_agent.child import Child, ChildFailed
from gridsim.own_agent.choice_check import ChoiceCheck
from gridsim.own_agent.host import Built, Learned, Rates
from gridsim.own_agent.table_reader import TERMINAL, Rows, State
from gridsim.own_agent.update_check import Seen, UpdateCheck, stray_change
from gridsim.world.level import Level
from gridsim.world.schema import Cell, Settings
from gridsim.world.transitions import Floats

RATES = ("alpha", "gamma", "epsilon")
_STEPS_TO_BE_SURE = 200


@dataclass(frozen=True)
class AgentFile:
    path: Path
    chosen: Mapping[str, float] = field(default_factory=dict)
    """The rates to build their class with. For the rest it keeps its own defaults."""
    checking: bool = True


@dataclass(frozen=True, eq=False)
class OwnSnapshot(Snapshot):
    file: AgentFile
    built: Built
    advice: Advice | None
    """The most serious."""
    expected: Update | None
    """What Q-learning makes of the last step, if that is being checked."""


class OwnRun(Run):
    replayable = False

    def __init__(self, level: Level, file: AgentFile, child: Child | None = None) -> None:
        """Trouble in their code does not raise here: it is in `all_advice`."""
        if not os.path.isfile(file.path):
            raise GridsimError(_("There is no file {path}.").format(path=file.path))
        self.file, self.built = file, Built("", {}, {})
        self._advice: dict[str, Advice] = {}
        self._child = child or Child(file.path.absolute())
        self._updates, self._choices = UpdateCheck(), ChoiceCheck()
        self._expected: Update | None = None
        self._known: Rows = {}
        self._news = False
        self._about_updates: Advice | None = None
        try:
            self.built = self._child.ask("build", 5 if level.rules.stay else 4, dict(file.chosen), level.settings.seed)
            self._known = self._child.ask("rows", None)
        except ChildFailed as error:
            self._note(advice_on(error.failure))
        self._rates = self.built.rates
        self._own = Algorithm(
            "own", self.built.name or file.path.name, self._learn, Q_LEARNING.tell, choose=self._choose
        )
        self._loop = loop_for(self._own)
        super().__init__(level)
        self._copy(self._known)
        self._follow_its_rates()

    @property
    def settings(self) -> Settings:
        rates = {key: rate for key, rate in self.built.rates.items() if rate or key != "alpha"}
        return msgspec.structs.replace(self.level.settings, algorithm="q-learning", **rates)

    @property
    def failed(self) -> bool:
        return any(each.severity == "error" for each in self._advice.values())

    def all_advice(self) -> list[Advice]:
        """The most serious first."""
        order = ("error", "difference", "hint")
        shown = [each for each in self._advice.values() if self.file.checking or each is not self._about_updates]
        if shown or not self.file.checking or not self.steps:
            return sorted(shown, key=lambda each: order.index(each.severity))
        if not {"alpha", "gamma"} <= self._rates.keys():
            text = _(
                "gridsim could not find its α and γ. Call them learning_rate and reward_decay, or alpha and gamma."
            )
            return [Advice("unchecked", "hint", _("Its updates are not being checked"), text)]
        if (
            self._choices.in_doubt
            or self.steps < _STEPS_TO_BE_SURE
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

    def advance(
        self, steps: int = FOR_EVER, episodes: int = FOR_EVER, *, action: int | None = None, until: int = 0
    ) -> None:
        """A step at a time, so that an exception loses none. Raises `Halt` at a new difference or an error."""
        last_step, last_episode = self.steps + steps, self.episodes + episodes
        try:
            while self.steps < last_step and self.episodes < last_episode and not (self.failed or self._news):
                super().advance(1, action=action)
                action = None
                if self.last_step and self.last_step.move.events & until:
                    break
            if not self.failed:
                self._copy(self._child.ask("rows", None))
        except ChildFailed as error:
            self._note(advice_on(error.failure))
        self._follow_its_rates()
        if self.failed or self._news:
            self._news = False
            raise Halt

    def anew(self, level: Level, **rates: float) -> "OwnRun":
        """Their object has to be built again to take other `rates`."""
        file = replace(self.file, chosen={**self.file.chosen, **rates})
        return OwnRun(level, file, None if self.failed else self._child)

    def survives(self, level: Level) -> bool:
        return level.rules.stay == self.level.rules.stay and (bool(self.steps) or self.failed)

    def edit(self, level: Level) -> None:
        super().edit(level)
        self._follow_its_rates()
        self._copy(self._known)

    def close(self) -> None:
        self._child.close()

    def snapshot(self, *, frozen: bool = True) -> OwnSnapshot:
        common, advice = vars(super().snapshot(frozen=frozen)), next(iter(self.all_advice()), None)
        built = self.built._replace(rates=self._rates)
        return OwnSnapshot(**common, file=self.file, built=built, advice=advice, expected=self._expected)

    def compiled_loop(self) -> Loop:
        return self._loop

    def _follow_its_rates(self) -> None:
        self.progress = self.progress._replace(**{key: rate for key, rate in self._rates.items() if key != "gamma"})  # type: ignore[arg-type]

    def _algorithm_for(self, level: Level) -> Algorithm:
        return self._own

    def _first_table(self, seed: int) -> Floats:
        return np.zeros(self.world.reward.shape)

    def _choose(self, agent: Agent, state: int) -> tuple[int, int]:
        cell = divmod(state, self.world.cols)
        action, rows, self._rates = self._child.ask("choose", cell)
        self._copy(rows)
        row = self.table[state].tolist()
        self._note(self._choices.check(row, action, self._rates.get("epsilon")))
        return action, EXPLORING if row[action] < max(row) else TIE if row.count(max(row)) > 1 else BEST

    def _learn(self, agent: Agent, step: Step) -> Update:
        cell = divmod(step.state, self.world.cols)
        arrived = TERMINAL if step.ended else divmod(step.next_state, self.world.cols)
        # Reading the whole table finds a change in the wrong place, but a large one cannot be read at every step.
        whole = self.steps % (1 + len(self._known) // 8) == 0 or self.steps < 200
        learned: Learned = self._child.ask("learn", cell, step.action, step.reward, arrived, whole)
        self._rates, self._expected = learned.rates_after, None
        old, new = (
            _filled(rows.get(cell), len(agent.actions))[step.action] for rows in (learned.before, learned.after)
        )
        # Only the first difference counts: after it, their table is no longer one to learn from.
        differed = self._about_updates and self._about_updates.severity == "difference"
        if (
            self.file.checking
            and not differed
            and {"alpha", "gamma"} <= self._rates.keys() & learned.rates_before.keys()
        ):
            self._check(agent, step, arrived, learned)
        self._copy(learned.after)
        return Update(step.state, step.action, step.reward, math.nan, math.nan, math.nan, old, math.nan, math.nan, new)

    def _check(self, agent: Agent, step: Step, arrived: State, learned: Learned) -> None:
        cell, actions = divmod(step.state, self.world.cols), len(agent.actions)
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
            model = agent._replace(q=table.copy(), alpha=rates["alpha"], gamma=rates["gamma"])
            return q_learning(model, step._replace(state=0, next_state=1))._replace(state=step.state)

        # A rate that decays inside `learn` may have been used before or after that.
        self._expected = min(
            map(by_the_book, (learned.rates_before, learned.rates_after)), key=lambda each: abs(each.new - theirs)
        )
        guessed = np.isnan([here[step.action], *([] if step.ended else next_row)]).any()
        if guessed and not math.isnan(written) and not math.isclose(theirs, self._expected.new, rel_tol=1e-6):
            self._expected = None  # a missing entry was taken for 0, and they may have another default
            return
        repeat = bool(self.tally.visits[step.state, step.action] > 1)
        seen = Seen(
            cell,
            self._expected,
            theirs,
            table[0].tolist(),
            table[1].tolist(),
            step.ended,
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
            if not isinstance(cell, str) and self.level.contains(cell):
                self.table[cell[0] * self.world.cols + cell[1]] = _filled(row, len(row))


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
