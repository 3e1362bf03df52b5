"""New, Open and Save, with a question first wherever work could be lost."""

import contextlib
import math
import random
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from gridsim.app.dialogs.file_browser import FileBrowser
from gridsim.app.dialogs.frame import Answer, ask
from gridsim.app.dialogs.size import SizeDialog
from gridsim.app.model.bench import Bench, Toast
from gridsim.app.model.editor import Editor
from gridsim.app.ui import clipboard
from gridsim.errors import GridsimError
from gridsim.files.disk import check_not_the_same, check_writable, readable_name, stamp_of
from gridsim.files.level_writer import save_level
from gridsim.files.map_text import format_map, parse_map
from gridsim.files.opening import Opened, open_any, open_text
from gridsim.files.run_file import Capture, is_run_file
from gridsim.i18n import _
from gridsim.runs.timeline import Timeline
from gridsim.world import edits
from gridsim.world.level import Level


def unless_work_is_lost(bench: Bench, go_on: Callable[[], object]) -> None:
    if not bench.unsaved:
        go_on()
        return
    bench.transport.worker.pause()
    answers = [
        Answer("discard", _("Don't save"), go_on),
        Answer("cancel", _("Cancel")),
        Answer(
            "save",
            _("Save"),
            lambda: save(bench, lambda: unless_work_is_lost(bench, go_on), with_run=bench.run_is_unsaved),
        ),
    ]
    question = _("“{name}” has changes that are not saved.").format(name=bench.level.words("name")[:80])
    ask(bench, _("Save your changes?"), question, answers)


def new(bench: Bench) -> None:
    def create(rows: int, cols: int) -> None:
        _switch_to(bench, lambda: Opened(edits.blank(rows, cols)))
        bench.toolbox.tool = "wall"
        bench.compare(False)

    def at_random() -> None:
        bench.close_dialog()
        new_random_maze(bench)

    other = Answer("random", _("Random maze"), at_random)
    bench.open_dialog(SizeDialog(_("New maze"), _("Create"), (6, 10), create, other=other))


def new_random_maze(bench: Bench) -> None:
    def create(rows: int, cols: int) -> None:
        def make() -> Opened:
            from gridsim.world.mazes import random_maze

            return Opened(random_maze(rows, cols, random.randrange(10_000), loops=dialog.switched_on))

        _switch_to(bench, make)

    dialog = SizeDialog(_("Random maze"), _("Create"), (15, 25), create, switch=_("More than one way through"))
    bench.open_dialog(dialog)


def resize(bench: Bench) -> None:
    def apply(rows: int, cols: int) -> None:
        bench.change(edits.resize(bench.level, rows, cols))

    note = _("Rows and columns are added or cut at the bottom and the right. Undo brings them back.")
    bench.open_dialog(SizeDialog(_("Resize the map"), _("Resize"), bench.level.shape, apply, note=note))


def open_level(bench: Bench, name: str | Path) -> None:
    _switch_to(bench, lambda: open_any(name), name.absolute() if isinstance(name, Path) else name)


def browse(bench: Bench) -> None:
    bench.open_dialog(FileBrowser(bench, _("Open"), lambda path: open_level(bench, path)))


def save(bench: Bench, then: Callable[[], object] = lambda: None, *, with_run: bool = False) -> None:
    """To where it came from: the whole run if that was a saved run, or else the level as last drawn."""
    editor, path = bench.editor, bench.editor.path
    is_run = _is_run(path)
    if (is_run and editor.run_was_replaced and not bench.own) or (with_run and not is_run):
        save_run_as(bench, then)
        return
    if path is None or (is_run and bench.own):
        save_as(bench, then)
        return
    write = partial(_write_run if is_run else _write_level, bench, path, then)
    if stamp_of(path) in (None, editor.file_stamp):
        write()
        return
    elsewhere = Answer("elsewhere", _("Save as"), lambda: (save_run_as if is_run else save_as)(bench, then))
    question = _("{name} has been changed by something else since you opened it.").format(name=path.name)
    ask(
        bench,
        _("Replace the file?"),
        question,
        [Answer("replace", _("Replace"), write), Answer("cancel", _("Cancel")), elsewhere],
    )


def save_as(bench: Bench, then: Callable[[], object] = lambda: None) -> None:
    def write(path: Path) -> None:
        if bench.editor.path is None and not (bench.editor.renamed or bench.transport.in_the_past):
            bench.change(bench.level.reworded("name", readable_name(path.stem)))
        _write_level(bench, path, then)

    bench.open_dialog(FileBrowser(bench, _("Save the level"), write, suggested_name(bench), ".toml"))


def save_run_as(bench: Bench, then: Callable[[], object] = lambda: None) -> None:
    write = partial(_write_run, bench, then=then)
    bench.open_dialog(FileBrowser(bench, _("Save the run"), write, suggested_name(bench), ".run"))


def suggested_name(bench: Bench) -> str:
    path = bench.editor.path or bench.editor.imported_from
    return (
        readable_name(path.stem)
        if path
        else re.sub(r"\W+", "-", bench.level.name.lower().replace("'", ""))[:60].strip("-") or "maze"
    )


def copy_map(bench: Bench) -> None:
    bench.copy(format_map(bench.level, bench.stage))


def paste_map(bench: Bench) -> None:
    """A map as gridsim copies it replaces this one, under the same rules. Any other maze opens as a new level."""
    text, level = clipboard.get_text(), bench.level
    if not text.strip():
        raise GridsimError(_("There is no text on the clipboard. To use a picture, open its file."))
    with contextlib.suppress(GridsimError):
        pasted = edits.with_map(level, parse_map(text, level.legend))
        if format_map(pasted).split("\n")[:-1] == text.replace("\r", "").strip("\n").split("\n"):
            bench.change(pasted)
            return
    _switch_to(bench, lambda: open_text(text), unsaved=True)


def close(bench: Bench) -> None:
    bench.dialogs.clear()
    unless_work_is_lost(bench, lambda: setattr(bench, "closing", True))


def take_on(
    bench: Bench, timeline: Timeline, origin: str | Path | None = None, recognised: str = "", *, unsaved: bool = False
) -> None:
    file = origin if isinstance(origin, Path) else None
    editor = Editor(timeline.span.last_level, None if recognised else file, unsaved=unsaved)
    editor.origin, editor.imported_from = origin, file if recognised else None

    def load() -> None:
        bench.load(timeline, editor)
        if file:
            bench.folder = file.parent
            bench.remember(file)
        if timeline.replays_from:
            bench.say(_("Another version of gridsim made this run, so it rewinds to its checkpoints only."))
        if recognised:
            _introduce(bench, recognised)

    unless_work_is_lost(bench, load)


def _introduce(bench: Bench, recognised: str) -> None:
    used = bench.level.tiles_in_use()
    has_start, has_goal = any(tile.start for tile in used), any(tile.is_goal for tile in used)
    if has_start and has_goal:
        bench.say(recognised)
        return
    bench.toolbox.tool = "goal" if has_start else "start"
    invitation = (
        _("Click to place a goal.")
        if has_start
        else _("Click to place the start.")
        if has_goal
        else _("Click to place the start, and then a goal.")
    )
    bench.toast = Toast(f"{recognised}. {invitation}", False, math.inf)


def _switch_to(
    bench: Bench, make: Callable[[], Opened], origin: str | Path | None = None, *, unsaved: bool = False
) -> None:
    """The file is read before anything is asked or replaced, so a broken one changes nothing."""

    def prepare() -> tuple[Timeline, str]:
        level, recognised, saved_run = make()
        return saved_run or Timeline(
            bench.new_run(level if level.name else level.replace(name=_("My maze")))
        ), recognised

    bench.start_job(_("Opening…"), prepare, lambda ready: take_on(bench, ready[0], origin, ready[1], unsaved=unsaved))


def _is_run(path: Path | None) -> bool:
    return path is not None and (path.suffix.lower() == ".run" or is_run_file(path))


def _write_level(bench: Bench, path: Path, then: Callable[[], object]) -> None:
    check_not_the_same(bench.editor.imported_from, path)
    save_level(bench.editor.furthest, path)
    _note_saved(bench, bench.editor, bench.editor.furthest, path)
    then()


def _write_run(bench: Bench, path: Path, then: Callable[[], object]) -> None:
    check_writable(path)
    check_not_the_same(bench.editor.imported_from, path)
    editor = bench.editor
    taken = bench.transport.worker.call(lambda timeline: (Capture(timeline), timeline.span), changes_it=False)

    def done(nothing: None) -> None:
        span = taken.result()[1]
        bench.run_saved_at = span.last_step if editor is bench.editor else bench.run_saved_at
        _note_saved(bench, editor, span.last_level, path)
        then()

    bench.start_job(_("Saving…"), lambda: taken.result()[0].write(path), done)


def _note_saved(bench: Bench, editor: Editor, level: Level, path: Path) -> None:
    editor.mark_saved(level, path)
    bench.say(_("Saved {path}").format(path=path))
    bench.remember(path)
