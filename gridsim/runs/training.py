"""Learning from start to finish, with no window."""

import contextlib
import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from gridsim.errors import GridsimError
from gridsim.jit import seconds_waited
from gridsim.runs.grades import UNTIL_OPTIMAL_CAP, next_check
from gridsim.runs.run import FOR_EVER, Halt, Run
from gridsim.runs.timeline import Timeline

if TYPE_CHECKING:
    from gridsim.planning.solution import Solution

DEFAULT_EPISODES = 500
MANY_STEPS = 100_000
"""More than it is worth taking in plain Python."""
# A job that, after the first of these, looks set to take the second is worth compiling for too.
_SECONDS_TO_FORECAST, _LONG_SECONDS = 0.1, 2.0


class Training:
    """`episodes` and `steps` count from where the run stands. It stops at whichever comes first."""

    def __init__(
        self, run: Run | Timeline, episodes: int | None, steps: int | None, *, until_optimal: bool = False
    ) -> None:
        if any(limit is not None and (limit != int(limit) or limit < 0) for limit in (steps, episodes)):
            raise GridsimError("episodes and steps must be whole numbers, 0 or more.")
        if episodes is None and steps is None:
            episodes, steps = (None, UNTIL_OPTIMAL_CAP) if until_optimal else (DEFAULT_EPISODES, None)
        self.run, self.seconds = run.run if isinstance(run, Timeline) else run, 0.0
        if until_optimal and self.run.agent.describe().learns != "optimal":
            raise GridsimError("This algorithm keeps to the level's policy, so it cannot learn until that is optimal.")
        self._advance = run.advance
        self._steps, self._episodes = (FOR_EVER if limit is None else int(limit) for limit in (steps, episodes))
        self._until_optimal = until_optimal
        self._solution: Solution | None = None

    @property
    def solution(self) -> "Solution":
        """For the map in force."""
        from gridsim.planning.solution import solve

        if self._solution is None or self._solution.world is not self.run.world:
            self._solution = solve(self.run.world, self.run.agent.describe().settings.gamma)
        return self._solution

    @property
    def truth(self) -> "Solution":
        """The exact values that the agent is trying to learn."""
        from gridsim.planning.solution import solve_for

        run, learns = self.run, self.run.agent.describe().learns
        return self.solution if learns == "optimal" else solve_for(learns, run.level, run.level.stage_at(run.steps))

    def carry_out(self, go_on: Callable[[float], object] = lambda share: True) -> None:
        """In slices. Between them `go_on` is told the share that is done, and can stop it."""
        run, size = self.run, 64
        first_step, first_episode, first_seconds = run.steps, run.episodes, time.thread_time()
        if self._is_plainly_large():
            run.expect_many_steps()
        while (steps := run.steps - first_step) < self._steps and (
            episodes := run.episodes - first_episode
        ) < self._episodes:
            share, spent = max(steps / self._steps, episodes / self._episodes), time.thread_time() - first_seconds
            if not go_on(share) or run.agent.diverged:
                return
            if not self._until_optimal and spent > _SECONDS_TO_FORECAST and spent > share * _LONG_SECONDS:
                run.expect_many_steps()
            check = next_check(run.steps, run.world.space.size) if self._until_optimal else FOR_EVER
            began = time.perf_counter() - seconds_waited()
            with contextlib.suppress(Halt):  # `go_on` decides
                self._advance(min(size, self._steps - steps, check - run.steps), self._episodes - episodes)
            took = time.perf_counter() - seconds_waited() - began
            self.seconds += took
            size = min(size * 2, 2**23) if took < 0.05 else max(size // 2, 1)
            if run.steps == check and self.solution.is_optimal(run.agent.policy()):
                return

    def _is_plainly_large(self) -> bool:
        return (
            not self._until_optimal and min(self._steps, self._episodes * self.run.world.space.size // 4) >= MANY_STEPS
        )
