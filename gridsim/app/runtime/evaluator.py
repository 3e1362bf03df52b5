"""A thread that solves the world in force, grades the run against it, and looks for hints."""

import threading
import time
import weakref
from collections import deque
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from gridsim.app.runtime.messages import Graded
from gridsim.app.runtime.threads import lower_priority, start_thread
from gridsim.jit import never_wait
from gridsim.runs.grades import Grade, finite_or_none
from gridsim.runs.snapshot import Snapshot
from gridsim.world.tables import ActionSets
from gridsim.world.transitions import Floats, World

if TYPE_CHECKING:
    from gridsim.diagnosis.context import WorldFacts
    from gridsim.diagnosis.verdict import Verdict
    from gridsim.planning.solution import Solution

# Above this many cells, a world that has been replaced is not solved just to grade its last samples.
_QUICK_TO_SOLVE = 10_000
LARGE = 250_000
_MOST_SAMPLE_BYTES = 48 * 2**20


class Sample(NamedTuple):
    """The arrows and values at one check, to be graded."""

    steps: int
    episodes: int
    world: World
    gamma: float
    arrows: ActionSets
    values: Floats
    follows: bool
    """The arrows are a policy that it keeps to, and not the best of what it has learned."""
    lineage: object
    awaited: bool = False


class Evaluation(NamedTuple):
    solution: "Solution | None" = None
    verdict: "Verdict | None" = None

    def about(self, snapshot: Snapshot) -> "Evaluation":
        """Without the parts that are not of this snapshot's very world, γ and run."""
        if not (self.solution and _solves(self.solution, snapshot.world, snapshot.settings.gamma)):
            return Evaluation()
        return self if self.verdict and self.verdict.is_about(snapshot) else Evaluation(self.solution)


class _Cancelled(Exception):
    """The world changed while it was being solved."""


class Evaluator:
    """It reads only snapshots and samples, which never change, and only its thread writes `evaluation`."""

    def __init__(self, send: Callable[[Graded], object], fail: Callable[[Exception], object]) -> None:
        self.evaluation = Evaluation()
        self._send, self._fail = send, fail
        self._facts: WorldFacts | None = None
        self._latest: Snapshot | None = None
        self._judged: Callable[[], Snapshot | None] = lambda: None
        """A weak reference, since a large snapshot is not worth keeping for this."""
        self._samples: deque[Sample] = deque()
        self._wake, self._closing = threading.Event(), threading.Event()
        start_thread("evaluator", self._work)

    @property
    def busy(self) -> bool:
        return bool(self._samples) or self._latest is not self._judged()

    def watch(self, snapshot: Snapshot) -> None:
        self._latest = snapshot
        self._wake.set()

    def stand_by(self) -> None:
        """Until the next snapshot, as the run is moving to another world. A large solution goes now, to make room."""
        if self._latest and self._latest.world.space.size > LARGE:
            self._latest = None
            self._wake.set()

    def grade(self, sample: Sample) -> None:
        if sample.awaited or len(self._samples) * sample.values.nbytes < _MOST_SAMPLE_BYTES:
            self._samples.append(sample)
            self._wake.set()

    def close(self) -> None:
        self._closing.set()
        self._wake.set()

    def _work(self) -> None:
        lower_priority()
        never_wait()
        rested_at = 0.0
        while (self._wake.wait(0.02 if self.busy else None) or self.busy) and not self._closing.is_set():
            self._wake.clear()
            try:
                while self._samples and not self._closing.is_set():
                    self._grade(self._samples[0])
                rested_at = self._judge_if_due(rested_at)
            except _Cancelled:
                continue
            except Exception as problem:
                self._fail(problem)
                return

    def _has_solved(self, world: World, gamma: float) -> bool:
        return bool(self._facts and _solves(self._facts.solution, world, gamma))

    def _solved(self, world: World, gamma: float) -> "WorldFacts":
        from gridsim.diagnosis.context import WorldFacts  # SciPy loads on this thread, after the first frame
        from gridsim.planning.solution import solve

        def check_cancelled() -> None:
            wanted = self._latest
            replaced = not wanted or wanted.world is not world or wanted.settings.gamma != gamma
            if self._closing.is_set() or (replaced and world.space.size > _QUICK_TO_SOLVE):
                raise _Cancelled

        if self._facts and self._has_solved(world, gamma):
            return self._facts
        check_cancelled()
        self._facts, self.evaluation = None, Evaluation()  # a large one would double the memory taken
        solution = solve(world, gamma, check_cancelled)
        _ = solution.key, solution.arrows, solution.path  # here, and not in a frame
        self._facts, self.evaluation = WorldFacts(solution), Evaluation(solution)
        return self._facts

    def _grade(self, sample: Sample) -> None:
        from gridsim.diagnosis.verdict import is_worth_praise

        grade, has_an_aim, began = None, True, time.monotonic()
        try:
            facts = self._solved(sample.world, sample.gamma)
            solution, truth = facts.solution, facts.truth(sample.arrows if sample.follows else None)
            began, has_an_aim = time.monotonic(), solution.has_an_aim
            optimal = (
                not sample.follows
                and (sample.awaited or solution.quick_to_evaluate)
                and is_worth_praise(solution, sample.arrows)
            )
            error = finite_or_none(truth.error_of(sample.values))
            grade = Grade(sample.steps, sample.episodes, solution.share_right(sample.arrows), optimal, error)
        finally:
            self._send(Graded(sample.lineage, sample.world, grade, has_an_aim, sample.awaited))
            self._samples.popleft()
        if not sample.awaited:
            time.sleep(min(time.monotonic() - began, 0.05))  # leaves the interpreter to the window

    def _judge_if_due(self, rested_at: float) -> float:
        """Returns when it will have rested enough to judge again."""
        snapshot = self._latest
        if not snapshot:
            self._facts, self.evaluation, self._judged = None, Evaluation(), lambda: None
        if not snapshot or snapshot is self._judged():
            return rested_at
        if time.monotonic() <= rested_at and self.evaluation.about(snapshot).verdict:
            return rested_at
        from gridsim.diagnosis.verdict import judge

        world, gamma = snapshot.world, snapshot.settings.gamma
        if world.space.size > LARGE and not self._has_solved(world, gamma):
            del snapshot  # it takes room, and by the time that this is solved there is a newer one
            self._solved(world, gamma)
            return rested_at
        facts = self._solved(world, gamma)
        began = time.monotonic()
        self.evaluation, self._judged = Evaluation(facts.solution, judge(snapshot, facts)), weakref.ref(snapshot)
        return time.monotonic() + max(0.15, 10 * (time.monotonic() - began))


def _solves(solution: "Solution", world: World, gamma: float) -> bool:
    return solution.world is world and solution.gamma == gamma
