"""New, Open and Save, with a question first wherever work could be lost."""

import contextlib
import math
import random
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from gridsim.app.actions import camera, drawing, editing, lessons, selecting, viewing, workspaces
from gridsim.app.actions.appearance import remember
from gridsim.app.dialogs import file_browser
from gridsim.app.dialogs.frame import Answer, ask
from gridsim.app.dialogs.import_preview import ImportPreview
from gridsim.app.dialogs.size import SizeDialog
from gridsim.app.runtime import messages
from gridsim.app.state.app import App
from gridsim.app.state.document import Document
from gridsim.app.state.session import Session
from gridsim.app.widgets import clipboard
from gridsim.errors import GridsimError
from gridsim.files.disk import check_not_the_same, check_writable, readable_name, stamp_of
from gridsim.files.imports import DoubtfulMaze, UnclearPicture
from gridsim.files.level_writer import save_level
from gridsim.files.map_text import format_map, parse_map
from gridsim.files.opening import IsALesson, Opened, open_any, open_text
from gridsim.files.run_file import Capture, is_run_file
from gridsim.i18n import _
from gridsim.runs.run import Run
from gridsim.runs.timeline import Timeline
from gridsim.world import edits
from gridsim.world.level import Level


def unless_work_is_lost(app: App, go_on: Callable[[], object]) -> None:
    lessons.leave(app)
    if not app.session.unsaved:
        go_on()
        return
    app.session.runner.send(messages.Pause())
    answers = [
        Answer("discard", _("Don't save"), go_on),
        Answer("cancel", _("Cancel")),
        Answer(
            "save",
            _("Save"),
            lambda: save(app, lambda: unless_work_is_lost(app, go_on), with_run=app.session.run_is_unsaved),
        ),
    ]
    question = _("“{name}” has changes that are not saved.").format(name=app.session.level.words("name")[:80])
    ask(app.layers, _("Save your changes?"), question, answers)


def new(app: App) -> None:
    def create(rows: int, cols: int) -> None:
        def make() -> Opened:
            from gridsim.world.routes import suited_to_its_path

            return Opened(suited_to_its_path(edits.blank(rows, cols)))

        _switch_to(app, make)
        drawing.choose_tool(app, "wall")
        workspaces.switch_to(app, "learn")

    def at_random() -> None:
        app.layers.close_dialog()
        new_random_maze(app)

    other = Answer("random", _("Random maze"), at_random)
    app.layers.open_dialog(SizeDialog(app.layers, _("New maze"), _("Create"), (6, 10), create, other=other))


def new_random_maze(app: App) -> None:
    def create(rows: int, cols: int) -> None:
        def make() -> Opened:
            from gridsim.world.mazes import random_maze

            return Opened(random_maze(rows, cols, random.randrange(10_000), loops=dialog.switched_on))

        _switch_to(app, make)

    dialog = SizeDialog(
        app.layers, _("Random maze"), _("Create"), (15, 25), create, switch=_("More than one way through")
    )
    app.layers.open_dialog(dialog)


def open_level(app: App, name: str | Path) -> None:
    _switch_to(app, lambda: open_any(name), name.absolute() if isinstance(name, Path) else name)


def browse(app: App) -> None:
    file_browser.browse(app, _("Open"), lambda path: open_level(app, path))


def save(app: App, then: Callable[[], object] = lambda: None, *, with_run: bool = False) -> None:
    """To where it came from: the whole run if that was a saved run, or else the level as last drawn."""
    document, path = app.session.document, app.session.document.path
    is_run, savable = _is_run(path), app.session.snapshot.agent.copyable
    if (is_run and app.session.run_was_replaced and savable) or (with_run and not is_run):
        save_run_as(app, then)
        return
    if path is None or (is_run and not savable):
        save_as(app, then)
        return
    write = partial(_write_run if is_run else _write_level, app, path, then)
    if stamp_of(path) in (None, document.file_stamp):
        write()
        return
    elsewhere = Answer("elsewhere", _("Save as"), lambda: (save_run_as if is_run else save_as)(app, then))
    question = _("{name} has been changed by something else since you opened it.").format(name=path.name)
    ask(
        app.layers,
        _("Replace the file?"),
        question,
        [Answer("replace", _("Replace"), write), Answer("cancel", _("Cancel")), elsewhere],
    )


def save_as(app: App, then: Callable[[], object] = lambda: None) -> None:
    def write(path: Path) -> None:
        if app.session.document.path is None and not (app.session.document.renamed or app.session.in_the_past):
            editing.change(app, app.session.level.reworded("name", readable_name(path.stem)))
        _write_level(app, path, then)

    file_browser.browse(app, _("Save the level"), write, suggested_name(app), ".toml")


def save_run_as(app: App, then: Callable[[], object] = lambda: None) -> None:
    write = partial(_write_run, app, then=then)
    file_browser.browse(app, _("Save the run"), write, suggested_name(app), ".run")


def suggested_name(app: App) -> str:
    path = app.session.document.path or app.session.document.imported_from
    return (
        readable_name(path.stem)
        if path
        else re.sub(r"\W+", "-", app.session.level.name.lower().replace("'", ""))[:60].strip("-") or "maze"
    )


def paste(app: App) -> None:
    """A whole map as gridsim copies it replaces this one, under the same rules. Any other maze opens as a new level."""
    text, level = clipboard.get_text(), app.session.level
    if not text.strip():
        raise GridsimError(_("There is no text on the clipboard. To use a picture, open its file."))
    if selecting.paste(app, text):
        return
    with contextlib.suppress(GridsimError):
        pasted = edits.with_map(level, parse_map(text, level.legend))
        if format_map(pasted).split("\n")[:-1] == text.replace("\r", "").strip("\n").split("\n"):
            editing.change(app, pasted)
            return
    _switch_to(app, lambda: open_text(text), unsaved=True)


def close(app: App) -> None:
    def go() -> None:
        app.closing = True

    app.layers.dialogs.clear()
    unless_work_is_lost(app, go)


def take_on(app: App, timeline: Timeline, document: Document, recognised: str = "") -> None:
    def load() -> None:
        workspace = app.workspace
        workspaces.end_comparison(app)
        app.session.close()
        app.session = Session(document, timeline, app.speed.chosen, app.session.playback)
        introduce(app, timeline.replays_from, recognised)
        if app.plan:
            app.plan.forget()
        if len(app.session.snapshot.world.starts):
            workspaces.switch_to(app, workspace)

    unless_work_is_lost(app, load)


def introduce(app: App, replays_from: int, recognised: str) -> None:
    """Sets the window up for a session that has just begun."""
    app.tools.suit(app.session.level)
    app.view.show("learned")
    app.view.dismissed, app.layers.popover, app.layers.message = frozenset(), None, None
    camera.fit(app)
    viewing.unpin(app)
    if file := app.session.document.path or app.session.document.imported_from:
        app.folder = file.parent
        remember(app, file)
    viewing.take_from_the_level(app, app.preferences)
    if replays_from:
        app.layers.say(_("Another version of gridsim made this run, so it rewinds to its checkpoints only."))
    if recognised:
        _invite(app, recognised)


def _invite(app: App, recognised: str) -> None:
    used = app.session.level.tiles_in_use()
    has_start, has_goal = any(tile.start for tile in used), any(tile.is_goal for tile in used)
    if has_start and has_goal:
        app.layers.say(recognised)
        return
    drawing.choose_tool(app, "goal" if has_start else "start")
    for_a_start = _("Click to place the start.") if has_goal else _("Click to place the start, and then a goal.")
    invitation = _("Click to place a goal.") if has_start else for_a_start
    app.layers.say(_("{kind}. {invitation}").format(kind=recognised, invitation=invitation), seconds=math.inf)


def _switch_to(
    app: App, make: Callable[[], Opened], origin: str | Path | None = None, *, unsaved: bool = False
) -> None:
    """The file is read before anything is asked or replaced, so a broken one changes nothing."""

    def prepare() -> Callable[[], object]:
        try:
            level, recognised, saved_run = make()
        except IsALesson:
            if origin is None:
                raise
            return partial(lessons.open_lesson, app, origin)
        except (DoubtfulMaze, UnclearPicture) as doubt:
            return partial(preview, app, doubt, origin if isinstance(origin, Path) else None)
        level = level if level.name else level.replace(name=_("My maze"))
        timeline = saved_run or Timeline(Run(level, student.file) if student else Run(level))
        document = Document(timeline.span.last_level, origin, imported=bool(recognised), unsaved=unsaved)
        return partial(take_on, app, timeline, document, recognised)

    student = app.own_session.student
    app.layers.start_job(_("Opening…"), prepare, lambda go_on: go_on())


def preview(app: App, doubt: DoubtfulMaze | UnclearPicture, file: Path | None) -> None:
    """The file alone does not give the level that comes of it, so that counts as unsaved."""

    def accept(level: Level) -> None:
        named = level.replace(name=readable_name(file.stem)) if file else level
        _switch_to(app, lambda: Opened(named, level.source), file, unsaved=True)

    title = readable_name(file.name) if file else _("Paste")
    app.layers.open_dialog(ImportPreview(app.layers, title, doubt, accept))


def _is_run(path: Path | None) -> bool:
    return path is not None and (path.suffix.lower() == ".run" or is_run_file(path))


def _write_level(app: App, path: Path, then: Callable[[], object]) -> None:
    document = app.session.document
    check_not_the_same(document.imported_from, path)
    save_level(document.to_save, path)
    _note_saved(app, document, document.level, path)
    then()


def _write_run(app: App, path: Path, then: Callable[[], object]) -> None:
    session = app.session
    check_writable(path)
    check_not_the_same(session.document.imported_from, path)
    taken = session.runner.send(messages.Call(lambda timeline: (Capture(timeline), timeline.span)))

    def done(nothing: None) -> None:
        span = taken.result()[1]
        session.saved_at_step, session.run_was_replaced = span.last_step, False
        _note_saved(app, session.document, span.last_level, path)
        then()

    app.layers.start_job(_("Saving…"), lambda: taken.result()[0].write(path), done)


def _note_saved(app: App, document: Document, level: Level, path: Path) -> None:
    document.mark_saved(level, path)
    app.layers.say(_("Saved {path}").format(path=path))
    remember(app, path)
