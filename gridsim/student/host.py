"""Inside the child process: the person's file, and the agents in it."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from gridsim.errors import GridsimError
from gridsim.i18n import _
from gridsim.student.adapting import Misfit, adapt
from gridsim.student.advice import Advice, advice_on
from gridsim.student.arguments import RATE_KEYS, Rates
from gridsim.student.failure import Failure, failure_of
from gridsim.student.judging import Judge
from gridsim.student.learners import (
    ClassLearner,
    FunctionLearner,
    Learner,
    NoAgent,
    ScriptLearner,
    definitions,
    learners_in,
)
from gridsim.student.live import Batch, Live, Order, Scene
from gridsim.student.sandbox import quietly
from gridsim.student.source import source_of
from gridsim.student.stand_in import Lacking
from gridsim.student.verdicts import JUDGED, Verdict
from gridsim.student.worlds import Environment, Outcome, Stopped
from gridsim.world.level import Level
from gridsim.world.transitions import World

_OTHER_WAY = {"cell": "x, y", "x, y": "cell"}


class Built(NamedTuple):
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


class _Examined(NamedTuple):
    learner: Learner
    verdict: Verdict
    judge: Judge | None


class Host:
    """Each public method is a request that the parent process can make."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._choices: tuple[str, ...] = ()
        self._chosen: _Examined | None = None
        self._live: Live | None = None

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
        """Picks the agent to run. Returns its verdict, the twin of the world that it asks for, and one that it fits."""
        if self._chosen is None:
            with quietly():
                for each in self._examine(name, None):
                    if self._chosen is None or _has_a_table(each):
                        self._chosen = each
                    if _has_a_table(each):
                        break
        assert self._chosen
        learner, verdict, judge = self._chosen
        twin = (judge and judge.adapted.twin) or learner.module.twin
        room = judge.adapted.level if judge else None
        return verdict, twin.level if twin else room if isinstance(learner, ScriptLearner) else None, room

    def build(self, scene: Scene, chosen: Rates, seed: int) -> tuple[Built, Batch | None, Failure | None]:
        """Starts the agent afresh."""
        assert self._chosen
        learner, _verdict, judge = self._chosen
        built = Built(learner.name, {}, {}, self._choices, learner.own_loop)
        if self._live:
            self._live.stop()
            self._live = None
        if judge is None:
            return built, None, None
        try:
            if isinstance(learner, ClassLearner):
                with quietly():
                    self._rehearse(judge, scene.world)
                learner.module = definitions(learner.source, scene.world)
            self._live = Live(judge, scene, seed, chosen)
            batch = self._live.start()
        except BaseException as error:
            return built, None, self._on_the_level(error, scene.world)
        arguments = {key: name for key, name in learner.arguments.settable.items() if key in RATE_KEYS}
        table = judge.adapted.table
        by_cell = learner.form in ("cell", "text") and bool(table and isinstance(table.held, dict))
        built = built._replace(rates=batch.rates, arguments=arguments, takes_any_action=learner.takes_any_action)
        return built._replace(keyed_by_cell=by_cell or learner.form == "text"), batch, None

    def advance(self, order: Order) -> tuple[Batch, Failure | None]:
        assert self._live
        try:
            return self._live.advance(order), None
        except BaseException as error:
            return self._live.unreported(), self._on_the_level(error, self._live.world)

    def _examine(self, name: str, level: Level | None) -> Iterator[_Examined]:
        learners, script = learners_in(source_of(str(self._path)))
        self._choices = tuple(each.name for each in learners)
        if name:
            if name not in self._choices:
                text = _("It has no agent called {name}. It has: {names}.")
                raise GridsimError(text.format(name=name, names=", ".join(self._choices) or "-"))
            learners, script = [each for each in learners if each.name == name], None
        if script and len(learners) < 2 and all(isinstance(each, FunctionLearner) for each in learners):
            # The script calls its one function with the arguments that were meant.
            script.name = learners[0].name if learners else ""
            first = self._judged(script, level)
            others = (self._judged(each, level) for each in learners if first.verdict.kind not in JUDGED)
            yield next((each for each in others if each.verdict.kind in JUDGED), first)
            return
        unjudged, kinds = [], set()
        for learner in learners:
            kinds.add((each := self._judged(learner, level)).verdict.kind)
            if each.verdict.kind in JUDGED:
                yield each
            else:
                unjudged.append(each)
        # Their own loop may get on with a class that gridsim could not drive, or may itself be at fault.
        if script and not kinds & {"wrong", "stuck"}:
            whole = self._judged(script, level)
            if whole.verdict.kind in (JUDGED if "right" not in kinds else ("wrong", "stuck")):
                unjudged = [whole] if "right" not in kinds else [*unjudged, whole]
        yield from unjudged

    def _judged(self, learner: Learner, level: Level | None) -> _Examined:
        try:
            judge = Judge(adapt(learner))
            verdict = judge.verdict(level)
        except BaseException as error:  # exit() too
            advice = advice_on(self._failure(error, learner))
            mistake = advice.name if advice.name in ("wrong-axis", "past-ending", "integer-table") else None
            return _Examined(learner, Verdict("failed", advice, mistake=mistake), None)
        return _Examined(learner, verdict._replace(notes=(*verdict.notes, *_notes_on(judge))), judge)

    def _failure(self, error: BaseException, learner: Learner) -> Failure:
        misfit = isinstance(error, Misfit | Lacking)
        cause = learner.module.cause_of(error.__cause__ if isinstance(error, Misfit) and error.__cause__ else error)
        return failure_of(cause, self._path)._replace(given=_given_to(learner) if misfit else "")

    def _on_the_level(self, error: BaseException, world: World) -> Failure:
        """An index that is out of range here, but was not in the test, comes of a table of a fixed size."""
        assert self._chosen and self._chosen.judge
        failure, tested = self._failure(error, self._chosen.learner), self._chosen.judge.adapted.level.shape
        if isinstance(error, LookupError) and (
            world.space.rows > tested[0] or world.space.cols > tested[1] or world.actions > 4
        ):
            text = _("a level of {rows} × {cols} cells and {actions} actions, which its table may be too small for")
            return failure._replace(
                given=text.format(rows=world.space.rows, cols=world.space.cols, actions=world.actions)
            )
        return failure

    def _rehearse(self, judge: Judge, world: World) -> None:
        """Raises if the class cannot take the map's last cell, either as (row, col) or as (x, y)."""
        learner, table = judge.adapted.learner, judge.adapted.table
        learner.module = definitions(learner.source, world)
        try:
            learner.run(lambda twin: _FarCorner(world))
        except LookupError:
            if learner.form not in _OTHER_WAY or not table or table.layout.key not in _OTHER_WAY:
                raise
            learner.form, table.layout = (
                _OTHER_WAY[learner.form],
                table.layout._replace(key=_OTHER_WAY[table.layout.key]),
            )
            learner.run(lambda twin: _FarCorner(world))


class _FarCorner(Environment):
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


def _has_a_table(examined: _Examined) -> bool:
    return bool(examined.judge and examined.judge.adapted.table)


def _given_to(learner: Learner) -> str:
    if learner.twin and not learner.twin.exact:
        return _("a grid in place of {name}, which it does not have").format(name=learner.twin.asked)
    given = [f"{name}={_in_brief(value)}" for name, value in learner.arguments.given.items()]
    return ", ".join([*given, _("states as numbers, pairs and text")])


def _in_brief(value: object) -> str:
    plain = isinstance(value, int | float | str | list | tuple | None)
    return f"{value!r:.24}" if plain else "…"


def _notes_on(judge: Judge) -> Iterator[Advice]:
    twin, put_off = judge.adapted.twin, judge.adapted.learner.module.put_off.values()
    if twin and not twin.exact:
        text = _("It asks for {name}, so it was given a grid instead.").format(name=twin.asked)
        yield Advice("no-twin", "hint", _("gridsim does not have that world"), text)
    if missing := sorted({each.name for each in put_off if isinstance(each, ModuleNotFoundError) and each.name}):
        text = _("It imports {names}, which is not here. Its learning did not need it.").format(
            names=", ".join(missing)
        )
        yield Advice("skipped-import", "hint", _("An import was skipped"), text)
