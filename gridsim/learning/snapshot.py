"""A run at one moment: all that a panel or a report may look at."""

from dataclasses import dataclass
from functools import cached_property

from gridsim.learning.greedy import GreedyPath, greedy_path
from gridsim.learning.history import Counts, History
from gridsim.learning.loop import Progress, StepRecord
from gridsim.world.level import Level
from gridsim.world.schema import Cell
from gridsim.world.transitions import Floats, World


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
    world_changed_at: int
    """The step at which the world last changed under the agent, or 0."""

    @property
    def stage(self) -> int:
        return self.level.stage_at(self.progress.steps)

    @cached_property
    def path(self) -> GreedyPath:
        return greedy_path(self.world, self.q)

    def cell(self, state: int) -> Cell:
        return divmod(state, self.world.cols)

    def state(self, cell: Cell) -> int:
        return cell[0] * self.world.cols + cell[1]
