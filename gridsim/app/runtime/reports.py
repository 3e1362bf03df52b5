"""What a runner tells the window, and how often. Copying a large table takes time that the learning could have had."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from gridsim.app.runtime.pacing import Pacer
from gridsim.runs.excerpt import Area, Excerpt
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
    excerpt: Excerpt | None = None
    """Of the first run, and newer than its snapshot."""

    @property
    def is_small(self) -> bool:
        """Its greedy paths can be found for every frame."""
        return all(run.snapshot.world.space.size <= _QUICK_TO_WALK for run in self.runs)

    @property
    def is_hurrying(self) -> bool:
        """Single steps are a blur, which is not worth marking on the board."""
        return self.running and self.speed > _FASTEST_ANIMATED


class Reporter:
    """Only the runner's thread writes `report`. Any thread may read it, and call `ask_for`."""

    def __init__(self) -> None:
        self.report = Report()
        self.snapshots, self._excerpts = Pacer(), Pacer()
        self._asked_for: deque[Area] = deque(maxlen=1)
        self._area: Area | None = None

    def ask_for(self, area: Area) -> None:
        """While a large run goes as fast as it can, snapshots are few, and the next report has an excerpt of this."""
        self._asked_for.append(area)

    def publish(
        self, timelines: Sequence[Timeline], status: Report, before: Snapshot | None, *, saturated: bool
    ) -> None:
        """`status` is the report but for its runs. A `saturated` runner has no time to spare."""
        share = _SHARE_WHEN_SATURATED if saturated else _SHARE_OF_SPARE_TIME
        gap = 0.0
        if saturated and (self._asked_for or self.report.excerpt) and is_slow_to_copy(run := timelines[0].run):
            gap = max(_SECONDS_BETWEEN_WHOLE_COPIES, run.world.space.size / _MOST_STATES_COPIED_A_SECOND)
        with self.snapshots.spending(share, gap):
            runs = [RunReport(timeline.run.snapshot(), timeline.span) for timeline in timelines]
            self.report = status._replace(runs=(runs[0]._replace(before=before), *runs[1:]) if runs else ())

    def publish_excerpt(self, run: Run) -> None:
        """If one was asked for, and is due."""
        if not (self._asked_for and self._excerpts.is_due):
            return
        if (area := self._asked_for.pop()) != self._area:  # else the old one has its states worked out already
            self._area = area
        if self._area and area.space == run.world.space:
            with self._excerpts.spending(_SHARE_WHEN_SATURATED):
                self.report = self.report._replace(excerpt=Excerpt.of(run, self._area))

    def publish_grades(self, run: Run) -> None:
        """Of a run that stands still, so that its tables need not be copied again."""
        shown = self.report.runs[0]
        self.report = self.report._replace(runs=(shown._replace(snapshot=replace(shown.snapshot, grades=run.grades)),))


def is_slow_to_copy(run: Run) -> bool:
    return run.agent.copyable and run.world.space.size > _QUICK_TO_COPY
