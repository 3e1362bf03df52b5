"""What a press, a drag, a release and the wheel do on the board."""

import math
import sys

import pygame

from gridsim.app.actions import camera, drawing, running, selecting
from gridsim.app.scenes import scene_of
from gridsim.app.state.app import App
from gridsim.app.state.tools import Drag
from gridsim.app.widgets.regions import Pointer, Wheel
from gridsim.draw.shapes import Point
from gridsim.draw.walker import agent_disc
from gridsim.world.schema import Cell
from gridsim.world.transitions import OFFSETS, STAY

# A press that moves no further than this many points is a click.
_WOBBLE = 5
_SCROLLED = 16
_MIDDLE = 0.18
_COMMAND = pygame.KMOD_CTRL | pygame.KMOD_GUI


def drag(app: App, pointer: Pointer) -> None:
    scale = app.view.camera.scale
    pixel = pointer.x * scale, pointer.y * scale
    cell = camera.viewport(app).cell_at(pixel)
    if pointer.phase == "press":
        _press(app, pointer, pixel, cell)
    elif held := app.tools.drag:
        try:
            _move(app, held, pixel, cell)
        finally:
            app.tools.drag = None if pointer.phase == "release" else held
        if pointer.phase == "release":
            clicked = math.dist(pixel, held.began_at) <= _WOBBLE * scale and pointer.button == pygame.BUTTON_LEFT
            _release(app, held, cell, clicked=clicked)


def scroll(app: App, wheel: Wheel) -> None:
    """A wheel zooms. On a Mac it is mostly two fingers, which pan unless ⌘ or Ctrl is held."""
    scale, zooms = app.view.camera.scale, sys.platform != "darwin" or wheel.mods & _COMMAND
    camera.pan(app, -wheel.x * _SCROLLED * scale, 0 if zooms else wheel.y * _SCROLLED * scale)
    if zooms and wheel.y:
        camera.zoom(app, wheel.y, (wheel.at[0] * scale, wheel.at[1] * scale))


def _press(app: App, pointer: Pointer, pixel: Point, cell: Cell) -> None:
    tools, mods = app.tools, pointer.mods
    erasing = pointer.button == pygame.BUTTON_RIGHT or bool(sys.platform == "darwin" and mods & pygame.KMOD_CTRL)
    tool = "erase" if erasing else "pick" if mods & pygame.KMOD_ALT and not app.lesson else tools.tool
    held = tools.drag = Drag("pan", pixel, pixel)
    if pointer.button == pygame.BUTTON_MIDDLE or not app.can_draw:
        return
    if tools.tool == "policy" and tool != "pick":
        held.kind, adding = "paint", bool(mods & (pygame.KMOD_SHIFT | _COMMAND))
        drawing.begin_arrows(app, cell, _action_at(app, pixel, cell), erasing=erasing, adding=adding)
    elif tool == "pick":
        held.kind = "pick"
    elif tool == "select" and tools.selection and tools.selection.region.contains(cell):
        held.kind, held.grip = "move", (cell[0] - tools.selection.region.top, cell[1] - tools.selection.region.left)
        tools.selection = tools.selection.lifted(leaving_a_copy=bool(mods & _COMMAND))
    elif tool == "select":
        held.kind = "select"
        selecting.select(app, cell, cell)
    elif not erasing and _grabs_the_agent(app, pixel):
        held.kind, tools.carried_agent = "agent", cell
    elif tool == "portal":
        held.kind = "portal"
        drawing.place_portal(app, cell)
    else:
        drawing.begin_stroke(
            app, cell, erasing=erasing, straight=bool(mods & pygame.KMOD_SHIFT), adding=bool(mods & _COMMAND)
        )
        held.kind = "paint" if tools.stroke else "pan"


def _move(app: App, held: Drag, pixel: Point, cell: Cell) -> None:
    tools, snapshot = app.tools, app.session.snapshot
    match held.kind:
        case "paint":
            drawing.continue_stroke(app, cell)
        case "pan":
            camera.pan(app, pixel[0] - held.last_at[0], pixel[1] - held.last_at[1])
        case "agent" if snapshot.level.contains(cell) and snapshot.state(cell) in snapshot.world.standable:
            tools.carried_agent = cell
        case "select" if tools.anchor:
            selecting.select(app, tools.anchor, cell)
        case "move" if tools.selection:
            corner = cell[0] - held.grip[0], cell[1] - held.grip[1]
            tools.selection = (
                tools.selection if corner == tools.selection.region[:2] else tools.selection.moved_to(corner)
            )
    held.last_at = pixel


def _release(app: App, held: Drag, cell: Cell, *, clicked: bool) -> None:
    tools, snapshot = app.tools, app.session.snapshot
    carried, tools.carried_agent = tools.carried_agent, None
    if carried and snapshot.level.contains(carried) and snapshot.state(carried) != snapshot.progress.state:
        running.place_the_agent(app, carried)
        return
    if carried:  # it was put back, so that was only a click on its cell
        drawing.begin_stroke(app, carried)
    drawing.end_stroke(app)
    if held.kind == "pick":
        drawing.pick(app, cell)
    elif held.kind == "portal" and tools.portal not in (None, cell):
        drawing.place_portal(app, cell)
    elif held.kind == "move" and tools.selection:
        selecting.put_down(app, tools.selection)
    elif held.kind == "select" and clicked and not app.session.level.contains(cell):
        tools.selection = None
    elif (
        clicked
        and (tools.tool == "inspect" if app.can_draw else app.planning)
        and not (app.lesson and app.lesson.is_asking)
    ):
        drawing.inspect(app, cell)


def _action_at(app: App, pixel: Point, cell: Cell) -> int:
    """That of the nearest side. The middle is for staying, where the rules allow it."""
    view = camera.viewport(app)
    right, down = (pygame.Vector2(pixel) - view.middle(cell)) / view.size
    if app.session.level.rules.stay and max(abs(right), abs(down)) < _MIDDLE:
        return STAY
    return max(range(STAY), key=lambda action: OFFSETS[action][0] * down + OFFSETS[action][1] * right)


def _grabs_the_agent(app: App, pixel: Point) -> bool:
    """Before the first step, and with the Start tool, a drag from there moves the start."""
    session, view, now = app.session, camera.viewport(app), app.session.snapshot.progress
    cell = session.snapshot.cell(now.state)
    if (
        app.lesson
        or session.report.running
        or not app.shows_the_agent
        or not session.level.contains(cell)
        or app.tools.portal
    ):
        return False
    on_a_start = session.level.tile_at(cell, session.stage).start and not session.playback.driving
    if (on_a_start and (not now.steps or app.tools.tool == "start")) or (
        app.tools.shape != "pen" and app.tools.tool != "inspect"
    ):
        return False
    middle, size = agent_disc(view, app.view.camera.scale, cell, scene_of(app))
    return math.dist(pixel, middle) <= min(size / 2 + 2, view.size / 2)
