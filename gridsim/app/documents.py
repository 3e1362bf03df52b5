"""New, Open and Save, with a question first wherever work could be lost."""

import random
import re
from collections.abc import Callable
from pathlib import Path

import pygame

from gridsim.app.bench import Bench
from gridsim.app.dialogs.file_browser import FileBrowser
from gridsim.app.dialogs.frame import Answer, ask
from gridsim.app.dialogs.size import SizeDialog
from gridsim.app.jobs import Job
from gridsim.errors import GridsimError
from gridsim.files.level_file import save_level
from gridsim.files.map_text import format_map, parse_map
from gridsim.files.opening import load_level
from gridsim.i18n import _
from gridsim.learning.run import Run
from gridsim.world import edits
from gridsim.world.level import Level


def unless_work_is_lost(bench: Bench, go_on: Callable[[], object]) -> None:
    if not bench.editor.unsaved:
        go_on()
        return
    answers = [
        Answer("discard", _("Don't save"), go_on),
        Answer("cancel", _("Cancel")),
        Answer("save", _("Save"), lambda: save(bench, then=go_on)),
    ]
    question = _("“{name}” has changes that are not saved.").format(name=bench.level.name[:80])
    ask(bench, _("Save your changes?"), question, answers)


def new(bench: Bench) -> None:
    def create(rows: int, cols: int) -> None:
        _switch_to(bench, lambda: edits.blank(rows, cols).but(name=_("My maze")))
        bench.toolbox.tool = "wall"

    def at_random() -> None:
        bench.close_dialog()
        new_random_maze(bench)

    other = Answer("random", _("Random maze"), at_random)
    bench.open_dialog(SizeDialog(_("New maze"), _("Create"), (6, 10), create, other=other))


def new_random_maze(bench: Bench) -> None:
    def create(rows: int, cols: int) -> None:
        def make() -> Level:
            from gridsim.world.mazes import random_maze

            return random_maze(rows, cols, random.randrange(10_000), loops=dialog.switched_on)

        _switch_to(bench, make)

    dialog = SizeDialog(_("Random maze"), _("Create"), (15, 25), create, switch=_("More than one way through"))
    bench.open_dialog(dialog)


def resize(bench: Bench) -> None:
    def apply(rows: int, cols: int) -> None:
        bench.change(edits.resize(bench.level, rows, cols))

    note = _("Rows and columns are added or cut at the bottom and the right. Undo brings them back.")
    bench.open_dialog(SizeDialog(_("Resize the map"), _("Resize"), bench.level.shape, apply, note=note))


def open_level(bench: Bench, name: str | Path) -> None:
    _switch_to(bench, lambda: load_level(name), name.absolute() if isinstance(name, Path) else None)


def browse(bench: Bench) -> None:
    bench.open_dialog(FileBrowser(bench, _("Open"), lambda path: open_level(bench, path)))


def save(bench: Bench, then: Callable[[], object] = lambda: None) -> None:
    if bench.editor.path is None:
        save_as(bench, then)
    else:
        _write(bench, bench.editor.path)
        then()


def save_as(bench: Bench, then: Callable[[], object] = lambda: None) -> None:
    def write(path: Path) -> None:
        if bench.editor.path is None and not bench.editor.renamed:
            bench.change(bench.level.but(name=path.stem))
        _write(bench, path)
        then()

    bench.open_dialog(FileBrowser(bench, _("Save the level"), write, suggested_name(bench), ".toml"))


def suggested_name(bench: Bench) -> str:
    path = bench.editor.path
    return (
        path.stem if path else re.sub(r"\W+", "-", bench.level.name.lower().replace("'", ""))[:60].strip("-") or "maze"
    )


def copy_map(bench: Bench) -> None:
    bench.copy(format_map(bench.level, bench.stage))


def paste_map(bench: Bench) -> None:
    text = pygame.scrap.get_text()
    if not text.strip():
        raise GridsimError(_("There is no text on the clipboard."))
    level = bench.level
    bench.change(edits.with_map(level, parse_map(text, level.legend)))


def close(bench: Bench) -> None:
    bench.dialogs.clear()
    unless_work_is_lost(bench, lambda: setattr(bench, "closing", True))


def _switch_to(bench: Bench, make: Callable[[], Level], path: Path | None = None) -> None:
    """The level is read before anything is asked or replaced, so a broken file changes nothing."""

    def offer(run: Run) -> None:
        unless_work_is_lost(bench, lambda: bench.load(run, path))

    bench.job = Job(_("Opening…"), lambda: bench.new_run(make()), offer)


def _write(bench: Bench, path: Path) -> None:
    save_level(bench.level, path)
    bench.editor.mark_saved(path)
    bench.say(_("Saved {path}").format(path=path))
