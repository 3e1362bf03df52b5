"""A run at one moment: all that a panel or a report may look at."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from gridsim.learning.algorithm import Telling, Touch
from gridsim.learning.checks import Grade
from gridsim.learning.greedy import GreedyPath, greedy_path
from gridsim.learning.history import Counts, History
from gridsim.learning.loop import Progress, StepRecord
from gridsim.learning.outdated import Outdated
from gridsim.world.level import Level
from gridsim.world.schema import Cell, Settings
from gridsim.world.transitions import Floats, World

MarkKind = Literal["map", "settings", "hand"]


class Mark(NamedTuple):
    """When something was changed under the agent."""

    steps: int
    episodes: int
    kind: MarkKind


@dataclass(frozen=True, eq=False)
class Snapshot:
    level: Level
    settings: Settings
    """Those in force: the level's, or for a person's class, the level's with the class's rates."""
    world: World
    q: Floats
    visits: Counts
    endings: Counts
    progress: Progress
    last_step: StepRecord | None
    history: History
    marks: Sequence[Mark]
    grades: Sequence[Grade]
    """The examiner adds to these in its own time."""
    outdated: Outdated
    telling: Telling
    """Of the last update."""
    touched: Sequence[Touch]

    @property
    def stage(self) -> int:
        return self.level.stage_at(self.progress.steps)

    @property
    def changed_at(self) -> int:
        """The step of the last change."""
        return max((mark.steps for mark in self.marks), default=0)

    @property
    def rates(self) -> dict[str, float]:
        """α, γ and ε as they are now, after any decay."""
        return {"alpha": self.progress.alpha, "gamma": self.settings.gamma, "epsilon": self.progress.epsilon}

    @cached_property
    def path(self) -> GreedyPath:
        return greedy_path(self.world, self.q, self.visits)

    def cell(self, state: int) -> Cell:
        return divmod(state, self.world.cols)

    def state(self, cell: Cell) -> int:
        return cell[0] * self.world.cols + cell[1]
