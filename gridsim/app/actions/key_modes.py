"""Keys that depend on what one is doing: driving, drawing by keyboard, holding a selection, or presenting."""

import pygame
from pygame import Event

from gridsim.app.actions import appearance, camera, drawing, running, selecting
from gridsim.app.state.app import App
from gridsim.world.schema import Cell
from gridsim.world.transitions import OFFSETS

_ACTION_KEYS = (pygame.K_UP, pygame.K_RIGHT, pygame.K_DOWN, pygame.K_LEFT, pygame.K_PERIOD)
_ERASING_KEYS = (pygame.K_DELETE, pygame.K_BACKSPACE)
# A clicker's "blank screen" and "start the show" buttons send these.
_CLICKER_KEYS = (pygame.K_b, pygame.K_PERIOD, pygame.K_F5)


def take_key(app: App, event: Event) -> bool:
    """Returns whether a mode used the key."""
    if app.workspace != "learn" or event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI):
        return False
    tools, shifted = app.tools, bool(event.mod & pygame.KMOD_SHIFT)
    action = _ACTION_KEYS.index(event.key) if event.key in _ACTION_KEYS else None
    if app.session.playback.driving and action is not None and action < app.session.snapshot.q.shape[1]:
        running.drive(app, action)
    elif app.appearance.presenting and event.key in _CLICKER_KEYS:
        running.run_or_pause(app)
    elif tools.selection and action is not None and not (shifted and tools.cursor):
        selecting.nudge(app, *OFFSETS[action])
    elif tools.selection and event.key in _ERASING_KEYS:
        selecting.delete(app)
    elif tools.selection and event.key == pygame.K_RETURN:
        tools.selection = tools.anchor = None
    elif tools.cursor and action is not None:
        _move_cursor(app, tools.cursor, action, dragging=shifted)
    elif tools.cursor and event.key in (pygame.K_RETURN, *_ERASING_KEYS):
        _use_tool(app, tools.cursor, erasing=event.key in _ERASING_KEYS)
    else:
        return False
    return True


def escape(app: App) -> None:
    """Leaves one thing, the innermost."""
    layers, tools, playback = app.layers, app.tools, app.session.playback
    if layers.popover:
        layers.close_popover()
    elif layers.dialogs:
        layers.close_dialog()
    elif tools.stroke or tools.selection:
        tools.drag = tools.stroke = tools.selection = tools.anchor = None
    elif app.appearance.presenting and not (playback.driving or tools.cursor):
        appearance.toggle_presenting(app)
    else:
        tools.put_down()
        layers.clear_message()
        playback.driving, app.view.demonstration = False, None


def _move_cursor(app: App, before: Cell, action: int, *, dragging: bool) -> None:
    tools, (rows, cols), (down, across) = app.tools, app.session.level.shape, OFFSETS[action]
    cursor = tools.cursor = min(max(before[0] + down, 0), rows - 1), min(max(before[1] + across, 0), cols - 1)
    camera.reveal(app, cursor)
    if dragging and tools.tool == "select":
        selecting.select(app, (tools.selection and tools.anchor) or before, cursor)
        return
    if dragging and not tools.stroke and tools.tile(app.session.level):
        drawing.begin_stroke(app, before)
    drawing.continue_stroke(app, cursor)


def _use_tool(app: App, cell: Cell, *, erasing: bool = False) -> None:
    """A rectangle takes two presses, one at each corner."""
    tools, tool = app.tools, "erase" if erasing else app.tools.tool
    app.layers.close_popover()
    if tools.stroke:
        drawing.end_stroke(app)
    elif tool == "select":
        selecting.select(app, cell, cell)
    elif use := {"portal": drawing.place_portal, "inspect": drawing.inspect, "pick": drawing.pick}.get(tool):
        use(app, cell)
    else:
        drawing.begin_stroke(app, cell, erasing=erasing)
        if tools.stroke and tools.stroke.shape not in ("rectangle", "outline"):
            drawing.end_stroke(app)
