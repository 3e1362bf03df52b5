"""Everything that the window shows. Panels draw it, and commands change it."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, cast

from gridsim.app.model.camera import Camera
from gridsim.app.model.contest import Contest
from gridsim.app.model.demonstration import Demonstration
from gridsim.app.model.editor import Before, Editor
from gridsim.app.model.jobs import Job, Progress, Result
from gridsim.app.model.planning import Planning
from gridsim.app.model.tools import Stroke, Toolbox
from gridsim.app.model.transport import Transport
from gridsim.app.runtime.examiner import Verdict
from gridsim.app.runtime.pace import Pace
from gridsim.app.runtime.race import Race
from gridsim.app.ui import clipboard
from gridsim.app.ui.spots import Ui
from gridsim.draw.run_charts import Kind
from gridsim.draw.scene import Overlays
from gridsim.draw.theme import LIGHT
from gridsim.errors import GridsimError
from gridsim.files.preferences import Preferences, update_preferences
from gridsim.i18n import _
from gridsim.runs.run import FOR_EVER, Run
from gridsim.runs.snapshot import Snapshot
from gridsim.runs.timeline import Timeline
from gridsim.student.agent import RATES, OwnRun, OwnSnapshot
from gridsim.world.level import Level
from gridsim.world.schema import Cell, updated
from gridsim.world.settings import Settings
from gridsim.world.transitions import build_world, require_a_start

if TYPE_CHECKING:
    from gridsim.planning.solution import Solution

Source = Literal["learned", "optimal", "planning"]
"""Whose values the board shows."""
Layer = Callable[[Ui, "Bench"], None]


class Toast(NamedTuple):
    text: str
    problem: bool
    until: float


class Bench:
    def __init__(self, timeline: Timeline, preferences: Preferences) -> None:
        level = timeline.run.level
        self.preferences = preferences
        self.editor = Editor(timeline.span.last_level)
        self.transport = Transport(timeline)
        self.demonstration: Demonstration | None = None
        self.carried_agent: Cell | None = None
        """Where the agent is, while it is being dragged."""
        self.run_saved_at = timeline.last_step
        self.toolbox = Toolbox()
        self.toolbox.suit(level)
        self.stroke: Stroke | None = None
        self.camera = Camera()
        self.selected: Cell | None = None
        self.overlays = Overlays(preferences.fill, preferences.arrows, preferences.path, preferences.key)
        self.source: Source = "learned"
        self.planning: Planning | None = None
        self.limit = 1.0
        """The end of the scale that Q-values are coloured on."""
        self.theme, self.dark, self.presenting = LIGHT, False, False
        self.scale = 1.0
        self.tour_stop: int | None = None
        self.cursor: Cell | None = None
        """Where the keyboard draws."""
        self.tab = "agent"
        self.more_settings = False
        self.chart: Kind = "reward"
        self.dismissed: set[object] = set()
        self.shows_frame_times = False
        self.dialogs: list[Layer] = []
        self.popover: Layer | None = None
        self.toast: Toast | None = None
        self.jobs: list[Job[Any]] = []
        self.folder = Path.cwd()
        self.closing = False
        self.contest: Contest | None = None
        self.comparing = False
        self.agent_file_seen: object = None
        """How the agent's file was when it was loaded."""
        self._solution: Solution | None = None
        self._verdict: Verdict | None = None
        self.follow_the_run()

    @property
    def level(self) -> Level:
        return self.editor.level

    @property
    def settings(self) -> Settings:
        """The level's, unless a person's class has rates of its own."""
        return self.own.settings if self.own else self.level.settings

    @property
    def snapshot(self) -> Snapshot:
        return self.transport.snapshot

    @property
    def stage(self) -> int:
        """Which of the level's maps is in force."""
        return self.level.stage_at(self.snapshot.progress.steps)

    @property
    def solution(self) -> "Solution | None":
        """The answer key, if it is that of the level as it is drawn now."""
        return self._solution if self.snapshot.level is self.level else None

    @property
    def verdict(self) -> Verdict | None:
        return self._verdict if self.snapshot.level is self.level else None

    @property
    def own(self) -> OwnSnapshot | None:
        """The snapshot, if a person's own class is the agent."""
        snapshot = self.snapshot
        return snapshot if isinstance(snapshot, OwnSnapshot) else None

    @property
    def race(self) -> Race | None:
        """If Compare is the workspace on show."""
        return self.contest.race if self.comparing and self.contest else None

    @property
    def pace(self) -> Pace:
        return self.race.pace if self.race else self.transport.pace

    def compare(self, comparing: bool) -> None:
        if comparing and self.own:
            raise GridsimError(_("Compare is off for your own agent: gridsim cannot copy your object."))
        if comparing:
            require_a_start(build_world(self.level))
            self.show("learned")
            self.transport.worker.pause()
            self.transport.driving, self.cursor = False, None
            self.contest = self.contest or Contest(self.level)
            self.contest.follow(self.level)
        elif self.race and self.race.running:
            self.race.toggle()
        self.comparing = comparing

    def end_contest(self) -> None:
        if self.contest:
            self.contest.close()
        self.contest, self.comparing = None, False

    def open_racer(self, place: int) -> None:
        def take(timeline: Timeline) -> None:
            self.editor.note_run_set_aside()
            self.transport.worker.take_over(timeline)
            self.compare(False)

        assert self.race
        self.start_job(_("Opening…"), self.race.copy_of(place).result, take)

    @property
    def unsaved(self) -> bool:
        return self.editor.unsaved or self.run_is_unsaved

    @property
    def run_is_unsaved(self) -> bool:
        """Other runs can be had again from their seed. One from a file, or with moves made by hand, is work."""
        span, path = self.transport.report.span, self.editor.path
        worth_keeping = (path and path.suffix.lower() == ".run") or any(mark.kind == "hand" for mark in span.marks)
        return bool(worth_keeping and not self.own and span.last_step not in (0, self.run_saved_at))

    def new_run(self, level: Level) -> Run:
        """With the agent that is in use. It may be called on any thread."""
        return OwnRun(level, self.own.file) if self.own else Run(level)

    def swap_agent(self, run: Run) -> None:
        """The level and its undo stay."""
        self.end_contest()
        self.editor.forget_runs()
        self.transport.load(Timeline(run))
        self._solution = self._verdict = None
        self.dismissed.clear()
        if self.level is not run.level:  # it was drawn on meanwhile
            self._follow_editor()

    def load(self, timeline: Timeline, editor: Editor) -> None:
        self.editor = editor
        self.transport.load(timeline)
        self.run_saved_at = timeline.last_step
        self.follow_the_run()
        self.toolbox.suit(self.level)
        self.show("learned")
        self.camera.fit()
        self.selected = self.cursor = self.stroke = self.popover = self.toast = None
        self.dismissed.clear()
        comparing = self.comparing
        self.end_contest()
        self.compare(comparing and bool(len(self.snapshot.world.starts)))

    def follow_the_run(self) -> bool:
        """Takes the worker's latest report, and returns whether it is new. After a rewind, its level is the level."""
        transport = self.transport
        news, report, examiner = transport.poll(), transport.report, transport.worker.examiner
        # Taken once, so that they cannot change in the middle of a frame.
        self._solution, self._verdict = examiner.solution_for(self.snapshot), examiner.verdict_for(self.snapshot)
        if report.edits_made == transport.worker.edits_asked and not self.stroke:
            self.editor.travel(report.snapshot.level, report.span.last_level)
            self._keep_inside_the_map()
        return news

    def start_job(
        self,
        label: str,
        work: Callable[[], Result],
        finish: Callable[[Result], object],
        progress: Progress | None = None,
    ) -> None:
        self.jobs.append(Job(label, work, finish, progress))

    def remember(self, opened: Path | None = None, **changes: object) -> None:
        try:
            self.preferences = update_preferences(opened, **changes)
        except GridsimError as error:
            self.say(str(error), problem=True)

    def change(self, level: Level, *, gesture: bool = False) -> None:
        """The one way in which the level changes. The run follows, and keeps what it learned."""
        if not level.same_as(self.level):
            branched = self.branch_if_in_the_past()
            self.editor.change(level, gesture=gesture or branched)
            if not gesture:
                self.editor.end_gesture()
            self._follow_editor()

    def branch_if_in_the_past(self) -> bool:
        """To be called before a change. The timeline is set aside as it is, so that Undo brings all of it back."""
        worker = self.transport.worker
        if not self.transport.in_the_past or self.transport.report.edits_made != worker.edits_asked:
            return False
        self.editor.note_run_set_aside(gesture=True)
        worker.set_aside_a_copy()
        return True

    def retune(self, key: str, value: object, *, gesture: bool = False) -> None:
        settings = updated(self.settings, {key: value}, typed=True)
        if not (self.own and key in RATES):
            self.change(
                self.level.replace(settings=updated(self.level.settings, {key: value}, typed=True)), gesture=gesture
            )
        elif settings != self.settings:
            self.transport.worker.start_anew(
                lambda run: cast(OwnRun, run).anew(run.level, **{key: getattr(settings, key)})
            )

    def set_rule(self, key: str, value: object) -> None:
        self.change(self.level.replace(rules=updated(self.level.rules, {key: value}, typed=True)))

    def undo(self) -> None:
        self._go_to(self.editor.undo())

    def redo(self) -> None:
        self._go_to(self.editor.redo())

    def reset(self) -> None:
        self.show("learned")
        self.toast = None
        if self.transport.worker.busy or self.transport.running or self.transport.worker.report.span.last_step:
            level = self.editor.furthest
            if not self.own:
                self.editor.note_run_set_aside()
            self.editor.travel(level, level)
            self.transport.worker.reset(level)
        self.dismissed.clear()

    def explore(self) -> None:
        self.editor.note_run_set_aside()
        self.transport.worker.explore()

    def show(self, source: Source) -> None:
        self.source, self.planning, self.demonstration = source, None, None
        if source == "planning":
            self.transport.worker.pause()
            self.planning = Planning(self.snapshot.world, self.settings.gamma)

    def say(self, text: str, *, problem: bool = False) -> None:
        self.toast = Toast(text, problem, time.monotonic() + (6 if problem else 2) + len(text) / 15)

    def copy(self, text: str) -> None:
        clipboard.put_text(text)
        self.say(_("Copied to the clipboard."))

    def open_dialog(self, dialog: Layer) -> None:
        self.popover = self.toast = None
        self.dialogs.append(dialog)

    def close_dialog(self) -> None:
        self.dialogs.pop()

    def _go_to(self, before: Before) -> None:
        """An edit is undone at the timeline's end, where that cuts nothing off."""
        if self.transport.in_the_past and not before.swaps_run:
            self.transport.worker.seek(FOR_EVER)
        self._follow_editor(swap=before.swaps_run)

    def _follow_editor(self, *, swap: bool = False) -> None:
        self.demonstration = self.toast = None
        self._keep_inside_the_map()
        if swap:
            self.transport.worker.swap_back()
        else:
            self.transport.worker.edit(self.level)

    def _keep_inside_the_map(self) -> None:
        self.selected, self.cursor = (
            cell if cell and self.level.contains(cell) else None for cell in (self.selected, self.cursor)
        )
