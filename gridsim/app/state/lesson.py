"""The lesson that is being played, and the work that it has put aside."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from gridsim.app.runtime.threads import Job
from gridsim.app.state.comparison import Comparison
from gridsim.app.state.planning import PlanState
from gridsim.app.state.playback import Speed
from gridsim.app.state.session import Session
from gridsim.app.state.tools import Tools
from gridsim.app.state.view import View
from gridsim.lessons.controls import BRUSHES
from gridsim.lessons.lesson import Lesson, Scene
from gridsim.lessons.progress import Progress
from gridsim.lessons.setup import Workspace
from gridsim.lessons.task import Feedback

_ALWAYS = ("present", "theme", "help", "lessons", "frame-times", "zoom-in", "zoom-out", "fit")
# The commands that come with a control, unless that is just the one of its own name.
_COMMANDS = {
    "speed": ("faster", "slower", "top-speed"),
    "view": ("q", "values", "visits", "arrows", "path"),
    "answer_key": ("key", "optimal", "learned"),
    "drive": (),
    **dict.fromkeys(BRUSHES, ("undo", "redo")),
}


class Work(NamedTuple):
    """The parts of the state that each scene has afresh, under their names in `App`."""

    session: Session
    view: View
    speed: Speed
    tools: Tools
    workspace: Workspace = "learn"
    plan: PlanState | None = None
    comparison: Comparison | None = None

    def close(self) -> None:
        if self.comparison:
            self.comparison.close()
        if self.plan:
            self.plan.planner.close()
        self.session.close()


@dataclass
class LessonState:
    """It is made anew for each scene."""

    lesson: Lesson
    number: int
    progress: Progress
    put_aside: Work
    going_to: int
    """The scene that is being got ready, or else this one."""
    typed: str = ""
    choice: int | None = None
    feedback: Feedback | None = None
    clicks: int = 0
    check: Job[Any] | None = None
    checked: object = None
    """What a task that is checked by itself was last checked for."""

    @property
    def scene(self) -> Scene:
        return self.lesson.scenes[self.number]

    @property
    def has_an_open_task(self) -> bool:
        return bool(self.scene.task) and not (self.feedback and self.feedback.right)

    @property
    def is_asking(self) -> bool:
        """Until a question is answered, nothing that could give the answer away is on."""
        return bool(self.scene.task and self.scene.task.is_a_question and self.has_an_open_task)

    def offers(self, control: str) -> bool:
        return control in self.scene.controls and not self.is_asking

    def allows(self, command: str) -> bool:
        offered = filter(self.offers, self.scene.controls)
        return command in _ALWAYS or any(command in _COMMANDS.get(control, (control,)) for control in offered)
