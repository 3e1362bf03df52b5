"""A thread that solves the world in force, grades the run against it, and looks for hints."""

import threading
import time
from collections import deque
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from gridsim.app.runtime.task_thread import give_way
from gridsim.runs.grades import Grade
from gridsim.runs.snapshot import Snapshot
from gridsim.world.tables import ActionSets, greedy_sets
from gridsim.world.transitions import World

if TYPE_CHECKING:
    from gridsim.diagnosis.context import Hint, WorldFacts
    from gridsim.planning.solution import Solution

# Above this many cells, a world that has been replaced is not solved just to grade its last samples.
_QUICK_TO_SOLVE = 10_000
_MOST_SAMPLE_BYTES = 16 * 2**20


@dataclass
class Sample:
    """The arrows at one check, waiting for a grade."""

    steps: int
    episodes: int
    world: World
    gamma: float
    arrows: ActionSets
    grades: list[Grade]
    awaited: bool
    has_an_aim: bool = True
    graded: threading.Event = field(default_factory=threading.Event)


class Verdict(NamedTuple):
    snapshot: Snapshot
    optimal: bool
    share_right: float
    best_return: float
    hints: "list[Hint]"


class _Overtaken(Exception):
    """The world changed while it was being solved."""


class Examiner:
    def __init__(self, problems: deque[Exception]) -> None:
        self.version = 0
        """Goes up whenever there is something new to show."""
        self._problems = problems
        self._finding: WorldFacts | None = None
        self._verdict: Verdict | None = None
        self._latest: Snapshot | None = None
        self._examined: Snapshot | None = None
        self._samples: deque[Sample] = deque()
        self._wake = threading.Event()
        self._closing = False
        self._thread = threading.Thread(target=self._work, name="examiner", daemon=True)
        self._thread.start()

    @property
    def busy(self) -> bool:
        return bool(self._samples) or self._latest is not self._examined

    def solution_for(self, snapshot: Snapshot) -> "Solution | None":
        """None until the world and γ of this very snapshot are solved."""
        finding = self._finding
        return finding.solution if finding and _solves(finding.solution, *_question(snapshot)) else None

    def verdict_for(self, snapshot: Snapshot) -> Verdict | None:
        """Of this run in this level, though it may be a moment old."""
        verdict = self._verdict
        seen = verdict.snapshot if verdict else None
        if seen and (seen.level, id(seen.world), id(seen.grades)) == (
            snapshot.level,
            id(snapshot.world),
            id(snapshot.grades),
        ):
            return verdict if seen.progress.steps <= snapshot.progress.steps else None
        return None

    def watch(self, snapshot: Snapshot) -> None:
        self._latest = snapshot
        self._wake.set()

    def grade(self, sample: Sample) -> None:
        if sample.awaited or len(self._samples) * sample.arrows.nbytes < _MOST_SAMPLE_BYTES:
            self._samples.append(sample)
            self._wake.set()

    def close(self) -> None:
        self._closing = True
        self._wake.set()

    def _work(self) -> None:
        give_way()
        rested_at = 0.0
        while self._wake.wait(0.02 if self.busy else None) or self.busy:
            self._wake.clear()
            if self._closing:
                return
            snapshot = self._latest
            try:
                while self._samples and not self._closing:
                    self._grade(self._samples[0])
                if (
                    snapshot
                    and snapshot is not self._examined
                    and (time.monotonic() > rested_at or not self.verdict_for(snapshot))
                ):
                    self._solved(*_question(snapshot))
                    began = time.monotonic()
                    self._examine(snapshot)
                    rested_at = time.monotonic() + max(0.1, 5 * (time.monotonic() - began))
            except _Overtaken:
                continue
            except Exception as problem:
                self._problems.append(problem)
                return

    def _solved(self, world: World, gamma: float) -> "WorldFacts":
        from gridsim.diagnosis.context import WorldFacts  # SciPy loads on this thread, after the first frame
        from gridsim.planning.solution import solve

        def check_cancelled() -> None:
            wanted = self._latest and _question(self._latest)
            if self._closing or (
                len(world.slip) > _QUICK_TO_SOLVE and wanted and (wanted[0] is not world or wanted[1] != gamma)
            ):
                raise _Overtaken

        if not (self._finding and _solves(self._finding.solution, world, gamma)):
            check_cancelled()
            self._finding = self._verdict = None  # a large one would double the memory taken
            solution = solve(world, gamma, check_cancelled)
            _ = solution.key, solution.arrows, solution.path  # here, and not in a frame
            self._finding = WorldFacts(solution)
            self.version += 1
        return self._finding

    def _grade(self, sample: Sample) -> None:
        try:
            solution = self._solved(sample.world, sample.gamma).solution
            began = time.monotonic()
            sample.has_an_aim = solution.has_an_aim
            worth_checking = sample.has_an_aim and (sample.awaited or solution.quick_to_evaluate)
            optimal = worth_checking and solution.is_optimal(sample.arrows)
            if not sample.grades or sample.grades[-1].steps < sample.steps:
                sample.grades.append(Grade(sample.steps, sample.episodes, solution.share_right(sample.arrows), optimal))
            self.version += 1
            if not sample.awaited:
                time.sleep(min(time.monotonic() - began, 0.05))  # leaves the interpreter to the window
        finally:
            self._samples.popleft()
            sample.graded.set()

    def _examine(self, snapshot: Snapshot) -> None:
        from gridsim.diagnosis.context import HintContext
        from gridsim.diagnosis.hints import hints_for

        finding, arrows = self._solved(*_question(snapshot)), greedy_sets(snapshot.q)
        solution, affordable = finding.solution, finding.solution.quick_to_evaluate
        optimal = affordable and solution.has_an_aim and solution.is_optimal(arrows)
        best_return = finding.best_return(snapshot.level.settings.random_starts) if affordable else float("nan")
        hints = hints_for(HintContext(snapshot, finding, arrows, optimal))
        self._verdict = Verdict(snapshot, optimal, solution.share_right(arrows), best_return, hints)
        self._examined = snapshot
        self.version += 1


def _question(snapshot: Snapshot) -> tuple[World, float]:
    return snapshot.world, snapshot.settings.gamma


def _solves(solution: "Solution", world: World, gamma: float) -> bool:
    return solution.world is world and solution.gamma == gamma
