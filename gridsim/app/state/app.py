"""All of the window's state."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from gridsim.app.runtime.runner import Runner
from gridsim.app.state.comparison import Comparison
from gridsim.app.state.layers import Layers
from gridsim.app.state.playback import Speed
from gridsim.app.state.session import Session
from gridsim.app.state.tools import Tools
from gridsim.app.state.view import Appearance, View
from gridsim.files.preferences import Preferences
from gridsim.world.level import Level

Workspace = Literal["learn", "compare"]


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
    comparison: Comparison | None = None
    folder: Path = field(default_factory=Path.cwd)
    """Where the file dialog opens."""
    agent_file_stamp: object = None
    """How a person's own agent's file was when it was loaded."""
    closing: bool = False

    @property
    def comparing(self) -> Comparison | None:
        """The comparison, if it is on show."""
        return self.comparison if self.workspace == "compare" else None

    @property
    def runner(self) -> Runner:
        """Of the workspace on show."""
        return (self.comparing or self.session).runner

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
        return self.comparing.speed if self.comparing else self.speed
