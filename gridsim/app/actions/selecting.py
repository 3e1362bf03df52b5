"""Selecting cells, and moving, copying, flipping or deleting them. Each change is one undo."""

from dataclasses import replace
from typing import Literal

from gridsim.app.actions import camera, drawing, editing
from gridsim.app.state.app import App
from gridsim.app.state.selection import Selection, floating
from gridsim.app.widgets import clipboard
from gridsim.files.map_text import format_map
from gridsim.i18n import _
from gridsim.world import blocks
from gridsim.world.blocks import Region
from gridsim.world.schema import Cell


def select(app: App, first: Cell, last: Cell) -> None:
    """From corner to corner, as far as that is on the map."""
    level = app.session.level
    first, last = (
        (min(max(row, 0), level.shape[0] - 1), min(max(col, 0), level.shape[1] - 1)) for row, col in (first, last)
    )
    drawing.choose_tool(app, "select")
    app.tools.anchor, app.tools.selection = first, Selection(Region.spanning(first, last), level)


def select_all(app: App) -> None:
    select(app, (0, 0), app.session.level.shape)


def put_down(app: App, selection: Selection) -> None:
    editing.change(app, selection.level, gesture=selection.nudged)
    app.tools.selection, app.tools.anchor = replace(selection, level=app.session.level), None


def nudge(app: App, down: int, across: int) -> None:
    selection = _selection(app)
    moved, before = selection.moved_to((selection.region.top + down, selection.region.left + across)), app.session.level
    if selection.nudged:
        app.session.history.resume_gesture()
    put_down(app, replace(moved, nudged=selection.nudged or not moved.level.same_as(before)))
    camera.reveal(app, moved.region[:2])
    if app.tools.cursor:
        app.tools.cursor = moved.region[:2]


def flip(app: App, axis: Literal[0, 1]) -> None:
    put_down(app, _selection(app).flipped(axis))


def delete(app: App) -> None:
    editing.change(app, _selection(app).erased())
    app.tools.selection = app.tools.anchor = None


def copy(app: App) -> None:
    """The selection, or else the whole map. The clipboard gets it as text."""
    level, selection = app.session.level, app.tools.selection
    block = blocks.copy(level, selection.region) if selection else None
    part = level.replace(maps=level.maps[:, *selection.region.slices]) if selection else level
    copy_text(app, text := format_map(part, app.session.stage))
    app.tools.copied = (text, block) if block else None


def copy_text(app: App, text: str) -> None:
    clipboard.put_text(text)
    app.layers.say(_("Copied to the clipboard."))


def cut(app: App) -> None:
    copy(app)
    delete(app)


def paste(app: App, text: str) -> bool:
    """If the clipboard's `text` is the selection last copied, it is put down, ready to be moved."""
    tools = app.tools
    if not tools.copied or tools.copied[0].split() != text.split():
        return False
    block = tools.copied[1]
    corner = tools.selection.region[:2] if tools.selection else tools.cursor or block.region[:2]
    if floating(app.session.level, block, corner).level.same_as(app.session.level):  # it would not be seen there
        corner = corner[0] + 1, corner[1] + 1
    drawing.choose_tool(app, "select")
    app.layers.clear_message()
    put_down(app, floating(app.session.level, block, corner))
    return True


def _selection(app: App) -> Selection:
    assert app.tools.selection
    return app.tools.selection
