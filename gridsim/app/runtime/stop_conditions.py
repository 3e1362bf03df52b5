"""When a run that has been set going is to stop."""

from dataclasses import dataclass

from gridsim.app.runtime.messages import Aim
from gridsim.runs.grades import UNTIL_OPTIMAL_CAP, Outcome
from gridsim.runs.run import FOR_EVER, Run
from gridsim.world.transitions import REACHES_GOAL, TILE_PAYS

_EVENTS = {"reward": TILE_PAYS | REACHES_GOAL, "goal": REACHES_GOAL}
_RECENT_GRADES = 64


@dataclass(frozen=True)
class StopCondition:
    aim: Aim | None = None
    """With an aim it goes there at top speed. Without one it keeps to the chosen speed."""
    last_step: int = FOR_EVER
    last_episode: int = FOR_EVER
    events: int = 0


def until(aim: Aim, run: Run) -> StopCondition:
    if aim == "episode":
        return StopCondition(aim, last_episode=run.episodes + 1)
    # Long enough for any built-in level that can be learned, and short enough to leave a chart that can be read.
    patience = min(max(200_000, 5000 * len(run.world.standable)), UNTIL_OPTIMAL_CAP)
    patience = {"arrow": 100_000, "learned": 2 * patience}.get(
        aim, patience
    )  # it has to stay learned for as long again
    return StopCondition(aim, run.steps + patience, events=_EVENTS.get(aim, 0))


def why_it_gave_up(aim: Aim | None, run: Run) -> Outcome:
    if aim == "learned":
        return "unsteady" if any(grade.optimal for grade in run.grades[-_RECENT_GRADES:]) else "not-learned"
    return "no-reward" if aim == "reward" else "no-goal" if aim == "goal" else "no-arrow"
