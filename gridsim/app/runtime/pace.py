"""How many steps to take at a time: enough to keep to the chosen speed, and few enough to answer quickly."""

import math
import time

TOP_SPEED = math.inf
SPEEDS = (0.5, 1, 2, 4, 8, 15, 30, 60, 120, 250, 500, 1000, 3000, 10_000, 100_000, 1_000_000, TOP_SPEED)
SLICE_SECONDS = 0.008
_FIRST_SLICE = 4


class Pace:
    """One thread sets the speed, and another takes the steps."""

    def __init__(self, speed: float) -> None:
        self.speed = self._usual_speed = speed
        self.slice = _FIRST_SLICE
        self.measured = 0.0
        """Steps a second, lately."""
        self._paid_until = self._measured_at = 0.0
        self._steps = 0

    @property
    def rest(self) -> float:
        return 0 if self.speed * SLICE_SECONDS > self.slice else SLICE_SECONDS

    def set_speed(self, speed: float) -> None:
        self.speed = speed
        if speed != TOP_SPEED:
            self._usual_speed = speed

    def shift(self, notches: int) -> None:
        self.set_speed(SPEEDS[min(max(SPEEDS.index(self.speed) + notches, 0), len(SPEEDS) - 1)])

    def toggle_top_speed(self) -> None:
        self.set_speed(self._usual_speed if self.speed == TOP_SPEED else TOP_SPEED)

    def start(self) -> None:
        self._measured_at, self._steps, self.measured = time.perf_counter(), 0, 0.0
        self._paid_until = self._measured_at - 1 / self.speed

    def feel_the_way(self) -> None:
        """For when a step may have become dearer."""
        self.slice = _FIRST_SLICE

    def steps_due(self) -> int:
        """A step is owed for each 1/speed seconds gone by, but a long stall is not made up for."""
        speed, now = self.speed, time.perf_counter()
        if speed == TOP_SPEED:
            return self.slice
        self._paid_until = max(self._paid_until, now - 1 / speed - 0.05)
        steps = min(self.slice, int((now - self._paid_until) * speed))
        self._paid_until += steps / speed
        return steps

    def took(self, steps: int, began: float) -> None:
        now = time.perf_counter()
        if steps == self.slice:
            self.slice = max(1, min(4 * steps, int(steps * SLICE_SECONDS / max(now - began, 1e-6))))
        self._steps += steps
        if now - self._measured_at > 0.5:
            self.measured, self._measured_at, self._steps = self._steps / (now - self._measured_at), now, 0
