"""What a run can be sent off to do."""

from dataclasses import dataclass
from typing import Literal

from gridsim.runs.grades import UNTIL_OPTIMAL_CAP
from gridsim.runs.run import FOR_EVER, Run
from gridsim.world.transitions import REACHES_GOAL, TILE_PAYS

Aim = Literal["episode", "learned", "reward", "goal", "arrow"]
Outcome = Literal["learned", "unsteady", "indifferent", "not-learned", "not-found"]


@dataclass(frozen=True)
class Errand:
    aim: Aim | None = None
    """With an aim it hurries there. Without one it keeps to the chosen speed."""
    last_step: int = FOR_EVER
    last_episode: int = FOR_EVER
    events: int = 0


def errand_to(aim: Aim, run: Run) -> Errand:
    if aim == "episode":
        return Errand(aim, last_episode=run.episodes + 1)
    # Long enough for any built-in level that can be learned, and short enough to leave a chart that can be read.
    patience = min(max(200_000, 5000 * len(run.world.standable)), UNTIL_OPTIMAL_CAP)
    patience *= 2 if aim == "learned" else 1  # it has to stay learned for as long again
    events = {"reward": TILE_PAYS | REACHES_GOAL, "goal": REACHES_GOAL}.get(aim, 0)
    return Errand(aim, run.steps + (100_000 if aim == "arrow" else patience), events=events)
