"""Training, solving and comparing from Python. See docs/python.md."""

from collections.abc import Sequence
from pathlib import Path
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

import numpy as np

from gridsim.files.disk import replacing
from gridsim.files.opening import as_level
from gridsim.files.tables import COLUMNS, save_experiment
from gridsim.progress import progress_bar
from gridsim.runs.experiment import Experiment, mixes
from gridsim.runs.run import Run
from gridsim.runs.snapshot import Snapshot
from gridsim.runs.training import Training
from gridsim.world.level import Level
from gridsim.world.schema import Cell, Comparison, Measure, updated
from gridsim.world.settings import Settings
from gridsim.world.tables import greedy_sets
from gridsim.world.transitions import Counts, Floats, build_world

if TYPE_CHECKING:
    from gridsim.planning.solution import Solution

LevelLike = Level | str | Path


class Trained:
    """What an agent has learned. In a notebook it shows as its board."""

    def __init__(self, training: Training) -> None:
        self._training, self._snapshot = training, training.run.snapshot(frozen=False)
        self.level: Level = self._snapshot.level
        self.steps: int = training.run.steps
        self.episodes: int = training.run.episodes
        self.seconds: float = training.seconds
        self.q: Floats = self.level.space.as_grid(np.where(self._snapshot.world.wall[:, None], 0, self._snapshot.q))
        """[row, col, action]. A wall's are 0."""
        self.visits: Counts = self.level.space.as_grid(self._snapshot.visits).copy()
        self.returns: Floats = self._snapshot.history.returns.copy()
        """The undiscounted reward of each of the first million episodes."""
        self.lengths: Counts = self._snapshot.history.lengths

    @property
    def path(self) -> list[Cell]:
        """Where the arrows lead from the first start, with slip off."""
        return [self._snapshot.cell(state) for state in self._snapshot.path.states]

    @property
    def policy_value(self) -> float:
        """The exact value of following the arrows from the start."""
        return self._training.solution.value_of(greedy_sets(self._snapshot.q))

    @property
    def optimal_value(self) -> float:
        return self._training.solution.start_value

    @property
    def optimal(self) -> bool:
        return self._training.solution.is_optimal(greedy_sets(self._snapshot.q))

    def __repr__(self) -> str:
        return f"<{self.level.name!r} after {self.episodes:,} episodes and {self.steps:,} steps>"

    def _repr_png_(self) -> bytes:
        return _png(self._snapshot)


class Solved:
    """Exact values. At γ = 1 one may be infinite, or NaN for undefined. A wall's are 0."""

    def __init__(self, level: Level, solution: "Solution") -> None:
        self.level, self._solution = level, solution
        self.values: Floats = level.space.as_grid(solution.values)
        self.q: Floats = level.space.as_grid(solution.q)
        self.start_value: float = solution.start_value

    @property
    def path(self) -> list[Cell]:
        return [self.level.space.decode(state) for state in self._solution.path.states]

    def __repr__(self) -> str:
        return f"<values of {self.level.name!r}: the start is worth {self.start_value:.6g}>"

    def _repr_png_(self) -> bytes:
        return _png(Run(self.level).snapshot(frozen=False), self._solution)


class Compared:
    """`results` has an entry for each mix: its `settings`, and the means and 95% margins that docs/python.md lists."""

    def __init__(
        self, level: Level, agents: Sequence[Settings], runs: int, episodes: int, steps: int | None, cores: int | None
    ) -> None:
        length = {"episodes": episodes} if steps is None else {"steps": steps, "measure": "total"}
        experiment = self._experiment = Experiment(
            level, agents, updated(Comparison(), {"runs": runs, **length}), cores
        )
        try:
            with progress_bar("Comparing") as show:
                while not experiment.wait(0.05):
                    show(experiment.share_done)
        finally:
            experiment.cancelled = True
        if experiment.problem:
            raise experiment.problem
        self.results = [SimpleNamespace(settings=dict(settings)) for settings in agents]
        for agent, result in enumerate(self.results):
            for measure in experiment.measures:
                names = (f"{kind}_{COLUMNS[measure]}" for kind in ("mean", "margin"))
                vars(result).update(zip(names, experiment.curve(agent, measure), strict=True))
            if experiment.by_step:
                result.step = experiment.points

    def save_csv(self, path: str | Path) -> None:
        save_experiment(self._experiment, Path(path))

    def save_plot(self, path: str | Path, measure: Measure | None = None) -> None:
        """A PNG of "reward", "steps" or "estimate". Unless told, it takes the level's own choice."""
        with replacing(Path(path)) as file:
            file.write(self._repr_png_(measure))

    def _repr_png_(self, measure: Measure | None = None) -> bytes:
        from gridsim.draw import experiment_charts, pictures
        from gridsim.draw.theme import LIGHT

        experiment = self._experiment
        measure = measure or (experiment.level.comparison or Comparison()).measure
        measure = measure if measure in experiment.measures else experiment.measures[0]
        chart = experiment_charts.curves_chart(experiment, measure, LIGHT)
        return pictures.as_png(pictures.chart_picture(chart, experiment_charts.title_of(experiment, measure)))


def compare(
    level: LevelLike,
    *,
    runs: int = 20,
    episodes: int = 500,
    steps: int | None = None,
    cores: int | None = None,
    **settings: Any,
) -> Compared:
    """Averages `runs` runs of every mix of settings. Give a list for a setting that is to vary."""
    level = as_level(level)
    options = {
        key: [*value] if isinstance(value, list | tuple | range | np.ndarray) else [value]
        for key, value in settings.items()
    }
    return Compared(level, mixes(level.settings, options), runs, episodes, steps, cores)


def train(
    level: LevelLike | Trained,
    *,
    episodes: int | None = None,
    steps: int | None = None,
    until_optimal: bool = False,
    **settings: Any,
) -> Trained:
    """Learns for 500 episodes, unless told otherwise. Any `[agent]` key is a keyword; `lambda` is `lambda_`.

    Given an earlier result, it carries on from there, and leaves that result as it is.
    """
    if isinstance(level, Trained):
        run = level._training.run.copy()
        run.edit(run.level.with_settings(**settings))
    else:
        run = Run(as_level(level).with_settings(**settings))
    training = Training(run, episodes, steps, until_optimal=until_optimal)
    training.carry_out()
    return Trained(training)


def solve(level: LevelLike, *, gamma: float | None = None, policy: str = "optimal") -> Solved:
    """The values of the "optimal" or the "random" policy, on the level's first map."""
    from gridsim.planning.solution import solve_for

    level = as_level(level) if gamma is None else as_level(level).with_settings(gamma=gamma)
    return Solved(level, solve_for(policy, build_world(level), level.settings.gamma))


def _png(snapshot: Snapshot, truth: "Solution | None" = None) -> bytes:
    from gridsim.draw import pictures
    from gridsim.draw.overlays import Overlays
    from gridsim.draw.scene import scene_from

    scene = scene_from(snapshot, Overlays())
    return pictures.as_png(pictures.board_picture(scene.with_truth(truth) if truth else scene))
