"""Inside the child process: the person's file, and the agents in it."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from gridsim.errors import GridsimError
from gridsim.i18n import _
from gridsim.student.advice import advice_on
from gridsim.student.arguments import RATE_KEYS, Rates
from gridsim.student.discovery import NoAgent, definitions, learners_in
from gridsim.student.examining import Examined, examine, failure_in
from gridsim.student.failure import Failure, failure_of
from gridsim.student.judging import Judge
from gridsim.student.learners import ClassLearner, ScriptLearner
from gridsim.student.live import Batch, BatchRequest, LiveEnvironment, WorldSetup
from gridsim.student.sandbox import quietly
from gridsim.student.source import source_of
from gridsim.student.verdicts import Verdict
from gridsim.student.worlds import Environment, Outcome, Stopped
from gridsim.world.level import Level
from gridsim.world.transitions import World

_OTHER_WAY = {"cell": "x, y", "x, y": "cell"}


class AgentSummary(NamedTuple):
    name: str
    rates: Rates
    """Those of α, γ and ε that could be found."""
    arguments: dict[str, str]
    """For those that can be chosen, the argument's name."""
    choices: tuple[str, ...] = ()
    """The classes or functions in the file."""
    own_loop: bool = False
    takes_any_action: bool = True
    keyed_by_cell: bool = True
    """Otherwise a change of the map's size would give its rows to other cells."""


class Host:
    """Each public method is a request that the parent process can make."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._choices: tuple[str, ...] = ()
        self._selected: Examined | None = None
        self._live: LiveEnvironment | None = None

    def check(self, name: str, level: Level | None) -> list[tuple[str | None, Verdict]]:
        """A verdict for each class or function, or for the one of that name."""
        with quietly():
            try:
                examined = list(self._examine(name, level))
            except NoAgent as error:
                return [
                    (None, Verdict("unchecked", advice_on(failure_of(error, self._path))._replace(severity="hint")))
                ]
        return [(each.learner.name or None, each.verdict) for each in examined]

    def open(self, name: str) -> tuple[Verdict, Level | None, Level | None]:
        """Picks the agent to run. Returns its verdict, the level that it asks for, and the one it was tested on."""
        with quietly():
            for each in self._examine(name, None):
                if _has_a_table(each):
                    self._selected = each
                    break
                self._selected = self._selected or each
        assert self._selected
        learner, verdict, judge = self._selected
        gym_world = (judge and judge.adapted.gym_world) or learner.module.gym_world
        room = judge.adapted.level if judge else None
        return verdict, gym_world.level if gym_world else room if isinstance(learner, ScriptLearner) else None, room

    def build(self, setup: WorldSetup, chosen: Rates, seed: int) -> tuple[AgentSummary, Batch | None, Failure | None]:
        """Starts the agent afresh."""
        assert self._selected
        learner, _verdict, judge = self._selected
        built = AgentSummary(learner.name, {}, {}, self._choices, learner.own_loop)
        if self._live:
            self._live.stop()
            self._live = None
        if judge is None:
            return built, None, None
        try:
            if isinstance(learner, ClassLearner):
                with quietly():
                    self._try_last_cell(judge, setup.world)
                learner.module = definitions(learner.source, setup.world)
            self._live = LiveEnvironment(judge, setup, seed, chosen)
            batch = self._live.start()
        except BaseException as error:
            return built, None, self._failure_on_level(error, setup.world)
        arguments = {key: name for key, name in learner.arguments.settable.items() if key in RATE_KEYS}
        table = judge.adapted.table
        by_cell = learner.form == "text" or (learner.form == "cell" and bool(table and isinstance(table.held, dict)))
        built = built._replace(rates=batch.rates, arguments=arguments, takes_any_action=learner.takes_any_action)
        return built._replace(keyed_by_cell=by_cell), batch, None

    def advance(self, request: BatchRequest) -> tuple[Batch, Failure | None]:
        assert self._live
        try:
            return self._live.advance(request), None
        except BaseException as error:
            return self._live.unreported(), self._failure_on_level(error, self._live.world)

    def _examine(self, name: str, level: Level | None) -> Iterator[Examined]:
        learners, script = learners_in(source_of(str(self._path)))
        self._choices = tuple(each.name for each in learners)
        if not name:
            return examine(learners, script, level)
        if name not in self._choices:
            text = _("It has no agent called {name}. It has: {names}.")
            raise GridsimError(text.format(name=name, names=", ".join(self._choices) or "-"))
        return examine([each for each in learners if each.name == name], None, level)

    def _failure_on_level(self, error: BaseException, world: World) -> Failure:
        """An index that is out of range here, but was not in the test, comes of a table of a fixed size."""
        assert self._selected and self._selected.judge
        failure, tested = failure_in(error, self._selected.learner), self._selected.judge.adapted.level.shape
        if isinstance(error, LookupError) and (
            world.space.rows > tested[0] or world.space.cols > tested[1] or world.actions > 4
        ):
            text = _("a level of {rows} × {cols} cells and {actions} actions, which its table may be too small for")
            return failure._replace(
                given=text.format(rows=world.space.rows, cols=world.space.cols, actions=world.actions)
            )
        return failure

    def _try_last_cell(self, judge: Judge, world: World) -> None:
        """Raises if the class cannot take the map's last cell, either as (row, col) or as (x, y)."""
        learner, table = judge.adapted.learner, judge.adapted.table
        learner.module = definitions(learner.source, world)
        try:
            learner.run(lambda gym_world: _LastCell(world))
        except LookupError:
            if learner.form not in _OTHER_WAY or not table or table.layout.key not in _OTHER_WAY:
                raise
            learner.form, table.layout = (
                _OTHER_WAY[learner.form],
                table.layout._replace(key=_OTHER_WAY[table.layout.key]),
            )
            learner.run(lambda gym_world: _LastCell(world))


class _LastCell(Environment):
    """One step, in the map's last cell."""

    def __init__(self, world: World) -> None:
        self.world, self.state, self._stepped = world, world.space.size - 1, False

    def reset(self) -> int:
        return self.state

    def step(self, action: int) -> Outcome:
        if self._stepped:
            raise Stopped
        self._stepped = True
        return self.state, 0.0, False, False


def _has_a_table(examined: Examined) -> bool:
    return bool(examined.judge and examined.judge.adapted.table)
