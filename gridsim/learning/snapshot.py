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
from gridsim.world.schema import Cell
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

    @cached_property
    def path(self) -> GreedyPath:
        return greedy_path(self.world, self.q, self.visits)

    def cell(self, state: int) -> Cell:
        return divmod(state, self.world.cols)

    def state(self, cell: Cell) -> int:
        return cell[0] * self.world.cols + cell[1]
