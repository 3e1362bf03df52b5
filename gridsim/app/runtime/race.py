"""Several agents in the same level, in step with each other."""

import time
from collections import deque
from collections.abc import Sequence
from concurrent.futures import Future

from gridsim.app.runtime.pace import Pace
from gridsim.app.runtime.task_thread import TaskThread
from gridsim.runs.run import Run
from gridsim.runs.snapshot import Snapshot
from gridsim.runs.timeline import Timeline
from gridsim.world.level import Level


class Race:
    """Each level is the same but for its settings. The public methods return at once, and `snapshots` follows."""

    def __init__(self, levels: Sequence[Level], pace: Pace, problems: deque[Exception]) -> None:
        self.pace, self._problems = pace, problems
        self.running = False
        self.snapshots: Sequence[Snapshot] = ()
        self._timelines: list[Timeline] = []
        self._thread = TaskThread("race", lambda: pace.rest if self.running else None, self._carry_on, self._fail)
        self._thread.ask(lambda: self._line_up(levels))

    @property
    def busy(self) -> bool:
        return bool(self._thread.tasks)

    def toggle(self) -> None:
        self.running = not self.running
        self._thread.ask(self.pace.start)

    def step(self) -> None:
        self.running = False
        self._thread.ask(lambda: self._take(1))

    def copy_of(self, place: int) -> Future[Timeline]:
        copy: Future[Timeline] = Future()
        self._thread.ask(lambda: copy.set_result(self._timelines[place].copy()))
        return copy

    def close(self) -> None:
        self.running = False
        self._thread.close()

    def _line_up(self, levels: Sequence[Level]) -> None:
        self._timelines = [Timeline(Run(level), share=1 / len(levels)) for level in levels]
        self.pace.feel_the_way()
        self._take(0)
        for timeline in self._timelines:
            if not self._thread.closing:
                timeline.run.compiled_loop()

    def _carry_on(self) -> None:
        if self.running and (steps := self.pace.steps_due()):
            self._take(steps)

    def _take(self, steps: int) -> None:
        began = time.perf_counter()
        for timeline in self._timelines:
            timeline.advance(steps)
        self.pace.took(steps, began)
        self.snapshots = [timeline.run.snapshot(frozen=timeline.run.is_small) for timeline in self._timelines]

    def _fail(self, problem: Exception) -> None:
        self.running = False
        self._problems.append(problem)
