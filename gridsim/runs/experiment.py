"""Many runs of several agents, on all cores, boiled down to mean curves."""

import itertools
import os
import threading
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from gridsim.agents import algorithm_named
from gridsim.agents.kinds import require_room
from gridsim.errors import GridsimError
from gridsim.i18n import _
from gridsim.jit import never_wait
from gridsim.runs.run import Run
from gridsim.runs.training import MANY_STEPS
from gridsim.world.level import Level
from gridsim.world.schema import Comparison, Measure, Rules
from gridsim.world.settings import Settings
from gridsim.world.transitions import Counts, Floats, build_world, require_a_start

if TYPE_CHECKING:
    from gridsim.planning.solution import Solution

MOST_AGENTS = 256
# Runs are summed in blocks of this many, and blocks in order, so the sums do not depend on who finishes first.
_BLOCK = 10
_MOST_SLOW_RUNS = 20
_POINTS_BY_STEP = 120
_MOST_PLOTTED = 100
_STEPS_AT_A_TIME = 50_000
_BY_EPISODE: tuple[Measure, ...] = ("reward", "steps", "estimate")


class Summary(NamedTuple):
    """One agent's runs so far. Both arrays are [measure, point]."""

    runs: int
    sums: Floats
    squares: Floats

    @property
    def mean(self) -> Floats:
        return self.sums / max(self.runs, 1)

    @property
    def margin(self) -> Floats:
        """Half the width of the 95% interval for the mean, by Student's t."""
        from scipy.special import stdtrit

        if self.runs < 2:
            return np.full(self.sums.shape, np.nan)
        with np.errstate(invalid="ignore"):  # an error is infinite where an exact value is
            variance = np.maximum(self.squares - self.sums * self.mean, 0) / (self.runs - 1)
        return np.asarray(stdtrit(self.runs - 1, 0.975) * np.sqrt(variance / self.runs))


def mixes(level: Level, options: Mapping[str, Sequence[Any]], *, typed: bool = False) -> list[Level]:
    """Every way of taking one value for each `[agent]` or `[rules]` key."""
    if not 0 < np.prod([len(values) for values in options.values()], dtype=float) <= MOST_AGENTS:
        raise GridsimError(_("A comparison can have 1 to {most} mixes of settings.").format(most=MOST_AGENTS))
    return [
        level.with_keys(dict(zip(options, mix, strict=True)), typed=typed)
        for mix in itertools.product(*options.values())
    ]


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def suitable_runs(runs: int, agents: Sequence[Settings]) -> int:
    """That many, or fewer if one of the agents would take minutes over them."""
    return min(runs, _MOST_SLOW_RUNS) if any(algorithm_named(each.algorithm).slow for each in agents) else runs


def _block_size(settings: Settings) -> int:
    """Each run of a slow agent shows as soon as it is over."""
    return 1 if algorithm_named(settings.algorithm).slow else _BLOCK


def _steps_at_a_time(run: Run) -> int:
    """Few enough for it to be cancelled soon."""
    return max(_STEPS_AT_A_TIME // run.agent.effort, 1)


class Experiment:
    """It starts at once. Each agent's runs have the seeds from its own `seed` up."""

    def __init__(
        self,
        level: Level,
        agents: Sequence[Settings],
        plan: Comparison,
        cores: int | None = None,
        *,
        may_wait: bool = True,
        rules: Sequence[Rules] = (),
    ) -> None:
        """Unless it `may_wait` for the compiler, it begins in plain Python. Each agent may have `rules` of its own."""
        require_a_start(build_world(level))
        self.level, self.agents, self.plan = level, agents, plan
        rules = rules or [level.rules] * len(agents)
        self.levels = [level.replace(settings=own, rules=each) for own, each in zip(agents, rules, strict=True)]
        self.by_step = plan.measure == "total"
        self.measures: tuple[Measure, ...] = ("total",) if self.by_step else _BY_EPISODE
        if plan.measure == "error":  # only if asked for, as it takes a look at every state after every episode
            self.measures += ("error",)
        for each in self.levels:
            require_room(each)
        self._truths: dict[tuple[object, ...], Solution] = {}
        self.points: Counts = np.arange(1, plan.episodes + 1)
        """Episodes, or steps."""
        if self.by_step:
            self.points = np.unique(np.linspace(0, plan.steps, _POINTS_BY_STEP + 1).astype(np.int64))
        self.group = 1 if self.by_step else -(-len(self.points) // _MOST_PLOTTED)
        """A chart takes this many episodes to a point. The groups' means follow the points in every summary."""
        shape = len(self.measures), len(self.points) + len(self.grouped(self.points))
        self.summaries = [Summary(0, np.zeros(shape), np.zeros(shape)) for _agent in agents]
        self.cancelled = False
        self.problem: Exception | None = None
        self._lock = threading.Lock()
        self._early: dict[tuple[int, int], Summary] = {}
        sizes = [*map(_block_size, agents)]
        firsts = range(0, plan.runs, min(sizes))
        blocks = ((agent, first) for first in firsts for agent, size in enumerate(sizes) if first % size == 0)
        self._threads = [
            threading.Thread(target=self._work, args=(blocks, may_wait), name="experiment", daemon=True)
            for _core in range(cores or all_cores())
        ]
        for thread in self._threads:
            thread.start()

    @property
    def share_done(self) -> float:
        return sum(summary.runs for summary in self.summaries) / (self.plan.runs * len(self.agents))

    def wait(self, seconds: float | None = None) -> bool:
        """Returns whether it is over."""
        for thread in self._threads:
            thread.join(seconds)
            if thread.is_alive():
                return False
        return True

    def curve(self, agent: int, measure: Measure, *, grouped: bool = False) -> tuple[Floats, Floats]:
        """The mean at each point, and its margin."""
        summary, row = self.summaries[agent], self.measures.index(measure)
        part = slice(len(self.points), None) if grouped else slice(len(self.points))
        return summary.mean[row, part], summary.margin[row, part]

    def grouped(self, values: Floats | Counts) -> Floats:
        firsts = np.arange(0, len(self.points), self.group)
        return np.add.reduceat(values, firsts, axis=-1) / np.diff(firsts, append=len(self.points))

    def _work(self, blocks: Iterator[tuple[int, int]], may_wait: bool) -> None:
        if not may_wait:
            never_wait()
        length = self.plan.steps if self.by_step else self.plan.episodes * self.level.space.size // 4
        runs: dict[int, Run] = {}
        try:
            while not self.cancelled:
                with self._lock:
                    agent, first = next(blocks, (-1, 0))
                if agent < 0:
                    return
                if agent not in runs:
                    runs = runs if len(runs) < 4 and self.level.maps.size < 100_000 else {}
                    runs[agent] = Run(self.levels[agent])
                    runs[agent].estimates = np.zeros(self.plan.episodes)
                    if self.plan.runs * len(self.agents) * length >= MANY_STEPS:
                        runs[agent].expect_many_steps()
                self._add(agent, first, self._block(runs[agent], first))
        except Exception as problem:
            self.problem, self.cancelled = problem, True

    def _block(self, run: Run, first: int) -> Summary:
        size = min(_block_size(run.level.settings), self.plan.runs - first)
        results = np.zeros((size, len(self.measures), len(self.points)))
        for number, result in enumerate(results, first):
            run.start_over(run.level.settings.seed + number)
            if self.by_step:
                self._by_step(run, result[0])
                continue
            if "error" in self.measures:
                self._errors(run, result[-1])
            self._advance_to(run, self.plan.episodes)
            if self.cancelled:  # its log may not have come that far
                break
            log, episodes = run.log, self.plan.episodes
            result[0], result[1], result[2] = log.returns[:episodes], log.ended_at[:episodes], run.estimates
        if not self.by_step:
            results[:, 1, 1:] = np.diff(results[:, 1])
        results = np.concatenate([results, self.grouped(results)], axis=-1)
        return Summary(len(results), results.sum(axis=0), np.einsum("rmp,rmp->mp", results, results))

    def _advance_to(self, run: Run, episodes: int) -> None:
        while run.episodes < episodes and not self.cancelled:
            run.advance(_steps_at_a_time(run), episodes - run.episodes)

    def _errors(self, run: Run, errors: Floats) -> None:
        from gridsim.planning.solution import solve_for

        level, learns = run.level, run.agent.describe().learns
        for episode in range(len(errors)):
            self._advance_to(run, episode + 1)
            stage = level.stage_at(run.steps)
            if (key := (learns, level.settings.gamma, level.rules, stage)) not in self._truths:
                self._truths[key] = solve_for(learns, level, stage)
            errors[episode] = self._truths[key].error_of(run.agent.values())
            if self.cancelled:
                return

    def _by_step(self, run: Run, totals: Floats) -> None:
        earned, counted = 0.0, 0
        for place, step in enumerate(self.points.tolist()):
            while run.steps < step and not self.cancelled:
                run.advance(min(step - run.steps, _steps_at_a_time(run)))
            log = run.log
            earned += log.returns[counted : run.episodes].sum()
            counted = run.episodes
            binned = log.bin_returns.sum() if counted > len(log.returns) else 0
            totals[place] = earned + binned + run.progress.episode_return

    def _add(self, agent: int, first: int, block: Summary) -> None:
        with self._lock:
            self._early[agent, first] = block
            while not self.cancelled and (due := self._early.pop((agent, self.summaries[agent].runs), None)):
                so_far = self.summaries[agent]
                self.summaries[agent] = Summary(
                    so_far.runs + due.runs, so_far.sums + due.sums, so_far.squares + due.squares
                )
