"""Adapting and judging each agent in a file, and deciding which verdicts to report."""

from collections.abc import Iterator
from typing import NamedTuple

from gridsim.i18n import _
from gridsim.student.adapting import ArgumentMismatch, adapt
from gridsim.student.advice import Advice, advice_on
from gridsim.student.failure import Failure, failure_of
from gridsim.student.judging import Judge
from gridsim.student.learners import FunctionLearner, Learner
from gridsim.student.stand_in import Lacking
from gridsim.student.verdicts import JUDGED, Verdict
from gridsim.world.level import Level


class Examined(NamedTuple):
    learner: Learner
    verdict: Verdict
    judge: Judge | None


def examine(learners: list[Learner], script: Learner | None, level: Level | None) -> Iterator[Examined]:
    """Judges the learners one by one, and the file as a script where that tells more."""
    if script and len(learners) < 2 and all(isinstance(each, FunctionLearner) for each in learners):
        # The script calls its one function with the arguments that were meant.
        script.name = learners[0].name if learners else ""
        first = _judged(script, level)
        others = (_judged(each, level) for each in learners if first.verdict.kind not in JUDGED)
        yield next((each for each in others if each.verdict.kind in JUDGED), first)
        return
    unjudged, kinds = [], set()
    for learner in learners:
        kinds.add((each := _judged(learner, level)).verdict.kind)
        if each.verdict.kind in JUDGED:
            yield each
        else:
            unjudged.append(each)
    # Their own loop may get on with a class that gridsim could not drive, or may itself be at fault.
    if script and not kinds & {"wrong", "stuck"}:
        whole = _judged(script, level)
        if whole.verdict.kind in (JUDGED if "right" not in kinds else ("wrong", "stuck")):
            unjudged = [whole] if "right" not in kinds else [*unjudged, whole]
    yield from unjudged


def failure_in(error: BaseException, learner: Learner) -> Failure:
    mismatch = isinstance(error, ArgumentMismatch | Lacking)
    cause = learner.module.cause_of(
        error.__cause__ if isinstance(error, ArgumentMismatch) and error.__cause__ else error
    )
    return failure_of(cause, learner.source.path)._replace(given=_given_to(learner) if mismatch else "")


def _judged(learner: Learner, level: Level | None) -> Examined:
    try:
        judge = Judge(adapt(learner))
        verdict = judge.verdict(level)
    except BaseException as error:  # exit() too
        advice = advice_on(failure_in(error, learner))
        mistake = advice.name if advice.name in ("wrong-axis", "past-ending", "integer-table") else None
        return Examined(learner, Verdict("failed", advice, mistake=mistake), None)
    return Examined(learner, verdict._replace(notes=(*verdict.notes, *_notes_on(judge))), judge)


def _given_to(learner: Learner) -> str:
    if learner.gym_world and not learner.gym_world.exact:
        return _("a grid in place of {name}, which it does not have").format(name=learner.gym_world.asked)
    given = [f"{name}={_in_brief(value)}" for name, value in learner.arguments.given.items()]
    return ", ".join([*given, _("states as numbers, pairs and text")])


def _in_brief(value: object) -> str:
    plain = isinstance(value, int | float | str | list | tuple | None)
    return f"{value!r:.24}" if plain else "…"


def _notes_on(judge: Judge) -> Iterator[Advice]:
    gym_world, put_off = judge.adapted.gym_world, judge.adapted.learner.module.put_off.values()
    if gym_world and not gym_world.exact:
        text = _("It asks for {name}, so it was given a grid instead.").format(name=gym_world.asked)
        yield Advice("no-such-world", "hint", _("gridsim does not have that world"), text)
    if missing := sorted({each.name for each in put_off if isinstance(each, ModuleNotFoundError) and each.name}):
        text = _("It imports {names}, which is not here. Its learning did not need it.").format(
            names=", ".join(missing)
        )
        yield Advice("skipped-import", "hint", _("An import was skipped"), text)
