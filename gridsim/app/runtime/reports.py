"""What a runner tells the window, and how often. Copying a large table takes time that the learning could have had."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from gridsim.app.runtime.pacing import Pacer
from gridsim.runs.excerpt import LiveTables
from gridsim.runs.run import Run
from gridsim.runs.snapshot import Snapshot
from gridsim.runs.timeline import Span, Timeline

_FASTEST_ANIMATED = 30
_QUICK_TO_WALK = 1000
_QUICK_TO_COPY = 50_000
# Of the runner's time.
_SHARE_WHEN_SATURATED, _SHARE_OF_SPARE_TIME = 0.15, 0.5
_SECONDS_BETWEEN_WHOLE_COPIES, _MOST_STATES_COPIED_A_SECOND = 0.25, 2_500_000


class RunReport(NamedTuple):
    snapshot: Snapshot
    span: Span
    before: Snapshot | None = None
    """After a single step, the run as it was before it."""


class Report(NamedTuple):
    runs: tuple[RunReport, ...] = ()
    running: bool = False
    speed: float = 0.0
    """In force: the one chosen, a hurried one, or top speed on the way to an aim."""
    measured_speed: float = 0.0
    seeking: float | None = None
    """The share that is done, of a seek that is taking a while."""
    live: LiveTables | None = None
    """While a large run goes as fast as it can, snapshots are few, and the board reads these between them."""

    @property
    def is_small(self) -> bool:
        """Its greedy paths can be found for every frame."""
        return all(run.snapshot.world.space.size <= _QUICK_TO_WALK for run in self.runs)

    @property
    def is_hurrying(self) -> bool:
        """Single steps are a blur, which is not worth marking on the board."""
        return self.running and self.speed > _FASTEST_ANIMATED


class Reporter:
    """Only the runner's thread writes `report`. Any thread may read it."""

    def __init__(self) -> None:
        self.report, self.snapshots = Report(), Pacer()

    def publish(
        self, timelines: Sequence[Timeline], status: Report, before: Snapshot | None, *, saturated: bool
    ) -> None:
        """`status` is the report but for its runs. A `saturated` runner has no time to spare."""
        share, gap = _SHARE_WHEN_SATURATED if saturated else _SHARE_OF_SPARE_TIME, 0.0
        run = timelines[0].run if saturated and status.is_hurrying and len(timelines) == 1 else None
        if run and is_slow_to_copy(run) and (table := run.agent.table) is not None:
            status = status._replace(live=LiveTables(run.world.space, table, run.visits))
            gap = max(_SECONDS_BETWEEN_WHOLE_COPIES, run.world.space.size / _MOST_STATES_COPIED_A_SECOND)
        with self.snapshots.spending(share, gap):
            runs = [RunReport(timeline.run.snapshot(), timeline.span) for timeline in timelines]
            self.report = status._replace(runs=(runs[0]._replace(before=before), *runs[1:]) if runs else ())

    def publish_grades(self, run: Run) -> None:
        """Of a run that stands still, so that its tables need not be copied again."""
        shown = self.report.runs[0]
        self.report = self.report._replace(runs=(shown._replace(snapshot=replace(shown.snapshot, grades=run.grades)),))


def is_slow_to_copy(run: Run) -> bool:
    return run.agent.copyable and run.world.space.size > _QUICK_TO_COPY
