"""Training, solving, planning and comparing from Python. See docs/python.md."""

import warnings
from collections.abc import Sequence
from pathlib import Path
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

import numpy as np

from gridsim.errors import GridsimError
from gridsim.files.opening import as_level
from gridsim.files.tables import COLUMNS, save_experiment
from gridsim.progress import progress_bar
from gridsim.runs.experiment import Experiment, mixes
from gridsim.runs.run import Diverged, Run
from gridsim.runs.snapshot import Snapshot
from gridsim.runs.training import Training
from gridsim.world.items import Item
from gridsim.world.level import Level
from gridsim.world.policies import action_chances
from gridsim.world.schema import Cell, Comparison, Measure, Planning, updated
from gridsim.world.transitions import Counts, Floats

if TYPE_CHECKING:
    from gridsim.draw.figures import Figure
    from gridsim.planning.plan import Plan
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
        q = self.level.space.as_grids(np.where(self._snapshot.world.wall[:, None], 0, self._snapshot.q))
        self.items: tuple[Item, ...] = self.level.items
        self.q_by_items: Floats | None = q if self._snapshot.agent.has_q else None
        """[set of items collected, row, col, action]. A wall's are 0."""
        self.q: Floats | None = q[0] if self._snapshot.agent.has_q else None
        """With nothing collected, as are `values` and `visits`."""
        self.values: Floats = q[0].max(axis=-1)
        self.alpha: float = self._snapshot.rates["alpha"]
        self.epsilon: float = self._snapshot.rates["epsilon"]
        self.visits: Counts = self.level.space.as_grid(self._snapshot.visits).copy()
        self.returns: Floats = self._snapshot.history.returns.copy()
        """The undiscounted reward of each of the first million episodes."""
        self.lengths: Counts = self._snapshot.history.lengths
        self.diverged: bool = self._snapshot.diverged
        """Its weights blew up, which stopped it early."""

    @property
    def path(self) -> list[Cell]:
        """Where the arrows lead from the first start, with slip off."""
        return [self._snapshot.cell(state) for state in self._snapshot.path.states]

    @property
    def policy_value(self) -> float:
        """The exact value of following the arrows from the start."""
        return self._training.solution.value_of(self._snapshot.policy)

    @property
    def optimal_value(self) -> float:
        return self._training.solution.start_value

    @property
    def optimal(self) -> bool:
        return self._training.solution.is_optimal(self._snapshot.policy)

    @property
    def error(self) -> float:
        """The root mean square of the distance from the exact values, over the cells where the agent can stand."""
        return self._training.truth.error_of(self._snapshot.values)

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
        self.items: tuple[Item, ...] = level.items
        self.q_by_items: Floats = level.space.as_grids(solution.q)
        self.start_value: float = solution.start_value

    @property
    def path(self) -> list[Cell]:
        return [self.level.space.decode(state) for state in self._solution.path.states]

    def __repr__(self) -> str:
        return f"<values of {self.level.name!r}: the start is worth {self.start_value:.6g}>"

    def _repr_png_(self) -> bytes:
        return _png(Run(self.level).snapshot(frozen=False), self._solution)


class Planned:
    """Where a planning method ended. A wall's values are 0."""

    def __init__(self, plan: "Plan") -> None:
        from gridsim.explain.plans import ending_words

        self.plan, self.level, space = plan, plan.level, plan.world.space
        self.values: Floats = space.as_grid(plan.last.V[: space.size])
        self.items: tuple[Item, ...] = plan.level.items
        self.q_by_items: Floats = space.as_grids(plan.q_values(plan.last.V))
        self.q: Floats = self.q_by_items[0]
        self.policy: Floats = space.as_grid(action_chances(plan.policy, plan.world.actions, plan.how.epsilon))
        """[row, col, action]: the chance of taking it."""
        self.sweeps: int = plan.last.sweeps
        self.rounds: list[int] = plan.rounds
        self.changes: list[float] = [each.delta for each in plan.sweeps]
        self.converged: bool = plan.ending == "converged"
        self.reason: str = ending_words(plan)

    def __repr__(self) -> str:
        return f"<plan for {self.level.name!r}. {self.reason}>"


class Compared:
    """`results` has an entry for each mix: its `settings`, and the means and 95% margins that docs/python.md lists."""

    def __init__(
        self,
        levels: Sequence[Level],
        runs: int,
        episodes: int,
        steps: int | None,
        cores: int | None,
        measure: str | None,
    ) -> None:
        """The `levels` differ only in their settings and rules."""
        if steps is not None and measure == "error":
            raise GridsimError("The error is measured after each episode, so give episodes and not steps.")
        own = (levels[0].comparison or Comparison()).measure
        by_episode = {"episodes": episodes, "measure": measure or ("reward" if own == "total" else own)}
        length = by_episode if steps is None else {"steps": steps, "measure": "total"}
        agents, rules = [each.settings for each in levels], [each.rules for each in levels]
        experiment = self._experiment = Experiment(
            levels[0], agents, updated(Comparison(), {"runs": runs, **length}), cores, rules=rules
        )
        try:
            with progress_bar("Comparing") as show:
                while not experiment.wait(0.05):
                    show(experiment.share_done)
        finally:
            experiment.cancelled = True
        if experiment.problem:
            raise experiment.problem
        self.results = [SimpleNamespace(settings=level.keys) for level in levels]
        for agent, result in enumerate(self.results):
            for each in experiment.measures:
                names = (f"{kind}_{COLUMNS[each]}" for kind in ("mean", "margin"))
                vars(result).update(zip(names, experiment.curve(agent, each), strict=True))
            if experiment.by_step:
                result.step = experiment.points

    def save_csv(self, path: str | Path) -> None:
        save_experiment(self._experiment, Path(path))

    def save_plot(
        self, path: str | Path, measure: Measure | None = None, *, grey: bool = False, caption: bool = True
    ) -> None:
        """A PNG, SVG or PDF of "reward", "steps", "estimate" or "error". Unless told, of the comparison's measure."""
        from gridsim.draw.pictures import save_figure

        save_figure(self._figure(measure, grey, caption), Path(path))

    def _repr_png_(self) -> bytes:
        from gridsim.draw.pictures import png_of

        return png_of(self._figure())

    def _figure(self, measure: Measure | None = None, grey: bool = False, caption: bool = True) -> "Figure":
        from gridsim.draw.figures import Finish
        from gridsim.draw.result_figures import experiment_chart
        from gridsim.draw.theme import GREY, LIGHT

        experiment = self._experiment
        if measure == "error" and measure not in experiment.measures:
            raise GridsimError('The error was not measured. Give measure="error" to compare.')
        measure = measure or experiment.plan.measure
        measure = measure if measure in experiment.measures else experiment.measures[0]
        return experiment_chart(experiment, measure, Finish(GREY if grey else LIGHT, caption=caption))


def compare(
    level: LevelLike,
    *,
    runs: int = 20,
    episodes: int = 500,
    steps: int | None = None,
    cores: int | None = None,
    measure: str | None = None,
    **settings: Any,
) -> Compared:
    """Averages `runs` runs of every mix of settings. Give a list for a setting that is to vary."""
    level = as_level(level)
    options = {
        key: [*value] if isinstance(value, list | tuple | range | np.ndarray) else [value]
        for key, value in settings.items()
    }
    return Compared(mixes(level, options), runs, episodes, steps, cores, measure)


def train(
    level: LevelLike | Trained,
    *,
    episodes: int | None = None,
    steps: int | None = None,
    until_optimal: bool = False,
    **settings: Any,
) -> Trained:
    """Learns for 500 episodes, unless told otherwise. Any `[agent]` or `[rules]` key is a keyword.

    `lambda` is `lambda_`. Given an earlier result, it carries on from there, and leaves that result as it is.
    """
    if isinstance(level, Trained):
        run = level._training.run.copy()
        run.edit(run.level.with_keys(settings))
    else:
        run = Run(as_level(level).with_keys(settings))
    training = Training(run, episodes, steps, until_optimal=until_optimal)
    training.carry_out()
    if run.agent.diverged:
        warnings.warn(str(Diverged(run)), RuntimeWarning, stacklevel=2)
    return Trained(training)


def solve(
    level: LevelLike, *, gamma: float | None = None, policy: str = "optimal", epsilon: float = 0.0, **rules: Any
) -> Solved:
    """The values of the "optimal", the "random" or the "drawn" policy, on the level's first map.

    `epsilon` mixes that much chance into the policy. Any `[rules]` key is a keyword.
    """
    from gridsim.planning.solution import solve_for

    level = _with_rules(level, gamma, rules)
    return Solved(level, solve_for(policy, level, epsilon=updated(Planning(), {"epsilon": epsilon}).epsilon))


def plan(
    level: LevelLike,
    method: str = "value-iteration",
    *,
    in_place: bool = False,
    theta: float = 1e-6,
    sweeps: int | None = None,
    eval_sweeps: int | None = None,
    epsilon: float = 0.0,
    gamma: float | None = None,
    **rules: Any,
) -> Planned:
    """Runs "value-iteration", "policy-iteration" or "evaluation" on the level's first map, from values of 0."""
    from gridsim.planning.plan import Plan

    how = {"method": method, "in_place": in_place, "theta": theta, "sweeps": sweeps, "eval_sweeps": eval_sweeps}
    work = Plan(_with_rules(level, gamma, rules), updated(Planning(), how | {"epsilon": epsilon}))
    with progress_bar("Planning") as show:
        work.finish(show)
    return Planned(work)


def _with_rules(level: LevelLike, gamma: float | None, rules: dict[str, Any]) -> Level:
    level = as_level(level)
    return level.replace(rules=updated(level.rules, rules)).with_keys({} if gamma is None else {"gamma": gamma})


def _png(snapshot: Snapshot, truth: "Solution | None" = None) -> bytes:
    from gridsim.draw.figures import Finish
    from gridsim.draw.overlays import Overlays
    from gridsim.draw.pictures import png_of
    from gridsim.draw.result_figures import exact_board, run_board

    overlays, finish = Overlays(), Finish(caption=False)
    figure = exact_board(snapshot, truth, overlays, finish) if truth else run_board(snapshot, overlays, finish)
    return png_of(figure, figure.size)
