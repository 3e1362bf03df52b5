"""How many steps to take at a time: enough to keep to the speed, and few enough to answer quickly."""

import math
import time

TOP_SPEED = math.inf
USUAL_SPEED = 15
SPEEDS = (0.5, 1, 2, 4, 8, 15, 30, 60, 120, 250, 500, 1000, 3000, 10_000, 100_000, 1_000_000, TOP_SPEED)
SLICE_SECONDS = 0.008
LONG_SLICE_SECONDS = 0.03
"""For while no frame waits for a snapshot. Each slice ends in a wait for the interpreter."""
_FIRST_SLICE = 4
# A map with no more open cells than this is learned in under a minute at the usual speed.
_SMALL_MAP = 30
_LEAST_HURRY = 1000
_SECONDS_TO_LOOK, _SECONDS_TO_DOUBLE = 1.5, 0.4


def hurried_speed(open_cells: int, quiet_seconds: float) -> float:
    """The usual speed for a moment after something new, and then ever faster, up to what suits the map's size."""
    if open_cells <= _SMALL_MAP:
        return USUAL_SPEED
    doublings = min(max(quiet_seconds - _SECONDS_TO_LOOK, 0) / _SECONDS_TO_DOUBLE, 40)
    return float(min(USUAL_SPEED * 2**doublings, max(open_cells**2 / 6, _LEAST_HURRY)))


class RateLimiter:
    def __init__(self) -> None:
        self.slice = _FIRST_SLICE
        """The steps that take about `slice_seconds`."""
        self.slice_seconds = SLICE_SECONDS
        self.measured = 0.0
        """Steps a second, lately."""
        self._paid_until = self._measured_at = 0.0
        self._steps = 0

    def start(self) -> None:
        """The first step is due at once."""
        self._measured_at, self._steps, self.measured, self._paid_until = time.perf_counter(), 0, 0.0, -math.inf

    def reset_slice(self) -> None:
        """For when a step may have become slower."""
        self.slice = _FIRST_SLICE

    def is_saturated(self, speed: float) -> bool:
        return speed * self.slice_seconds > self.slice

    def steps_due(self, speed: float) -> int:
        """A step is owed for each 1/speed seconds gone by, but a long stall is not made up for."""
        now = time.perf_counter()
        if speed == TOP_SPEED:
            return self.slice
        self._paid_until = max(self._paid_until, now - 1 / speed - 0.05)
        steps = min(self.slice, int((now - self._paid_until) * speed))
        self._paid_until += steps / speed
        return steps

    def took(self, steps: int, began: float) -> None:
        now = time.perf_counter()
        if steps == self.slice or now - began > 4 * self.slice_seconds:
            self.slice = max(1, min(4 * steps, int(steps * self.slice_seconds / max(now - began, 1e-6))))
        self._steps += steps
        if now - self._measured_at > 0.5:
            self.measured, self._measured_at, self._steps = self._steps / (now - self._measured_at), now, 0
