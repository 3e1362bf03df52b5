"""Everything that the window shows. Panels draw it, and commands change it."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from gridsim.app.camera import Camera
from gridsim.app.editor import Editor
from gridsim.app.jobs import Job
from gridsim.app.tools import Stroke, Toolbox
from gridsim.app.transport import Transport
from gridsim.app.ui.spots import Ui
from gridsim.draw.scene import Overlays
from gridsim.draw.theme import LIGHT
from gridsim.learning.run import Run
from gridsim.learning.snapshot import Snapshot
from gridsim.world.level import Level
from gridsim.world.schema import Cell, updated

Layer = Callable[[Ui, "Bench"], None]


class Toast(NamedTuple):
    text: str
    problem: bool
    until: float


class Bench:
    def __init__(self, level: Level, path: Path | None = None) -> None:
        self.editor = Editor(level, path)
        self.transport = Transport(Run(level))
        self.toolbox = Toolbox()
        self.stroke: Stroke | None = None
        self.camera = Camera()
        self.selected: Cell | None = None
        self.overlays = Overlays()
        self.limit = 1.0
        """The end of the scale that Q-values are coloured on."""
        self.theme = LIGHT
        self.tab = "agent"
        self.more_settings = False
        self.chart = "reward"
        self.dismissed: set[object] = set()
        self.shows_frame_times = False
        self.dialogs: list[Layer] = []
        self.popover: Layer | None = None
        self.toast: Toast | None = None
        self.job: Job[Any] | None = None
        self.folder = path.parent if path else Path.cwd()
        self.closing = False

    @property
    def level(self) -> Level:
        return self.editor.level

    @property
    def snapshot(self) -> Snapshot:
        return self.transport.snapshot

    @property
    def stage(self) -> int:
        """Which of the level's maps is in force."""
        return self.level.stage_at(self.snapshot.progress.steps)

    def load(self, run: Run, path: Path | None) -> None:
        self.editor = Editor(run.level, path)
        self.transport.load(run)
        self.camera.fit()
        self.selected = self.stroke = self.popover = self.toast = None
        self.dismissed.clear()

    def change(self, level: Level, *, gesture: bool = False) -> None:
        """The one way in which the level changes. The run follows, and keeps what it learned."""
        if not level.same_as(self.level):
            self.editor.change(level, gesture=gesture)
            self._follow_editor()

    def retune(self, key: str, value: object, *, gesture: bool = False) -> None:
        self.change(self.level.but(settings=updated(self.level.settings, {key: value}, typed=True)), gesture=gesture)

    def undo(self) -> None:
        self.editor.undo()
        self._follow_editor()

    def redo(self) -> None:
        self.editor.redo()
        self._follow_editor()

    def reset(self) -> None:
        self.transport.reset(self.level)
        self.dismissed.clear()

    def say(self, text: str, *, problem: bool = False) -> None:
        self.toast = Toast(text, problem, time.monotonic() + (6 if problem else 2) + len(text) / 15)

    def open_dialog(self, dialog: Layer) -> None:
        self.popover = None
        self.dialogs.append(dialog)

    def close_dialog(self) -> None:
        self.dialogs.pop()

    def _follow_editor(self) -> None:
        if self.selected and not self.level.contains(self.selected):
            self.selected = None
        self.transport.worker.edit(self.level)
