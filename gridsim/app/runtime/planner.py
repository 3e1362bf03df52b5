"""A thread that works a plan out a little ahead of the moment on show."""

import threading
import time
from typing import TYPE_CHECKING, NamedTuple

from gridsim.app.runtime.threads import start_thread
from gridsim.errors import GridsimError
from gridsim.jit import never_wait
from gridsim.world.level import Level
from gridsim.world.schema import Planning

if TYPE_CHECKING:
    from gridsim.planning.frames import Frame
    from gridsim.planning.plan import Ending, Entry, Plan

THE_END = 2**62
# It works this long between looks at the request, and says how far it has come this often.
_SLICE_SECONDS, _NEWS_SECONDS = 0.006, 0.1
_MOST_AHEAD, _BACKUPS_AHEAD = 1000, 20_000_000


class Request(NamedTuple):
    level: Level
    stage: int
    how: Planning
    iterate: int
    cells: int | None
    exact: bool

    def is_for(self, plan: "Plan") -> bool:
        level, other = self.level, plan.level
        same = (self.stage, self.how, level.settings.gamma) == (plan.stage, plan.how, other.settings.gamma)
        return same and level.same_world(other) and level.same_policy(other)


class PlanReport(NamedTuple):
    answers: Request | None = None
    """None while the plan is still on its way to the moment that was asked for."""
    frame: "Frame | None" = None
    entries: "tuple[Entry, ...]" = ()
    ending: "Ending | None" = None
    problem: str = ""


class Planner:
    """Only its thread touches the plan, and writes `report`."""

    def __init__(self) -> None:
        self.report = PlanReport()
        self.failure: Exception | None = None
        self._request: Request | None = None
        self._plan: Plan | None = None
        self._changed, self._closing, self._idle = threading.Condition(), False, True
        self._told_at = 0.0
        start_thread("planner", self._work)

    @property
    def busy(self) -> bool:
        return not self._idle

    def ask(self, request: Request, seconds_to_wait: float) -> None:
        with self._changed:
            self._request, self._idle, self._told_at = request, False, time.monotonic()
            self._changed.notify_all()
            self._changed.wait_for(lambda: self.report.answers is request, seconds_to_wait)

    def close(self) -> None:
        with self._changed:
            self._closing = True
            self._changed.notify_all()

    def _work(self) -> None:
        never_wait()
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._closing or not self._idle)
                request = self._request
            if self._closing or not request:
                return
            try:
                done = self._work_on(request)
            except GridsimError as error:
                done = True
                self._tell(PlanReport(request, problem=str(error)))
            except Exception as error:
                self.failure, self._idle = error, True
                return
            with self._changed:
                self._idle = done and request is self._request

    def _work_on(self, request: Request) -> bool:
        """For a moment. Returns whether there is no more to do."""
        from gridsim.planning.frames import Position, exact_frame, frame_at  # SciPy loads on this thread
        from gridsim.planning.plan import Plan

        if not (self._plan and request.is_for(self._plan)):
            self._plan = Plan(request.level, request.how, request.stage, rewindable=True)
        plan, until = self._plan, time.monotonic() + _SLICE_SECONDS
        goal = request.iterate + min(_MOST_AHEAD, 2 + _BACKUPS_AHEAD // plan.world.space.size)
        while not (done := bool(plan.ending) or len(plan.entries) > goal) and time.monotonic() < until:
            plan.advance()
        report, last = self.report, len(plan.entries) - 1
        arrived = bool(request.exact or plan.ending) or request.iterate <= last
        is_due = done or time.monotonic() > self._told_at + _NEWS_SECONDS
        if report.answers is not request and (arrived or is_due):
            position = Position(request.iterate, request.cells) if request.iterate <= last else Position(last)
            report = PlanReport(
                request if arrived else None, exact_frame(plan) if request.exact else frame_at(plan, position)
            )
        elif not is_due:
            return False
        self._tell(report._replace(entries=tuple(plan.entries), ending=plan.ending))
        plan.expect_many_sweeps()
        return done

    def _tell(self, report: PlanReport) -> None:
        with self._changed:
            self.report, self._told_at = report, time.monotonic()
            self._changed.notify_all()
