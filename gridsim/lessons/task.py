"""What all tasks share. A task holds no answer: it asks the engine."""

from collections.abc import Sequence
from typing import ClassVar, Literal, NamedTuple

from msgspec import Struct

from gridsim.i18n import _
from gridsim.lessons.setup import Setup, Workspace
from gridsim.runs.experiment import Experiment
from gridsim.runs.timeline import Timeline
from gridsim.world.level import Level
from gridsim.world.schema import BadKey


class Attempt(NamedTuple):
    level: Level
    """As the person has it now."""
    answer: float | None = None
    """A number, or the number of a choice."""
    timeline: Timeline | None = None
    experiment: Experiment | None = None
    """The scene's, if one is already under way."""


class Feedback(NamedTuple):
    right: bool
    words: str = ""
    timeline: Timeline | None = None
    """A run to put on show."""


class Task(Struct, frozen=True):
    """Its fields are the keys of a scene's `task` table."""

    answered_by: ClassVar[Literal["number", "choice", "change", "run", "trial"]]
    """The last three are a change to the level, what the run has done, and trial runs with the person's settings."""
    workspaces: ClassVar[tuple[Workspace, ...]] = ("learn", "plan")
    by_chance: ClassVar[bool] = False
    """It has to hold for other seeds too."""
    retakes_the_last_step: ClassVar[bool] = False
    """The set-up's last step is taken in front of the person, and its update waits for their answer."""
    takes_arrow_keys: ClassVar[bool] = False
    """Its choices are the moves."""
    reveals: ClassVar[Literal["next-sweep", "arrows", "true-values"] | None] = None
    """What the board shows once it is answered."""

    @property
    def is_a_question(self) -> bool:
        return self.answered_by in ("number", "choice")

    @property
    def gives_the_numbers(self) -> bool:
        """They are filled into the last step's update while the question is open."""
        return False

    def validate(self, setup: Setup, controls: Sequence[str]) -> None:
        """Raises `BadKey` if the scene lacks something that the task needs."""

    def choices(self, setup: Setup) -> list[str]:
        return []

    def check(self, setup: Setup, attempt: Attempt) -> Feedback:
        raise NotImplementedError

    def solve(self, setup: Setup, attempt: Attempt) -> Attempt:
        """What "Show me" makes of the attempt so far."""
        raise NotImplementedError


def require_a_cell(setup: Setup) -> None:
    if setup.cell is None:
        raise BadKey("cell", _("This task needs cell = [row, col]."))
    if setup.state not in setup.world.standable:
        raise BadKey("cell", _("The agent makes no move from {cell}.").format(cell=setup.cell))
