"""The words and the task for "Add this as a scene"."""

from functools import partial
from pathlib import Path

from gridsim.app.actions import authoring
from gridsim.app.dialogs import file_browser
from gridsim.app.dialogs.frame import Answer, Dialog
from gridsim.app.dialogs.menu import Entries, Item, open_menu
from gridsim.app.state.app import App
from gridsim.app.widgets.controls import Field, dropdown
from gridsim.app.widgets.layout import Column, Row, Widget
from gridsim.app.widgets.regions import Text
from gridsim.app.widgets.text import Label, Paragraph
from gridsim.draw.theme import SMALL
from gridsim.i18n import N_, _

_TASKS = {
    None: N_("None"),
    "update": N_("Work out the last step's update"),
    "backup": N_("Work out the inspected cell's next backup"),
    "value": N_("Give the inspected cell's true value"),
    "move": N_("Pick the inspected cell's best move"),
    "states": N_("Count the states"),
    "winner": N_("Pick the agent that does best"),
}


class NewScene:
    def __init__(self, app: App) -> None:
        self._app, self._setup = app, authoring.setup_on_show(app)
        self._words = {"title": "", "text": ""}
        self._task: str | None = None
        setup, steps = self._setup, app.session.snapshot.progress.steps
        self._loses_the_run = setup.workspace == "learn" and setup.steps + len(setup.moves) != steps

    def __call__(self) -> Dialog:
        def field(key: str, height: float) -> Widget:
            text = Text(self._words[key], partial(self._words.__setitem__, key), None, key == "text", key == "title")
            return Field(f"scene-{key}", text, grow=1, height=height)

        layers = self._app.layers
        task = dropdown(
            "scene-task", _(_TASKS[self._task]), partial(open_menu, layers, "scene-task", self._tasks), width=460
        )
        rows = {_("Title"): field("title", 32), _("Text"): field("text", 84), _("Task"): task}
        note = (
            _("This run is too long, or was changed on the way, so the scene will begin with nothing learned.")
            if self._loses_the_run
            else _("It keeps the level, the settings, the view and what has been done so far.")
        )
        form = [Row([Label(name, width=44, height=32), each], gap=8, align="top") for name, each in rows.items()]
        answers = [
            Answer("cancel", _("Cancel"), layers.close_dialog),
            Answer("ok", _("Choose the lesson…"), self._browse),
        ]
        body = Column([*form, Paragraph(note, SMALL, "note_ink" if self._loses_the_run else "muted")], gap=8)
        return Dialog(layers, _("Add this as a scene"), body, answers, width=560)

    def _tasks(self) -> Entries:
        fitting = [None, *authoring.tasks_for(self._setup)]
        return [
            Item(
                str(name),
                _(label),
                partial(self._choose, name) if name in fitting else None,
                checked=name == self._task,
            )
            for name, label in _TASKS.items()
        ]

    def _choose(self, task: str | None) -> None:
        self._task = task

    def _browse(self) -> None:
        last = self._app.lesson_file
        self._app.folder = last.parent if last else self._app.folder
        title, name = _("Add to a lesson, or name a new one"), last.stem if last else "my-lesson"
        file_browser.browse(self._app, title, self._write, name, ".toml", adding=True)

    def _write(self, path: Path) -> None:
        authoring.add_to_a_lesson(self._app, self._setup, self._words["title"], self._words["text"], self._task, path)
        self._app.layers.dialogs.remove(self)
