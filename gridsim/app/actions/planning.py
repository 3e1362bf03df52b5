"""Going through a plan, and choosing its method and its policy."""

import time
from typing import Literal

import numpy as np

from gridsim.app.actions import editing
from gridsim.app.runtime.planner import THE_END
from gridsim.app.runtime.rate_limiter import TOP_SPEED
from gridsim.app.state.app import App
from gridsim.app.state.planning import PlanState
from gridsim.errors import GridsimError
from gridsim.i18n import _
from gridsim.world.policies import UNMARKED, with_marks
from gridsim.world.schema import updated
from gridsim.world.tables import ActionSets

PolicySource = Literal["random", "optimal", "learned"]
_MOST_STEPS_A_FRAME = 1000


def run_or_pause(plan: PlanState) -> None:
    if plan.playing:
        pause(plan)
        return
    if plan.exact or plan.is_at_the_end:
        plan.go_to(0)
    plan.playing, plan.stepped_at = True, time.monotonic()


def run_to_the_end(plan: PlanState) -> None:
    plan.go_to(THE_END)
    plan.playing = True


def play_on(plan: PlanState) -> bool:
    """Takes the steps that are due, once the last ones are on show. Returns whether there were any."""
    speed = plan.speed.chosen or TOP_SPEED
    if not (plan.playing and plan.is_up_to_date):
        return False
    if speed == TOP_SPEED or plan.iterate == THE_END:
        plan.go_to(THE_END)
    elif (due := int((time.monotonic() - plan.stepped_at) * speed)) < 1:
        return False
    else:
        for _step in range(min(due, _MOST_STEPS_A_FRAME)):
            _forward(plan)
    return True


def step(plan: PlanState) -> None:
    pause(plan)
    _forward(plan)


def back(plan: PlanState) -> None:
    pause(plan)
    if plan.iterate == THE_END and plan.frame:
        plan.go_to(plan.frame.position.iterate)
    done = (plan.cells or _backups_in(plan, plan.iterate)) - 1 if plan.by_cell else 0
    plan.go_to(*((plan.iterate, done) if done else (plan.iterate - 1, _last_cell(plan, plan.iterate - 1))))


def pause(plan: PlanState) -> None:
    """On the way to the end, it stops where it has come to."""
    if plan.iterate == THE_END and plan.frame and not (plan.is_at_the_end or plan.exact):
        plan.go_to(plan.frame.position.iterate)
    plan.playing = False


def seek(plan: PlanState, iterate: int) -> None:
    plan.playing = False
    plan.go_to(iterate)


def to_the_next_improvement(plan: PlanState) -> None:
    entries, now = plan.report.entries, 0 if plan.exact else plan.iterate
    later = (number for number in range(now + 1, len(entries)) if entries[number].sweeps == entries[number - 1].sweeps)
    seek(plan, next(later, THE_END if plan.report.ending else len(entries) - 1))


def set_option(plan: PlanState, key: str, value: object) -> None:
    """Another method starts from the beginning."""
    before, plan.how = plan.how, updated(plan.how, {key: value}, typed=True)
    if plan.how.method != before.method:
        seek(plan, 0)


def step_by_cell(plan: PlanState, on: bool) -> None:
    plan.by_cell, plan.cells = on, plan.cells if on else None


def show_settings(plan: PlanState, on: bool) -> None:
    plan.shows_settings = on


def spell_out(plan: PlanState, action: int | None) -> None:
    plan.action = action


def show_exact_values(plan: PlanState) -> None:
    if plan.how.method == "value-iteration":
        set_option(plan, "method", "evaluation")
    seek(plan, 0)
    plan.exact = True


def start_policy_from(app: App, source: PolicySource) -> None:
    level = app.session.level
    marks = np.full(level.shape, UNMARKED, np.uint8) if source == "random" else _marks_from(app, source)
    editing.change(app, with_marks(level, marks))
    if app.planning:
        show_exact_values(app.planning)


def _marks_from(app: App, source: PolicySource) -> ActionSets:
    if not (solution := app.session.solution):
        raise GridsimError(_("The true values are still being worked out. Try again in a moment."))
    world, policy = solution.world, solution.arrows if source == "optimal" else app.session.snapshot.policy
    marks = np.full(world.space.size, UNMARKED, np.uint8)
    marks[world.standable] = policy[world.standable]
    return world.space.as_grid(marks, app.collected_on_show)


def _forward(plan: PlanState) -> None:
    if plan.iterate == THE_END:
        return
    if plan.cells and plan.cells < _backups_in(plan, plan.iterate):
        plan.go_to(plan.iterate, plan.cells + 1)
    elif plan.report.ending and plan.iterate >= len(plan.report.entries) - 1:
        plan.go_to(THE_END)
    else:
        plan.go_to(plan.iterate + 1, 1 if plan.by_cell else None)


def _backups_in(plan: PlanState, iterate: int) -> int:
    """An improvement counts as one."""
    entries = plan.report.entries
    improves = 0 < iterate < len(entries) and entries[iterate].sweeps == entries[iterate - 1].sweeps
    return 1 if improves or not (iterate and plan.frame) else len(plan.frame.plan.mdp.states)


def _last_cell(plan: PlanState, iterate: int) -> int | None:
    return _backups_in(plan, iterate) if plan.by_cell and iterate > 0 else None
