"""Keys that depend on what one is doing: driving, drawing by keyboard, holding a selection, presenting, or a lesson."""

import pygame
from pygame import Event

from gridsim.app.actions import appearance, camera, drawing, lessons, running, selecting, tasks
from gridsim.app.state.app import App
from gridsim.app.state.lesson import LessonState
from gridsim.world.schema import Cell
from gridsim.world.transitions import OFFSETS

_ACTION_KEYS = (pygame.K_UP, pygame.K_RIGHT, pygame.K_DOWN, pygame.K_LEFT, pygame.K_PERIOD)
PAGE_KEYS = (pygame.K_PAGEDOWN, pygame.K_PAGEUP, pygame.K_RIGHT, pygame.K_LEFT)
_ERASING_KEYS = (pygame.K_DELETE, pygame.K_BACKSPACE)
# A clicker's "blank screen" and "start the show" buttons send these.
_CLICKER_KEYS = (pygame.K_b, pygame.K_PERIOD, pygame.K_F5)


def take_key(app: App, event: Event) -> bool:
    """Returns whether a mode used the key."""
    if event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI):
        return False
    if app.lesson and _turn_the_page(app, app.lesson, event.key):
        return True
    tools, shifted = app.tools, bool(event.mod & pygame.KMOD_SHIFT)
    action = _ACTION_KEYS.index(event.key) if event.key in _ACTION_KEYS else None
    if app.session.playback.driving and action is not None and action < app.session.snapshot.q.shape[1]:
        running.drive(app, action)
    elif app.appearance.presenting and event.key in _CLICKER_KEYS and (not app.lesson or app.lesson.offers("run")):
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
    elif app.appearance.presenting and (app.lesson or not (playback.driving or tools.cursor)):
        appearance.toggle_presenting(app)
    elif app.lesson:
        lessons.leave(app)
    else:
        tools.put_down()
        layers.clear_message()
        playback.driving, app.view.demonstration = False, None


def _turn_the_page(app: App, playing: LessonState, key: int) -> bool:
    """Some clickers send arrows, so those count too, unless they drive, or at a desk answer or step."""
    at_a_desk, task = not app.appearance.presenting, playing.scene.task
    if at_a_desk and playing.is_asking and task and task.takes_arrow_keys and key in _ACTION_KEYS[:4]:
        tasks.choose(app, playing, _ACTION_KEYS.index(key))
        return True
    stepping = at_a_desk and playing.offers("step")
    arrows_are_free = not (app.session.playback.driving or stepping)
    if key == pygame.K_PAGEDOWN or (key == pygame.K_RIGHT and arrows_are_free):
        tasks.click_on(app, playing)
    elif key == pygame.K_PAGEUP or (key == pygame.K_LEFT and arrows_are_free):
        tasks.click_back(app, playing)
    else:
        return False
    return True


def _move_cursor(app: App, before: Cell, action: int, *, dragging: bool) -> None:
    tools, (rows, cols), (down, across) = app.tools, app.session.level.shape, OFFSETS[action]
    cursor = tools.cursor = min(max(before[0] + down, 0), rows - 1), min(max(before[1] + across, 0), cols - 1)
    camera.reveal(app, cursor)
    if dragging and tools.tool == "select":
        selecting.select(app, (tools.selection and tools.anchor) or before, cursor)
        return
    if dragging and not tools.stroke and tools.tile(app.session.level):
        drawing.begin_stroke(app, before)
    elif dragging and not tools.stroke and tools.tool == "policy":
        drawing.begin_arrows(app, before)
    drawing.continue_stroke(app, cursor)


def _use_tool(app: App, cell: Cell, *, erasing: bool = False) -> None:
    """A rectangle takes two presses, one at each corner."""
    tools, tool = app.tools, "erase" if erasing else app.tools.tool
    app.layers.close_popover()
    if tools.stroke:
        drawing.end_stroke(app)
    elif tools.tool == "policy":
        drawing.begin_arrows(app, cell, erasing=erasing)
        drawing.end_stroke(app)
    elif tool == "select":
        selecting.select(app, cell, cell)
    elif use := {"portal": drawing.place_portal, "inspect": drawing.inspect, "pick": drawing.pick}.get(tool):
        use(app, cell)
    else:
        drawing.begin_stroke(app, cell, erasing=erasing)
        if tools.stroke and tools.stroke.shape not in ("rectangle", "outline"):
            drawing.end_stroke(app)
