"""Changing the level. The run follows, and keeps what it has learned."""

from typing import Literal

from msgspec.structs import replace

from gridsim.agents.named_schedules import NamedSchedule, Rate, keys_for
from gridsim.app.dialogs.size import SizeDialog
from gridsim.app.runtime import messages
from gridsim.app.state.app import App
from gridsim.errors import GridsimError
from gridsim.i18n import _
from gridsim.world import edits
from gridsim.world.level import Level
from gridsim.world.schema import Cell, updated

Edge = Literal["top", "right", "bottom", "left"]


def change(app: App, level: Level, *, gesture: bool = False) -> None:
    """The changes of one `gesture`, such as a drag, are undone together."""
    if not level.same_as(app.session.level):
        app.session.commit(messages.Edit(level), gesture=gesture)
        _forget_the_old_level(app)


def undo(app: App) -> None:
    app.session.undo()
    _forget_the_old_level(app)


def redo(app: App) -> None:
    app.session.redo()
    _forget_the_old_level(app)


def retune(app: App, key: str, value: object, *, gesture: bool = False) -> None:
    session = app.session
    settings = session.settings.updated({key: value}, typed=True)
    if key not in session.snapshot.agent.own_keys:
        change(app, session.level.with_settings(**{key: settings[key]}), gesture=gesture)
    elif settings != session.settings:
        session.runner.send(messages.Retune({key: settings[key]}))
    if key in ("initial_q", "seed") and session.snapshot.progress.steps:
        app.layers.say(_("That applies from the next Reset."))


def choose_schedule(app: App, rate: Rate, schedule: NamedSchedule) -> None:
    change(app, app.session.level.with_settings(**keys_for(rate, schedule)))


def set_key(app: App, key: str, value: object, *, gesture: bool = False) -> None:
    """One of the level's own `[rules]` or `[agent]` keys."""
    change(app, app.session.level.with_keys({key: value}, typed=True), gesture=gesture)


def reword(app: App, key: Literal["name", "about"], text: str) -> None:
    change(app, app.session.level.reworded(key, text.strip()))


def set_on_a_cell(app: App, cell: Cell, key: str, value: object) -> None:
    level = app.session.level
    tile = updated(level.tile_at(cell, app.session.stage), {key: value}, typed=True)
    tile = replace(tile, to=(tile.to or cell) if tile.then == "teleport" else None)
    if tile.to and not level.contains(tile.to):
        raise GridsimError(_("{cell} is outside the map.").format(cell=tile.to))
    change(app, edits.paint(level, [cell], tile))


def move_edge(app: App, edge: Edge, count: int) -> None:
    """Adds rows or columns there, or removes them if `count` is negative."""
    change(app, edits.move_edges(app.session.level, **{edge: count}))


def resize(app: App) -> None:
    def apply(rows: int, cols: int) -> None:
        change(app, edits.resize(app.session.level, rows, cols))

    note = _("Rows and columns are added or cut at the bottom and the right. Undo brings them back.")
    app.layers.open_dialog(
        SizeDialog(app.layers, _("Resize the map"), _("Resize"), app.session.level.shape, apply, note)
    )


def _forget_the_old_level(app: App) -> None:
    app.view.demonstration = None
    app.layers.clear_message()
    app.tools.follow(app.session.level)
