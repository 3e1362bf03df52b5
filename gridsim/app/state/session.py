"""A document, its undo history, and the latest news of its run.

The level goes one way: from the document to the runner. What comes back is only shown.
"""

import operator
import time
from concurrent.futures import Future
from dataclasses import replace
from typing import TYPE_CHECKING, cast

from gridsim.agents.kinds import require_room
from gridsim.app.runtime import messages
from gridsim.app.runtime.evaluator import LARGE, Evaluation
from gridsim.app.runtime.runner import Runner
from gridsim.app.state.document import Document
from gridsim.app.state.history import Entry, UndoHistory
from gridsim.app.state.playback import Playback
from gridsim.draw.overlays import UPDATE
from gridsim.planning.paths import GreedyPath
from gridsim.runs.excerpt import Excerpt
from gridsim.runs.snapshot import Snapshot
from gridsim.runs.timeline import Span, Timeline
from gridsim.world.carrying_over import same_states
from gridsim.world.level import Level
from gridsim.world.settings import Settings

if TYPE_CHECKING:
    from gridsim.diagnosis.verdict import Verdict
    from gridsim.planning.solution import Solution
    from gridsim.student.agent import StudentReport

# Words and figures that changed more often than this could not be read.
_SECONDS_TO_READ = 0.25
# The last answer key stays up this long while the next is worked out, so that the board does not flicker in a drag.
_SECONDS_TO_LINGER = 0.3


class Session:
    def __init__(self, document: Document, timeline: Timeline, speed: float | None, playback: Playback) -> None:
        self.document, self.history, self.playback = document, UndoHistory(), playback
        self.saved_at_step = timeline.last_step
        self.run_was_replaced = False
        """Since it was opened or saved: by a reset or a branch."""
        self.runner = Runner([timeline], speed, evaluated=True)
        self.report = self.readable = self.runner.report
        """`readable` is a report that, at high speeds, lags by a moment."""
        self.excerpt: Excerpt | None = None
        """Of the cells on show, and newer than the snapshot."""
        self.evaluation = self.lingering = Evaluation()
        self._awaited: Future[Timeline | None] | None = None
        self._read_at = self._evaluated_at = 0.0
        self._runs_given_up = 0
        self._last_verdict: Verdict | None = None
        playback.phase = UPDATE

    @property
    def snapshot(self) -> Snapshot:
        """Until a step's update is shown, the tables are those from before it."""
        now, _span, before = self.report.runs[0]
        return replace(before, last_step=now.last_step) if before and self.playback.phase != UPDATE else now

    @property
    def span(self) -> Span:
        return self.report.runs[0].span

    @property
    def path(self) -> GreedyPath:
        """Where the arrows lead. On a large map that takes a while to find, so at high speeds it lags by a moment."""
        now, _span, before = (self.report if self.report.is_small else self.readable).runs[0]
        return (before if before and self.playback.phase != UPDATE else now).path

    @property
    def student(self) -> "StudentReport | None":
        """What there is to say of a person's own class, if that is the agent."""
        return cast("StudentReport | None", self.snapshot.agent.report)

    @property
    def is_up_to_date(self) -> bool:
        """The report is of the level as it was last drawn."""
        return self.span.last_level is self.document.level

    @property
    def in_the_past(self) -> bool:
        return self.is_up_to_date and self.report.runs[0].snapshot.progress.steps < self.span.last_step

    @property
    def level(self) -> Level:
        """The one on show, which edits start from: the document's, or after a rewind the one in force back then."""
        return self.report.runs[0].snapshot.level if self.in_the_past else self.document.level

    @property
    def stage(self) -> int:
        """Which of the level's maps is in force."""
        return self.level.stage_at(self.snapshot.progress.steps)

    @property
    def settings(self) -> Settings:
        """The level's, but for those that belong to the agent itself."""
        agent = self.snapshot.agent
        return Settings(**self.level.settings.changed | {key: agent.settings[key] for key in agent.own_keys})

    @property
    def solution(self) -> "Solution | None":
        """Of the level on show, and never of another."""
        return self.evaluation.solution if self.is_up_to_date else None

    @property
    def verdict(self) -> "Verdict | None":
        return self.evaluation.verdict if self.is_up_to_date else None

    @property
    def shows_steps(self) -> bool:
        return not self.report.is_hurrying and self.snapshot.last_step is not None

    @property
    def run_is_unsaved(self) -> bool:
        """Other runs can be had again from their seed. One from a file, or with moves made by hand, is work."""
        span, path = self.span, self.document.path
        worth_keeping = (path and path.suffix.lower() == ".run") or any(mark.kind == "hand" for mark in span.marks)
        return bool(worth_keeping and self.snapshot.agent.copyable and span.last_step not in (0, self.saved_at_step))

    @property
    def unsaved(self) -> bool:
        return self.document.unsaved or self.run_is_unsaved

    def commit(self, change: messages.Change, *, gesture: bool = False) -> None:
        """The one way in which the level, or the run's past, changes."""
        require_room(change.level)
        if self.level.space.size > LARGE and not change.level.same_world(self.level):  # the new world needs the room
            self.evaluation, self.lingering, self._last_verdict = Evaluation(), Evaluation(), None
        self._awaited = self.runner.send(change)
        self.history.record(Entry(self.document.level, self._awaited), gesture=gesture)
        self.document.level = change.level

    def undo(self) -> None:
        self._revert(self.history.past, self.history.undone)

    def redo(self) -> None:
        self._revert(self.history.undone, self.history.past)

    def poll(self) -> bool:
        """Takes the other threads' latest results, once, so that they cannot change in the middle of a frame.

        Returns whether there is anything new to read.
        """
        was_read = self.readable, *self.evaluation, *self.lingering
        old, self.report, now = self.report, self.runner.report, time.monotonic()
        (snapshot, _span, before), earlier = self.report.runs[0], old.runs[0].snapshot
        if snapshot.last_step is not earlier.last_step:
            walked = before is not None or (self.report.running and snapshot.progress.steps > earlier.progress.steps)
            single = before is not None and snapshot.last_step is not None
            self.playback.begin_step(single=single, animated=walked, speed=self.report.speed)
        elif before is None:
            self.playback.phase = UPDATE
        hurrying = self.report.is_hurrying and self.readable.running
        read = self.readable.runs[0].snapshot
        changed = snapshot.world is not read.world or snapshot.level is not read.level
        # Snapshots with excerpts between them are far enough apart already, and too large to keep one longer.
        due = snapshot is not read if old.live else now > self._read_at + _SECONDS_TO_READ
        if not hurrying or changed or due:
            self.readable, self._read_at = self.report, now
            self._take_evaluation(snapshot, now)
        self.run_was_replaced |= self.runner.runs_given_up != self._runs_given_up
        self._runs_given_up = self.runner.runs_given_up
        if self._awaited and self._awaited.done():
            self.history.tidy(self.document.level)
            self._awaited = None
            return True
        return any(map(operator.is_not, was_read, (self.readable, *self.evaluation, *self.lingering)))

    def close(self) -> None:
        self.runner.send(messages.Close())

    def _revert(self, source: list[Entry], target: list[Entry]) -> None:
        self.history.end_gesture()
        self.history.tidy(self.document.level)
        if source:
            level, reply = source.pop()
            self._awaited = self.runner.send(messages.Revert(level, reply))
            target.append(Entry(self.document.level, self._awaited))
            self.document.level = level

    def _take_evaluation(self, snapshot: Snapshot, now: float) -> None:
        assert self.runner.evaluator
        latest = self.runner.evaluator.evaluation
        self.evaluation = latest.about(snapshot)
        if self.evaluation.verdict or (latest.verdict and latest.verdict is not self._last_verdict):
            self.lingering, self._evaluated_at = latest, now
        self._last_verdict = latest.verdict
        old = self.lingering.solution
        if (
            not old
            or now > self._evaluated_at + _SECONDS_TO_LINGER
            or old.q.shape != snapshot.q.shape
            or (not same_states(old.world, snapshot.world, (0, 0)))
        ):
            self.lingering = self.evaluation
