"""Whether a learner finds its way to a goal."""

import time
from typing import NamedTuple

import numpy as np

from gridsim.student.adapting import Adapted
from gridsim.student.table_reader import Table
from gridsim.student.worlds import Stopped, Trial, best_goals
from gridsim.world.level import Level
from gridsim.world.moves import outcomes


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
