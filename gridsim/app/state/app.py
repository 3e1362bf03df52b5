"""All of the window's state."""

from dataclasses import dataclass, field
from pathlib import Path

from gridsim.app.runtime.runner import Runner
from gridsim.app.state.comparison import Comparison
from gridsim.app.state.figure import FigureChoices
from gridsim.app.state.layers import Layers
from gridsim.app.state.lesson import LessonState, Work
from gridsim.app.state.planning import PlanState
from gridsim.app.state.playback import Speed
from gridsim.app.state.session import Session
from gridsim.app.state.tools import Tools
from gridsim.app.state.view import Appearance, View
from gridsim.files.preferences import Preferences
from gridsim.lessons.setup import Workspace
from gridsim.world.level import Level


@dataclass
class App:
    session: Session
    preferences: Preferences
    view: View
    appearance: Appearance
    speed: Speed = field(default_factory=Speed)
    tools: Tools = field(default_factory=Tools)
    layers: Layers = field(default_factory=Layers)
    workspace: Workspace = "learn"
    plan: PlanState | None = None
    comparison: Comparison | None = None
    lesson: LessonState | None = None
    folder: Path = field(default_factory=Path.cwd)
    """Where the file dialog opens."""
    agent_file_stamp: object = None
    """How a person's own agent's file was when it was loaded."""
    lesson_file: Path | None = None
    """The one that a scene was last added to."""
    figure_choices: FigureChoices = field(default_factory=FigureChoices)
    """Those of the last export."""
    closing: bool = False

    @property
    def work(self) -> Work:
        return Work._make(getattr(self, name) for name in Work._fields)

    @work.setter
    def work(self, work: Work) -> None:
        vars(self).update(work._asdict())

    @property
    def own_session(self) -> Session:
        """The person's, even while a lesson's is on show."""
        return self.lesson.put_aside.session if self.lesson else self.session

    @property
    def can_draw(self) -> bool:
        """In Present and in a lesson, only with a brush that was picked there."""
        return self.tools.armed or not (self.appearance.presenting or self.lesson)

    @property
    def comparing(self) -> Comparison | None:
        """The comparison, if it is on show."""
        return self.comparison if self.workspace == "compare" else None

    @property
    def planning(self) -> PlanState | None:
        """The plan, if it is on show."""
        return self.plan if self.workspace == "plan" else None

    @property
    def shows_the_agent(self) -> bool:
        return self.view.source == "learned" and not self.planning

    @property
    def runner(self) -> Runner:
        """Of the workspace on show."""
        return (self.comparing or self.session).runner

    @property
    def is_running(self) -> bool:
        """The plan, the race or the run, whichever is on show."""
        return self.planning.playing if self.planning else (self.comparing or self.session).report.running

    @property
    def collected_on_show(self) -> int:
        """The set of items whose values the board shows. Before any step, or in a blur of them, the empty one."""
        snapshot, pinned = self.session.snapshot, self.view.pinned
        if pinned is not None:
            return sum(1 << bit for bit, item in enumerate(snapshot.level.items) if item in pinned)
        if self.planning:
            state = self.planning.frame and self.planning.frame.latest_state
        elif self.view.demonstration:
            state = self.view.demonstration.state
        else:
            follows = snapshot.progress.steps and not self.session.report.is_hurrying
            state = max(snapshot.progress.state, 0) if follows else 0
        return snapshot.world.space.collected(state or 0) % snapshot.world.space.sets

    @property
    def level_on_show(self) -> Level:
        """With the stroke or the move in hand. Until the run has caught up with a new size, it is the run's."""
        level, run_level = (
            (self.tools.stroke or self.tools.selection or self.session).level,
            self.session.snapshot.level,
        )
        return level if level.shape == run_level.shape else run_level

    @property
    def speed_on_show(self) -> Speed:
        return (self.comparing or self.planning or self).speed
