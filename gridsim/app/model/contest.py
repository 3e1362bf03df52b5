"""The Compare workspace's model: who is in it, their race, and their experiment."""

import re
from collections import deque
from typing import Any

from msgspec.structs import replace

from gridsim.agents import ALGORITHMS
from gridsim.app.runtime.pace import Pace
from gridsim.app.runtime.race import Race
from gridsim.errors import GridsimError
from gridsim.i18n import _
from gridsim.runs.experiment import Experiment
from gridsim.world.level import Level
from gridsim.world.schema import Comparison, updated
from gridsim.world.settings import Settings

MOST_RACERS = 4
MOST_SWEPT = 8
SWEEPS = {
    "alpha": (0.1, 0.3, 0.5, 0.7, 0.9),
    "gamma": (0.5, 0.8, 0.9, 0.99),
    "epsilon": (0.01, 0.05, 0.1, 0.2, 0.4),
    "n": (1, 2, 4, 8, 16),
    "lambda": (0, 0.4, 0.8, 0.95),
    "planning_steps": (0, 5, 20, 50),
    "kappa": (0, 0.00001, 0.001, 0.003, 0.01),
}
_FIRST_SPEED = 500


class Contest:
    """Each agent is the level's own settings with a few keys changed."""

    def __init__(self, level: Level) -> None:
        self.level, self.plan = level, level.comparison or Comparison()
        self.swept: str | None = None
        self.swept_values: tuple[float, ...] = ()
        self.featured = 0
        """The agent whose curves a sweep shows."""
        self.pace = Pace(_FIRST_SPEED)
        self.problems: deque[Exception] = deque()
        self.limit = 1.0
        self.race = Race([], self.pace, self.problems)
        self.experiment: Experiment | None = None
        self._seen: object = None
        self.restart_race()
        self.redo()

    @property
    def agents(self) -> list[Settings]:
        return [updated(self.level.settings, changes) for changes in self.plan.agents]

    def poll(self) -> bool:
        """Returns whether there is something new to show."""
        experiment = self.experiment
        if experiment and experiment.problem:
            self.problems.append(experiment.problem)
            experiment.problem = None
        seen, self._seen = (
            self._seen,
            (id(self.race.snapshots), self.race.busy, experiment and (experiment.share_done, experiment.wait(0))),
        )
        return seen != self._seen

    def follow(self, level: Level) -> None:
        if not level.same_as(self.level):
            self.level = level
            self._set_agents(self.plan.agents)

    def retune(self, place: int, key: str, value: object) -> None:
        checked = updated(self.agents[place], {key: value}, typed=True)
        if checked != self.agents[place]:
            agents = list(self.plan.agents)
            agents[place] = agents[place] | {key: getattr(checked, "lambda_" if key == "lambda" else key)}
            self._set_agents(tuple(agents))

    def add_agent(self) -> None:
        taken = {settings.algorithm for settings in self.agents}
        self._set_agents(
            (*self.plan.agents, {"algorithm": next(each.name for each in ALGORITHMS if each.name not in taken)})
        )

    def remove_agent(self, place: int) -> None:
        self.featured = 0
        self._set_agents(self.plan.agents[:place] + self.plan.agents[place + 1 :])

    def replan(self, key: str, value: object) -> None:
        old, self.plan = self.plan, updated(self.plan, {key: value}, typed=True)
        if key != "measure" or (old.measure == "total") != (self.plan.measure == "total"):
            self.redo()

    def sweep(self, key: str | None, typed: str = "") -> None:
        values: set[Any] = set(SWEEPS[key]) if key and not typed else set()
        for each in re.split(r"[,;，\s]+", typed.strip(",;， ")) if key and typed else ():
            values.add(
                getattr(updated(Settings(), {key or "": each}, typed=True), "lambda_" if key == "lambda" else key or "")
            )
        if key and not 2 <= len(values) <= MOST_SWEPT:
            raise GridsimError(_("Type 2 to {most} different values, with commas between.").format(most=MOST_SWEPT))
        self.swept, self.swept_values = key, tuple(sorted(values))
        self.redo()

    def restart_race(self) -> None:
        self.race.close()
        self.race = Race([self.level.replace(settings=settings) for settings in self.agents], self.pace, self.problems)

    def redo(self) -> None:
        self.cancel()
        agents = self.agents
        if self.swept:
            agents = [updated(settings, {self.swept: value}) for settings in agents for value in self.swept_values]
        self.experiment = Experiment(self.level, agents, self.plan)

    def cancel(self) -> None:
        if self.experiment:
            self.experiment.cancelled = True

    def close(self) -> None:
        self.cancel()
        self.race.close()

    def _set_agents(self, agents: tuple[dict[str, Any], ...]) -> None:
        self.plan = replace(self.plan, agents=agents)
        self.restart_race()
        self.redo()
