"""Run, pause and step: the window's side of the worker, and what it shows of the run."""

import math
import time
from dataclasses import replace

from gridsim.draw.walker import ARRIVES, CHOOSE, FADES, MOVE, UPDATE
from gridsim.learning.run import Run
from gridsim.learning.snapshot import Snapshot
from gridsim.learning.worker import TOP_SPEED, Errand, Worker
from gridsim.world.level import Level

SPEEDS = (0.5, 1, 2, 4, 8, 15, 30, 60, 120, 250, 500, 1000, 3000, 10_000, 100_000, 1_000_000, TOP_SPEED)
FIRST_SPEED = 15
# Any faster, and single steps are a blur that is not worth marking on the board.
_FASTEST_ANIMATED = 30
_GLIDE_SECONDS = 0.3


class Transport:
    def __init__(self, run: Run) -> None:
        self.worker = Worker(run, FIRST_SPEED)
        self.report = self.worker.report
        self.in_parts = False
        """Step shows the choice, the move and the update one at a time."""
        self.phase = UPDATE
        self._usual_speed: float = FIRST_SPEED
        self._animation_began = -math.inf

    @property
    def running(self) -> bool:
        return self.worker.errand is not None

    @property
    def snapshot(self) -> Snapshot:
        """Until a step's update is shown, the tables are those from before it."""
        report = self.report
        if report.before and self.phase != UPDATE:
            return replace(report.before, last_step=report.snapshot.last_step)
        return report.snapshot

    @property
    def shows_steps(self) -> bool:
        errand = self.worker.errand
        slow = errand is None or (errand.paced and self.worker.speed <= _FASTEST_ANIMATED)
        return slow and self.report.snapshot.last_step is not None

    @property
    def clock(self) -> float:
        """How far the last step's animation has come."""
        glide = min(_GLIDE_SECONDS, 0.8 / self.worker.speed) if self.running else _GLIDE_SECONDS
        return min((time.monotonic() - self._animation_began) / max(glide, 1e-3), FADES)

    def load(self, run: Run) -> None:
        self.worker.close()
        self.worker = Worker(run, self.worker.speed)
        self.report, self.phase = self.worker.report, UPDATE

    def poll(self) -> bool:
        """Takes the worker's latest report. Returns whether it is a new one."""
        old, self.report = self.report, self.worker.report
        if self.report is old:
            return False
        stepped = self.report.snapshot.last_step is not old.snapshot.last_step
        if stepped:
            self._animation_began = time.monotonic()
        self.phase = CHOOSE if stepped and self.report.before and self.in_parts else UPDATE
        return True

    def toggle(self) -> None:
        if self.running:
            self.worker.pause()
        else:
            self.worker.play(Errand())

    def step(self) -> None:
        if self.phase == UPDATE:
            self.worker.step()
            return
        self.phase += 1
        self._animation_began = time.monotonic() - (0 if self.phase == MOVE else ARRIVES * _GLIDE_SECONDS)

    def reset(self, level: Level) -> None:
        self.worker.pause()
        self.worker.reset(level)

    def set_speed(self, speed: float) -> None:
        self.worker.speed = speed
        if speed != TOP_SPEED:
            self._usual_speed = speed

    def shift_speed(self, notches: int) -> None:
        self.set_speed(SPEEDS[min(max(SPEEDS.index(self.worker.speed) + notches, 0), len(SPEEDS) - 1)])

    def toggle_top_speed(self) -> None:
        self.set_speed(self._usual_speed if self.worker.speed == TOP_SPEED else TOP_SPEED)
