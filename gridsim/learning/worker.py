"""The one owner of a live run: a thread that advances it in short slices and does what is asked between them."""

import math
import threading
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from gridsim.learning.checks import UNTIL_OPTIMAL_CAP, next_check
from gridsim.learning.examiner import Examiner, Sample
from gridsim.learning.run import FOR_EVER, Halt, Run
from gridsim.learning.snapshot import Snapshot
from gridsim.learning.tables import greedy_sets
from gridsim.world.level import Level

TOP_SPEED = math.inf
_SLICE_SECONDS = 0.008
_FIRST_SLICE = 4
# Tables up to this size are copied for every snapshot. Larger ones are shared while they are changing fast.
_CHEAP_TO_COPY = 40_000
_EXPLORING_STEPS_PER_CELL = 500
_MOST_EXPLORING_STEPS = 20_000_000

Outcome = Literal["learned", "not-learned"]


@dataclass(frozen=True)
class Errand:
    """What to keep learning for."""

    paced: bool = True
    """It keeps to `Worker.speed`, and does not just hurry to its end."""
    last_episode: int = FOR_EVER
    last_step: int = FOR_EVER
    until_optimal: bool = False


@dataclass(frozen=True)
class Report:
    snapshot: Snapshot
    before: Snapshot | None = None
    """After a single step, the run as it was before it."""
    steps_per_second: float = 0.0


class Worker:
    """Any thread may call the public methods. They return at once, and `report` follows."""

    def __init__(self, run: Run, speed: float) -> None:
        self.speed = speed
        self.errand: Errand | None = None
        self.report = Report(run.snapshot())
        self.problems: deque[Exception] = deque()
        self.news: deque[tuple[Outcome, int]] = deque()
        """How errands with an aim ended, and at which step."""
        self.examiner = Examiner(self.problems)
        self.compiling = False
        self._run = run
        self._set_aside: Run | None = None
        self._awaited: Sample | None = None
        self._tasks: deque[Callable[[], None]] = deque([self._compile])
        self._changed = threading.Condition()
        self._closing = False
        self._newest_level = run.level
        self._slice = _FIRST_SLICE
        self._paced_until = self._measured_at = 0.0
        self._measured_steps, self._rate = 0, 0.0
        self._thread = threading.Thread(target=self._work, name="learner", daemon=True)
        self._thread.start()

    @property
    def busy(self) -> bool:
        """Something that was asked for has not reached `report` yet."""
        return bool(self._tasks)

    def play(self, errand: Errand) -> None:
        self.errand = errand
        self._ask(self._start_clock)

    def pause(self) -> None:
        self.errand = None
        self._ask(self._publish)

    def step(self) -> None:
        def one_step() -> None:
            before = self._run.snapshot()
            self._take(1, Errand())
            self._report(Report(self._run.snapshot(), before))

        self.errand = None
        self._ask(one_step)

    def finish_episode(self) -> None:
        self.errand = None
        self._ask(lambda: self.play(Errand(paced=False, last_episode=self._run.episodes + 1)))

    def run_until_learned(self) -> None:
        def begin() -> None:
            self._sample(awaited=True)
            self.play(Errand(paced=False, last_step=self._run.steps + UNTIL_OPTIMAL_CAP, until_optimal=True))

        self.errand = None
        self._ask(begin)

    def edit(self, level: Level) -> None:
        def apply() -> None:
            if level is self._newest_level:  # on a large map a drag outruns the table, so skip ahead
                if self._run.survives(level):
                    self._run.edit(level)
                else:
                    self._run = self._run.anew(level)
                self._slice = _FIRST_SLICE
                self._publish()

        self._newest_level = level
        self._ask(apply)

    def reset(self, level: Level) -> None:
        def start_again() -> None:
            self._set_aside, self._run = self._run if self._run.replayable else None, self._run.anew(level)
            self._start_clock()
            self._publish()

        self._ask(start_again)

    def explore(self) -> None:
        """A burst of random moves from random cells, after which the settings are as they were."""

        def burst() -> None:
            run, level = self._run, self._run.level
            self._set_aside = run.copy()
            run.edit(level.with_settings(epsilon=1.0, epsilon_decay=1.0, random_starts=True, max_steps=100))
            run.advance(min(_EXPLORING_STEPS_PER_CELL * len(run.world.standable), _MOST_EXPLORING_STEPS))
            run.edit(level)
            self._publish()

        self._ask(burst)

    def swap_back(self, level: Level) -> None:
        """Undoes the last reset or burst of exploring, or redoes it."""

        def swap() -> None:
            if self._set_aside:
                self._set_aside, self._run = self._run, self._set_aside
                self._run.edit(level)
                self._publish()

        self.errand = None
        self._ask(swap)

    def call(self, act: Callable[[Run], object]) -> None:
        """Lets `act` have the run between two slices."""

        def task() -> None:
            act(self._run)
            self._publish()

        self._ask(task)

    def wait(self, seconds: float) -> bool:
        """Until all that was asked for is in `report`. False if that takes longer."""
        with self._changed:
            return self._changed.wait_for(lambda: not self._tasks, seconds)

    def close(self) -> None:
        self._closing = True
        self.examiner.close()
        self._run.close()
        self._ask(lambda: None)

    def _ask(self, task: Callable[[], None]) -> None:
        with self._changed:
            self._tasks.append(task)
            self._changed.notify_all()

    def _work(self) -> None:
        while not self._closing:
            with self._changed:
                asked = self._changed.wait_for(lambda: bool(self._tasks), self._rest())
            try:
                if asked:
                    self._tasks[0]()
                elif errand := self.errand:
                    self._advance(errand)
            except Halt:
                self.errand = None
                self._publish()
            except Exception as problem:  # the window shows a GridsimError, and raises any other
                self.errand = None
                self.problems.append(problem)
            if asked:
                with self._changed:
                    self._tasks.popleft()
                    self._changed.notify_all()

    def _rest(self) -> float | None:
        errand = self.errand
        if errand is None:
            return None
        return 0 if not errand.paced or self.speed * _SLICE_SECONDS > self._slice else _SLICE_SECONDS

    def _advance(self, errand: Errand) -> None:
        if errand.until_optimal and not self._may_go_on():
            return
        run, speed, began = self._run, self.speed, time.perf_counter()
        steps = self._slice
        if errand.paced and speed != TOP_SPEED:
            # A step is owed for each 1/speed seconds gone by, but a long stall is not made up for.
            self._paced_until = max(self._paced_until, began - 1 / speed - 0.05)
            steps = min(steps, int((began - self._paced_until) * speed))
            self._paced_until += steps / speed
        if not steps:
            return
        before = run.steps
        self._take(steps, errand)
        if run.steps - before == self._slice:
            took = time.perf_counter() - began
            self._slice = max(1, min(4 * steps, int(steps * _SLICE_SECONDS / max(took, 1e-6))))
        if (run.episodes >= errand.last_episode or run.steps >= errand.last_step) and self.errand is errand:
            self._finish("not-learned" if errand.until_optimal else None)
        self._publish()

    def _take(self, steps: int, errand: Errand) -> None:
        """Stops at each check on the way, to leave the examiner a sample."""
        run = self._run
        last_step = min(run.steps + steps, errand.last_step)
        while run.steps < last_step and run.episodes < errand.last_episode:
            check = next_check(run.steps, len(run.table))
            run.advance(min(check, last_step) - run.steps, errand.last_episode - run.episodes)
            if run.steps == check:
                self._sample(awaited=errand.until_optimal)
                if errand.until_optimal:
                    return

    def _sample(self, *, awaited: bool) -> None:
        run = self._run
        arrows = greedy_sets(run.table)
        sample = Sample(run.steps, run.episodes, run.world, run.level.settings.gamma, arrows, run.grades, awaited)
        self._awaited = sample if awaited else None
        self.examiner.grade(sample)

    def _may_go_on(self) -> bool:
        """Running until it is learned waits for the grade of each check."""
        if sample := self._awaited:
            if not sample.graded.wait(_SLICE_SECONDS):
                return False
            self._awaited = None
            if sample.optimal and sample.world is self._run.world and sample.grades is self._run.grades:
                self._finish("learned")
                return False
        return True

    def _finish(self, outcome: Outcome | None) -> None:
        self.pause()
        if outcome:
            self.news.append((outcome, self._run.steps))

    def _start_clock(self) -> None:
        self._measured_at, self._measured_steps, self._rate = time.perf_counter(), self._run.steps, 0.0
        self._paced_until = self._measured_at - 1 / self.speed

    def _publish(self) -> None:
        run, now = self._run, time.perf_counter()
        if now - self._measured_at > 0.5:
            self._rate = (run.steps - self._measured_steps) / (now - self._measured_at)
            self._measured_at, self._measured_steps = now, run.steps
        frozen = self.errand is None or run.table.size <= _CHEAP_TO_COPY
        self._report(Report(run.snapshot(frozen=frozen), steps_per_second=self._rate))

    def _report(self, report: Report) -> None:
        self.report = report
        self.examiner.watch(report.snapshot)

    def _compile(self) -> None:
        self.compiling = True
        try:
            self._run.compiled_loop()
        finally:
            self.compiling = False
        self.examiner.watch(self.report.snapshot)
