"""A copy of a run's state, to go back to."""

from typing import Any, NamedTuple

from numpy.typing import NDArray

from gridsim.agents.progress import Progress
from gridsim.agents.transition import StepRecord
from gridsim.runs.outdated import Outdated
from gridsim.runs.snapshot import Mark
from gridsim.world.level import Level
from gridsim.world.tables import best_of
from gridsim.world.transitions import Floats


class Checkpoint(NamedTuple):
    level: Level
    progress: Progress
    last_step: StepRecord | None
    marks: tuple[Mark, ...]
    outdated: Outdated
    arrays: dict[str, NDArray[Any]]
    """Empty for a run that has not begun, which its level alone gives back."""
    changes_made: int = 0
    """How many of its timeline's changes it has had."""

    @property
    def steps(self) -> int:
        return self.progress.steps

    @property
    def values(self) -> Floats:
        """[state]"""
        return best_of(self.arrays["q"])

    @property
    def nbytes(self) -> int:
        return 2000 + sum(array.nbytes for array in [*self.arrays.values(), *self.outdated])
