"""Habits of choosing that only show over many choices, and whether a learner finds its way to a goal."""

import math
import time
from typing import NamedTuple

import numpy as np

from gridsim.student.adapting import Adapted
from gridsim.student.recording import Recording
from gridsim.student.table_reader import Table
from gridsim.student.worlds import Stopped, Trial, best_goals
from gridsim.world.level import Level
from gridsim.world.moves import outcomes

# A sound agent's choices look like a fault less than once in a million runs.
_LOG_CHANCE = math.log(1e-6)
_FEWEST_CHOICES = 200


class Habit(NamedTuple):
    mistake: str
    details: dict[str, object]


class ChoiceCheck:
    def __init__(self, recording: Recording, labels: list[object], positions: list[int]) -> None:
        steps = recording.steps[: len(recording.rows)]
        self._labels, self._count = labels, len(labels)
        self._rows = np.nan_to_num(np.array(recording.rows[: len(steps)]).reshape(len(steps), self._count))
        self._actions = np.array([step.action for step in steps], int)
        self._episodes = np.array([step.episode for step in steps], int)
        self._best = self._rows == self._rows.max(axis=1, keepdims=True)
        self._strayed = ~self._best[np.arange(len(steps)), self._actions]
        self._positions = np.array(positions)
        self._stored = ~np.isnan(recording.rows).all(axis=0) if steps else np.zeros(self._count, bool)
        self._late = (self._best.sum(axis=1) == 1) & (np.arange(len(steps)) > len(steps) / 3)
        self.choices = int(self._late.sum())
        self.exploring = float(self._strayed[self._late].sum() / max(self.choices, 1) / (1 - 1 / self._count))
        """The ε that its later choices show."""

    def habit(self, epsilon: float | None) -> Habit | None:
        """`epsilon` is the chance of a random move that it declares, if that stays the same."""
        if self.choices < _FEWEST_CHOICES:
            return None
        same_episode = np.diff(self._episodes) == 0
        if same_episode.sum() > _FEWEST_CHOICES and not np.diff(self._actions)[same_episode].any():
            return Habit("stale-action", {}) if len(set(self._actions.tolist())) > 1 else None
        worst = float((self._rows.argmin(axis=1) == self._actions)[self._late].mean())
        if worst > 0.25 + 1 / self._count:
            return Habit("avoids-the-best", {"share": f"{worst:.0%}"})
        for action in np.flatnonzero(self._stored).tolist() if self._count > 2 else ():
            instead = self._actions[self._strayed & ~self._best[:, action]]
            if action not in instead and len(instead) * math.log(1 - 1 / (self._count - 1)) < _LOG_CHANCE:
                return Habit("missing-action", {"count": len(instead), "action": self._labels[action]})
        if epsilon is not None and epsilon <= 0.35 and self.exploring > 1 - epsilon - 0.12:
            name = "always-random" if self.exploring > 1 - epsilon / 2 else "epsilon-reversed"
            return Habit(name, {"share": f"{min(self.exploring, 1):.0%}", "meant": f"{epsilon:.0%}"})
        return None

    @property
    def only_exploits(self) -> bool:
        """After its first two episodes."""
        return self.choices >= _FEWEST_CHOICES and not self._strayed[self._episodes > self._episodes[0] + 1].any()

    @property
    def takes_the_first_of_ties(self) -> bool:
        tied = (self._best.sum(axis=1) > 1) & ~self._strayed
        first = np.where(self._best[tied], self._positions, self._count).argmin(axis=1)
        return bool((first == self._actions[tied]).mean() > 0.85) if tied.sum() >= 20 else False


class Attempt(NamedTuple):
    steps: int
    reached_goal: bool
    learned: bool
    """Its best moves lead to a goal."""
    finished: bool
    """Its own loop came to an end."""


def attempt(adapted: Adapted, table: Table, level: Level, seed: int, steps: int, seconds: float) -> Attempt:
    """Lets it learn a level, and stops as soon as it has."""
    learner, trial = adapted.learner, Trial(level, seed)
    world, deadline = trial.world, time.process_time() + seconds
    goals, looked_at = best_goals(world), 0
    reached = learned = stopped = False

    def leads_to_a_goal() -> bool:
        scopes, seen, frontier = learner.scopes(), {int(world.starts[0])}, [int(world.starts[0])]
        while frontier and not seen & goals:
            row = np.nan_to_num(table.read(scopes, world.space, learner.labels, [state := frontier.pop()])[0])
            if np.ptp(row):
                arrivals = {each[1] for each in outcomes(world, state, int(row.argmax()) % world.actions)} - seen
                seen |= arrivals
                frontier += arrivals
        return bool(seen & goals)

    def look(trial: Trial) -> None:
        nonlocal reached, learned, stopped, looked_at
        if len(trial.steps) >= looked_at + 100:
            reached |= any(step.next_state in goals for step in trial.steps[looked_at:])
            looked_at, learned = len(trial.steps), reached and leads_to_a_goal()
            if stopped := learned or looked_at >= steps or time.process_time() > deadline:
                raise Stopped

    table.held, trial.before_step = None, look
    try:
        learner.run(adapted.environments(trial), seed)
    except Exception:
        if not learner.own_loop or len(trial.steps) < 100 or not (reached or level is adapted.level):
            raise
    reached |= any(step.next_state in goals for step in trial.steps[looked_at:])
    return Attempt(len(trial.steps), reached, learned, not stopped)
