"""Value iteration as the textbook gives it, a sweep at a time, to be watched."""

import math
import time

import numpy as np

from gridsim.app.runtime.threads import Job
from gridsim.world.tables import best_of, greedy_sets
from gridsim.world.transitions import Floats, World

_FIRST_PAUSE = 0.5


class Planning:
    def __init__(self, world: World, gamma: float) -> None:
        self.world, self.gamma = world, gamma
        self.q = np.zeros(world.reward.shape)
        self.arrows = np.zeros(len(self.q), np.uint8)
        self.sweeps, self.change = 0, math.nan
        self.playing, self.settled = True, False
        self._job: Job[Floats] | None = None
        self._due = time.monotonic() + _FIRST_PAUSE

    def toggle(self) -> None:
        if self.settled:
            self.q, self.sweeps, self.settled = np.zeros(self.q.shape), 0, False
            self.arrows = np.zeros_like(self.arrows)
        self.playing = not self.playing

    def step(self) -> None:
        self.playing = False
        self._begin_sweep()

    def poll(self) -> bool:
        """Returns whether there is a new sweep to show."""
        if self._job and self._job.done:
            self._job.finish()
            return True
        if self.playing and time.monotonic() >= self._due:
            self._begin_sweep()
        return False

    def _begin_sweep(self) -> None:
        if not (self._job or self.settled):
            self._job = Job("", self._sweep, self._take)

    def _sweep(self) -> Floats:
        from gridsim.planning.model import action_values, model_of, node_values

        model = model_of(self.world)
        return action_values(model, node_values(model, best_of(self.q)), self.gamma)

    def _take(self, q: Floats) -> None:
        self.change = float(np.abs(q - self.q).max())
        self.settled = bool(np.allclose(q, self.q, rtol=1e-6, atol=0))
        self.q, self.sweeps, self._job = q, self.sweeps + 1, None
        self.arrows = greedy_sets(q) * q.any(axis=1)
        self.playing &= not self.settled
        # The first sweeps are the ones to follow; the later ones only add digits.
        self._due = time.monotonic() + _FIRST_PAUSE * min(1, (6 / self.sweeps) ** 2)
