"""How the run is being played: its speed, the part of a step on show, and the animation."""

import math
import time
from dataclasses import dataclass
from typing import Literal

from gridsim.app.runtime.rate_limiter import SPEEDS, TOP_SPEED, USUAL_SPEED
from gridsim.draw.overlays import ARRIVES, CHOOSE, FADES, MOVE, UPDATE

StepMode = Literal["whole", "parts", "ask"]
"""What Step shows: all of a step; its choice, move and update in turn; or all but the update's result."""

_GLIDE_SECONDS = 0.3
_FIRST_PHASE = {"whole": UPDATE, "parts": CHOOSE, "ask": MOVE}


@dataclass
class Speed:
    chosen: float | None = None
    """Steps a second. Until a person chooses, it is None, and the run hurries while nothing new happens."""
    is_the_levels: bool = False
    """It came with the level, and goes with it."""
    _before_top_speed: float | None = None

    @property
    def notch(self) -> int:
        """The nearest of `SPEEDS`."""
        speed = self.chosen or USUAL_SPEED
        return next(place for place, each in enumerate(SPEEDS) if each * 1.4 >= speed)

    def shifted(self, notches: int) -> float:
        return SPEEDS[min(max(self.notch + notches, 0), len(SPEEDS) - 1)]

    def toggled(self) -> float | None:
        return self._before_top_speed if self.chosen == TOP_SPEED else TOP_SPEED

    def choose(self, speed: float | None) -> None:
        if self.chosen != TOP_SPEED:
            self._before_top_speed = self.chosen
        self.chosen, self.is_the_levels = speed, False


@dataclass
class Playback:
    mode: StepMode = "whole"
    phase: int = UPDATE
    guess: float | None = None
    """The class's, of the last step's new Q-value."""
    driving: bool = False
    _animation_began: float = -math.inf
    _glide: float = _GLIDE_SECONDS

    @property
    def clock(self) -> float:
        """How far the last step's animation has come."""
        return min((time.monotonic() - self._animation_began) / self._glide, FADES)

    def begin_step(self, *, single: bool, animated: bool, speed: float) -> None:
        self.phase, self.guess = _FIRST_PHASE[self.mode] if single else UPDATE, None
        self._animation_began = time.monotonic() if animated else -math.inf
        self._glide = _GLIDE_SECONDS if single else max(min(_GLIDE_SECONDS, 0.8 / speed), 1e-3)

    def next_phase(self) -> None:
        self.phase += 1
        self._animation_began = time.monotonic() - (0 if self.phase == MOVE else ARRIVES * _GLIDE_SECONDS)
