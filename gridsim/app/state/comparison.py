"""Compare's agents, their race, and their experiment."""

import re
import time
from typing import Any

from msgspec.structs import replace

from gridsim.agents import ALGORITHMS
from gridsim.agents.named_schedules import NamedSchedule, Rate, keys_for
from gridsim.app.runtime import messages
from gridsim.app.runtime.runner import Runner
from gridsim.app.state.playback import Speed
from gridsim.draw.overlays import ColourScale
from gridsim.errors import GridsimError
from gridsim.i18n import _
from gridsim.runs.experiment import Experiment, all_cores, suitable_runs
from gridsim.runs.run import Run
from gridsim.runs.timeline import Timeline
from gridsim.world import schema
from gridsim.world.level import Level
from gridsim.world.settings import PARAMETERS, Settings

MOST_AGENTS = 4
_MOST_SWEPT = 8
_FIRST_SPEED = 500
_SECONDS_BETWEEN_CHARTS = 0.2


class Comparison:
    """Each agent is the level's own settings with a few keys changed."""

    def __init__(self, level: Level) -> None:
        self.level, self.plan = level, level.comparison or schema.Comparison()
        self._usual_runs: int | None = self.plan.runs
        """None once the person has typed a number."""
        self.swept: str | None = None
        self.swept_values: tuple[float, ...] = ()
        self.featured = 0
        """The agent whose curves a sweep shows."""
        self.speed = Speed(_FIRST_SPEED)
        self.colour_scale = ColourScale(-1, 1)
        self.runner = Runner([], _FIRST_SPEED)
        self.report = self.readable = self.runner.report
        self.share_shown, self._shown_at = 0.0, 0.0
        """How much of the experiment the charts take in."""
        self.restart_race()
        self.experiment = self._new_experiment()

    @property
    def agents(self) -> list[Settings]:
        return [self.level.settings.updated(changes) for changes in self.plan.agents]

    @property
    def levels(self) -> list[Level]:
        return [self.level.replace(settings=settings) for settings in self.agents]

    def poll(self) -> bool:
        """Returns whether there is anything new to read."""
        was_read, was_shown = self.readable, self.share_shown
        self.report, experiment, now = self.runner.report, self.experiment, time.monotonic()
        if problem := experiment.problem:
            experiment.problem = None
            raise problem
        due = now > self._shown_at + _SECONDS_BETWEEN_CHARTS
        if due or not self.report.running:
            self.readable = self.report
        if due or experiment.share_done == 1:
            self.share_shown, self._shown_at = experiment.share_done, now if due else self._shown_at
        return self.readable is not was_read or self.share_shown != was_shown

    def follow(self, level: Level) -> None:
        if not level.same_as(self.level):
            self.level = level
            self._set_agents(self.plan.agents)

    def retune(self, place: int, key: str, value: object) -> None:
        self._change_agent(place, {key: value})

    def choose_schedule(self, place: int, rate: Rate, schedule: NamedSchedule) -> None:
        self._change_agent(place, keys_for(rate, schedule))

    def add_agent(self) -> None:
        taken = {settings.algorithm for settings in self.agents}
        unused = next(each.name for each in ALGORITHMS if each.name not in taken)
        self._set_agents((*self.plan.agents, {"algorithm": unused}))

    def remove_agent(self, place: int) -> None:
        self.featured = 0
        self._set_agents(self.plan.agents[:place] + self.plan.agents[place + 1 :])

    def feature(self, place: int) -> None:
        self.featured = place

    def replan(self, key: str, value: object) -> None:
        self.plan = schema.updated(self.plan, {key: value}, typed=True)
        self._usual_runs = None if key == "runs" else self._usual_runs
        if key != "measure" or self.plan.measure not in self.experiment.measures:
            self.redo()

    def sweep(self, key: str | None, typed: str = "") -> None:
        values: set[float] = set()
        if key:
            given = re.split(r"[,;，\s]+", typed.strip(",;， ")) if typed else PARAMETERS[key].sweep
            values = {Settings().updated({key: each}, typed=True)[key] for each in given}
            if not 2 <= len(values) <= _MOST_SWEPT:
                message = _("Type 2 to {most} different values, with commas between.")
                raise GridsimError(message.format(most=_MOST_SWEPT))
        self.swept, self.swept_values = key, tuple(sorted(values))
        self.redo()

    def restart_race(self) -> None:
        levels = self.levels
        self.runner.send(messages.Load(lambda: [Timeline(Run(level), share=1 / len(levels)) for level in levels]))

    def redo(self) -> None:
        self.cancel()
        self.experiment, self.share_shown = self._new_experiment(), 0.0

    def cancel(self) -> None:
        self.experiment.cancelled = True

    def close(self) -> None:
        self.cancel()
        self.runner.send(messages.Close())

    def _new_experiment(self) -> Experiment:
        agents = self.agents
        if self._usual_runs:
            self.plan = replace(self.plan, runs=suitable_runs(self._usual_runs, agents))
        if self.swept:
            agents = [settings.updated({self.swept: value}) for settings in agents for value in self.swept_values]
        cores = max(all_cores() - 1, 1)  # one is left to the window and the race
        return Experiment(self.level, agents, self.plan, cores, may_wait=False)

    def _change_agent(self, place: int, keys: dict[str, Any]) -> None:
        before = self.agents[place]
        checked = before.updated(keys, typed=True)
        if changed := {key: checked[key] for key in keys if checked[key] != before[key]}:
            agents = list(self.plan.agents)
            agents[place] = agents[place] | changed
            self._set_agents(tuple(agents))

    def _set_agents(self, agents: tuple[dict[str, Any], ...]) -> None:
        self.plan = replace(self.plan, agents=agents)
        self.restart_race()
        self.redo()
