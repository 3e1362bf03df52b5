"""The one owner of a live run: a thread that advances it in short slices and does what is asked between them."""

import math
import threading
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from gridsim.learning.run import FOR_EVER, Run
from gridsim.learning.snapshot import Snapshot
from gridsim.world.level import Level

TOP_SPEED = math.inf
_SLICE_SECONDS = 0.008
# Tables up to this size are copied for every snapshot. Larger ones are shared while they are changing fast.
_CHEAP_TO_COPY = 40_000


@dataclass(frozen=True)
class Errand:
    """What to keep learning for."""

    paced: bool = True
    """It keeps to `Worker.speed`, and does not just hurry to its end."""
    last_episode: int = FOR_EVER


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
        self.compiling = False
        self._run = run
        self._tasks: deque[Callable[[], None]] = deque([self._compile])
        self._changed = threading.Condition()
        self._closing = False
        self._newest_level = run.level
        self._slice = 1000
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
            self._run.advance(1)
            self.report = Report(self._run.snapshot(), before)

        self.errand = None
        self._ask(one_step)

    def finish_episode(self) -> None:
        self.errand = None
        self._ask(lambda: self.play(Errand(paced=False, last_episode=self._run.episodes + 1)))

    def edit(self, level: Level) -> None:
        def apply() -> None:
            if level is self._newest_level:  # on a large map a drag outruns the table, so skip ahead
                if self._run.steps:
                    self._run.edit(level)
                else:  # so that what is drawn before Run is the same run as when it is opened again
                    self._run = Run(level)
                self._publish()

        self._newest_level = level
        self._ask(apply)

    def reset(self, level: Level) -> None:
        def start_again() -> None:
            self._run = Run(level)
            self._start_clock()
            self._publish()

        self._ask(start_again)

    def wait(self, seconds: float) -> bool:
        """Until all that was asked for is in `report`. False if that takes longer."""
        with self._changed:
            return self._changed.wait_for(lambda: not self._tasks, seconds)

    def close(self) -> None:
        self._closing = True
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
        run, speed, began = self._run, self.speed, time.perf_counter()
        steps = self._slice
        if errand.paced and speed != TOP_SPEED:
            # A step is owed for each 1/speed seconds gone by, but a long stall is not made up for.
            self._paced_until = max(self._paced_until, began - 1 / speed - 0.05)
            steps = min(steps, int((began - self._paced_until) * speed))
            self._paced_until += steps / speed
        if not steps:
            return
        run.advance(steps, errand.last_episode - run.episodes)
        if steps == self._slice:
            took = time.perf_counter() - began
            self._slice = max(1, min(4 * steps, int(steps * _SLICE_SECONDS / max(took, 1e-6))))
        if run.episodes >= errand.last_episode and self.errand is errand:
            self.pause()
        self._publish()

    def _start_clock(self) -> None:
        self._measured_at, self._measured_steps, self._rate = time.perf_counter(), self._run.steps, 0.0
        self._paced_until = self._measured_at - 1 / self.speed

    def _publish(self) -> None:
        run, now = self._run, time.perf_counter()
        if now - self._measured_at > 0.5:
            self._rate = (run.steps - self._measured_steps) / (now - self._measured_at)
            self._measured_at, self._measured_steps = now, run.steps
        frozen = self.errand is None or run.table.size <= _CHEAP_TO_COPY
        self.report = Report(run.snapshot(frozen=frozen), steps_per_second=self._rate)

    def _compile(self) -> None:
        self.compiling = True
        try:
            self._run.compiled_loop()
        finally:
            self.compiling = False
