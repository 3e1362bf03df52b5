"""Run, pause and step: the window's side of the worker, and what it shows of the run."""

import math
import time
import weakref
from dataclasses import replace
from typing import Literal

from gridsim.app.runtime.pace import Pace
from gridsim.app.runtime.worker import Worker
from gridsim.draw.walker import ARRIVES, CHOOSE, FADES, MOVE, UPDATE
from gridsim.runs.snapshot import Snapshot
from gridsim.runs.timeline import Timeline

FIRST_SPEED = 15
# Any faster, and single steps are a blur that is not worth marking on the board.
_FASTEST_ANIMATED = 30
_GLIDE_SECONDS = 0.3
_FIRST_PHASE = {"whole": UPDATE, "parts": CHOOSE, "ask": MOVE}


StepMode = Literal["whole", "parts", "ask"]
"""What Step shows: all of a step; its choice, move and update in turn; or all but the update's result."""


class Transport:
    def __init__(self, timeline: Timeline) -> None:
        self._loaded = weakref.ref(timeline)
        self.pace = Pace(FIRST_SPEED)
        self.worker = Worker(timeline, self.pace)
        self.report = self.worker.report
        self.mode: StepMode = "whole"
        self.phase = UPDATE
        self.guess: float | None = None
        """The class's, of the last step's new Q-value."""
        self.driving = False
        self._animation_began = -math.inf

    @property
    def in_the_past(self) -> bool:
        return self.report.snapshot.progress.steps < self.report.span.last_step

    @property
    def can_go_back(self) -> bool:
        return self.report.snapshot.progress.steps > self.report.span.first_step

    @property
    def running(self) -> bool:
        return self.worker.errand is not None

    @property
    def snapshot(self) -> Snapshot:
        """Until a step's update is shown, the tables are those from before it."""
        report = self.report
        if report.before and self.phase != UPDATE:
            return replace(report.before, last_step=report.snapshot.last_step, telling=report.snapshot.telling)
        return report.snapshot

    @property
    def shows_steps(self) -> bool:
        errand = self.worker.errand
        slow = errand is None or (not errand.aim and self.pace.speed <= _FASTEST_ANIMATED)
        return slow and self.report.snapshot.last_step is not None

    @property
    def clock(self) -> float:
        """How far the last step's animation has come."""
        glide = min(_GLIDE_SECONDS, 0.8 / self.pace.speed) if self.running else _GLIDE_SECONDS
        return min((time.monotonic() - self._animation_began) / max(glide, 1e-3), FADES)

    def load(self, timeline: Timeline) -> None:
        if timeline is self._loaded():
            return
        self._loaded = weakref.ref(timeline)
        self.worker.close()
        self.worker = Worker(timeline, self.pace)
        self.report, self.phase = self.worker.report, UPDATE

    def poll(self) -> bool:
        """Takes the worker's latest report. Returns whether it is a new one."""
        old, self.report = self.report, self.worker.report
        if self.report is old:
            return False
        now, before = self.report.snapshot, self.report.before
        if now.last_step is not old.snapshot.last_step:
            walked = before is not None or (self.running and now.progress.steps > old.snapshot.progress.steps)
            self._animation_began, self.guess = time.monotonic() if walked else -math.inf, None
        self.phase = _FIRST_PHASE[self.mode] if before and now.last_step else UPDATE
        return True

    def toggle(self) -> None:
        self.worker.toggle()

    def step(self) -> None:
        if self.phase == UPDATE:
            self.worker.step()
            return
        self.phase += 1
        self._animation_began = time.monotonic() - (0 if self.phase == MOVE else ARRIVES * _GLIDE_SECONDS)

    def set_mode(self, mode: StepMode) -> None:
        self.mode = mode
        if mode == "whole":
            self.phase = UPDATE
        elif self.phase == UPDATE and not self.driving:
            self.worker.step()
