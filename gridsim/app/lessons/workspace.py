"""Where each part of a scene goes."""

from dataclasses import dataclass
from functools import partial

from pygame import FRect

from gridsim.app.actions import lessons, tasks
from gridsim.app.commands import command_button
from gridsim.app.dialogs.lesson_progress import open_progress
from gridsim.app.learn.timeline import small_chart
from gridsim.app.learn.tray import tray
from gridsim.app.lessons import panels
from gridsim.app.lessons.board import LessonBoard
from gridsim.app.lessons.controls import controls
from gridsim.app.lessons.task_card import task_card
from gridsim.app.state.app import App
from gridsim.app.state.lesson import LessonState
from gridsim.app.widgets.controls import Kind, Pressable, button
from gridsim.app.widgets.layout import Box, Column, Row, Widget, spacer
from gridsim.app.widgets.scroll import Scroll
from gridsim.app.widgets.text import Icon, Label, Paragraph
from gridsim.app.widgets.ui import Ui
from gridsim.draw.theme import BODY, LABEL, Style
from gridsim.explain import numbers
from gridsim.explain.plans import METHOD_TITLES
from gridsim.i18n import _
from gridsim.world.settings import GAMMA, RATES

LESSON_SIZE = (960, 540)
"""In a window, the least room that a lesson is scaled to. Present leaves it less."""
_TITLE, _TEXT = Style(24, "SemiBold"), Style(14.5)
_WORDS_WIDTH, _TASK_HEIGHT, _GAP = 300, 84, 10
# A map that is this many times as wide as it is high goes under the words, and any other beside them.
_WIDE = 2.5


def lesson_workspace(app: App, playing: LessonState) -> Widget:
    return Column(
        [_header(app, playing), _Scene(app, playing, grow=1), Widget(height=6), _footer(app, playing)], padding=(26, 4)
    )


def _header(app: App, playing: LessonState) -> Widget:
    lesson = playing.lesson
    leave = button("leave-lesson", "", partial(lessons.leave, app), "flat", icon="x", tip=_("Leave the lesson"))
    progress = button(
        "progress", "", partial(open_progress, app, playing), "flat", icon="clipboard-check", tip=_("Your progress")
    )
    dots = Row([_dot(app, playing, number, min(14, 420 // len(lesson.scenes))) for number in range(len(lesson.scenes))])
    name = Label(lesson.words["name"], BODY, "muted", grow=1)
    return Row([name, dots, Widget(width=8), progress, command_button(app, "present"), leave], gap=2, height=36)


def _dot(app: App, playing: LessonState, number: int, room: float) -> Widget:
    current, side = number == playing.number, min(room - 1, 8)
    dot = Box(
        Widget(),
        "accent" if number <= playing.number else "line",
        radius=4,
        width=side * (3 if current else 1),
        height=8,
    )
    go_there, title = partial(lessons.go_to, app, playing.lesson, number), playing.lesson.scenes[number].words["title"]
    content = Row([spacer(), dot, spacer()])
    return Pressable(
        f"scene:{number}", content, go_there, tip=title, tab_stop=False, width=room + 2 * side * current, height=24
    )


def _footer(app: App, playing: LessonState) -> Widget:
    back = partial(tasks.go_back, app, playing) if playing.number else None
    if playing.has_an_open_task:
        key, label, act = "show-me", _("Show me"), partial(tasks.show_me, app, playing)
    else:
        is_last = playing.number + 1 == len(playing.lesson.scenes)
        key, label, act = "next", _("Finish") if is_last else _("Next"), partial(tasks.go_on, app, playing)
    ink = "muted" if playing.has_an_open_task else "on_accent"
    content = Row([spacer(), Label(label, LABEL, ink), Icon("chevron-right", ink), spacer()], gap=4)
    kind: Kind = "flat" if playing.has_an_open_task else "primary"
    parts = [
        Row([button("previous", _("Previous"), back, "flat", icon="chevron-left")], width=110),
        Label(_facts(app), BODY, "muted", "center", grow=1),
        Pressable(key, content, act, kind, tip=f"{label} (Page Down)", width=110, height=32),
    ]
    return Row(parts, gap=8, height=42)


def _facts(app: App) -> str:
    level, snapshot = app.session.level, app.session.snapshot
    if app.workspace == "learn":
        rates = [(each, snapshot.rates[each.name]) for each in RATES if each in snapshot.agent.parameters]
        who = _(snapshot.agent.title)
    else:
        rates, who = [(GAMMA, level.settings.gamma)], _(METHOD_TITLES[app.planning.how.method]) if app.planning else ""
    slip = _("slip {chance}").format(chance=numbers.plain(level.rules.slip)) if level.rules.slip else ""
    step = _("step {reward}").format(reward=numbers.signed(level.rules.step_reward)) if level.rules.step_reward else ""
    facts = [
        level.words("name"),
        who,
        *(f"{each.symbol} {numbers.plain(value, 3)}" for each, value in rates),
        slip,
        step,
    ]
    return " · ".join(filter(None, facts))


@dataclass
class _Scene(Widget):
    """Room is kept for what comes once the task is done, so that the board does not move then."""

    app: App
    playing: LessonState

    def place(self, ui: Ui, rect: FRect) -> None:
        app, scene = self.app, self.playing.scene
        rows, cols = scene.setup.level.shape
        is_wide = cols >= _WIDE * rows and not app.comparing
        (self._stacked(ui, rect) if is_wide else self._side_by_side(rect)).place(ui, rect)

    def _stacked(self, ui: Ui, rect: FRect) -> Widget:
        task, width, figures = self._task(), rect.w * 0.42 // 1, self._figures()
        in_full = Column([*figures, controls(self.app, self.playing.scene.controls)], gap=6)
        after = ui.canvas.height_of(self.playing.scene.words["after"], width) + 42
        height = max(in_full.size(ui, rect.w - (width + 18) * bool(task))[1], max(_TASK_HEIGHT, after) * bool(task))
        beside = task and Scroll("task", task, self.playing.feedback, width=width)
        left = Column([*figures, self._controls()], gap=6, grow=1)
        bottom = Row([left, beside], gap=18, align="stretch", height=height)
        return Column([Scroll("words", self._words(), self.playing, rect.h * 0.4), self._board(), bottom], gap=_GAP)

    def _side_by_side(self, rect: FRect) -> Widget:
        app, playing, width = self.app, self.playing, rect.w - _WORDS_WIDTH - 24
        parts = Column([self._words(), self._controls(), self._task()], gap=12)
        shown = panels.race(app, playing, app.comparing, width) if app.comparing else self._board()
        right = Column([shown, *self._figures()], gap=_GAP, grow=1)
        return Row([Scroll("words", parts, playing, width=_WORDS_WIDTH), right], gap=24, align="stretch")

    def _words(self) -> Widget:
        words = self.playing.scene.words
        return Column([Paragraph(words["title"], _TITLE), Paragraph(words["text"], _TEXT, "muted")], gap=4)

    def _task(self) -> Widget | None:
        task = self.playing.scene.task
        return task_card(self.app, self.playing, task) if task else None

    def _board(self) -> Widget:
        app, playing = self.app, self.playing
        narrates = {"run", "step", "episode"} & set(playing.scene.controls) and "equation" not in playing.scene.controls
        carried = tray(app)
        carried = Widget(height=carried.height) if carried and playing.is_asking else carried
        return Column(
            [panels.standing(app, playing) if narrates else None, LessonBoard(app, playing, grow=1), carried], grow=1
        )

    def _figures(self) -> list[Widget]:
        """The equation and the chart, which go under the board."""
        app, playing = self.app, self.playing
        names = () if app.comparing else playing.scene.controls
        equation = (
            Column([panels.equation(app, playing)], height=134 if app.planning else 108)
            if "equation" in names
            else None
        )
        chart = (
            Column([None if playing.is_asking else small_chart(app)], height=110)
            if "chart" in names and not app.planning
            else None
        )
        return [each for each in (equation, chart) if each]

    def _controls(self) -> Widget | None:
        return None if self.playing.is_asking else controls(self.app, self.playing.scene.controls)
