"""What a press, a drag and a release do on the board."""

import sys

import pygame

from gridsim.app.model.bench import Bench
from gridsim.app.model.tools import Stroke
from gridsim.app.ui.spots import Pointer, Wheel
from gridsim.draw.walker import agent_size
from gridsim.i18n import _
from gridsim.world import edits
from gridsim.world.level import FLOOR
from gridsim.world.schema import Cell, Tile

# A press that moves no further than this many pixels is a click.
_WOBBLE = 5
_SCROLLED = 16


class BoardInput:
    def __init__(self) -> None:
        self._pressed_at = self._last = pygame.Vector2()
        self._panning = self._as_right_click = False

    def drag(self, bench: Bench, pointer: Pointer, scale: float) -> None:
        if pointer.phase == "press":
            self._as_right_click = sys.platform == "darwin" and bool(pointer.mods & pygame.KMOD_CTRL)
        if self._as_right_click:
            pointer = pointer._replace(button=pygame.BUTTON_RIGHT)
        pixel = pygame.Vector2(pointer.x, pointer.y) * scale
        cell = bench.camera.view.cell_at((pixel.x, pixel.y))
        inspecting = bench.toolbox.tool == "inspect" and pointer.button == pygame.BUTTON_LEFT
        if pointer.phase == "press" and pointer.button == pygame.BUTTON_LEFT and _grabs_the_agent(bench, pixel, scale):
            self._pressed_at, bench.carried_agent = pixel, cell
            return
        if bench.carried_agent:
            bench.carried_agent = cell if _can_stand(bench, cell) else bench.carried_agent
            if pointer.phase == "release":
                _put_the_agent_down(bench, inspecting)
            return
        if bench.toolbox.tool == "portal" and pointer.button == pygame.BUTTON_LEFT:
            if pointer.phase == "press" or (pointer.phase == "release" and bench.toolbox.portal not in (None, cell)):
                place_portal(bench, cell)
            return
        if pointer.phase == "press":
            self._pressed_at = self._last = pixel
            if pointer.button != pygame.BUTTON_MIDDLE:
                begin_stroke(bench, cell, pointer.mods, erasing=pointer.button == pygame.BUTTON_RIGHT)
            self._panning = bench.stroke is None
        elif self._panning:
            bench.camera.pan(*(pixel - self._last))
        else:
            continue_stroke(bench, cell)
        if pointer.phase == "release":
            end_stroke(bench)
            if inspecting and pixel.distance_to(self._pressed_at) <= _WOBBLE * scale:
                select(bench, cell)
        self._last = pixel


def scroll(bench: Bench, wheel: Wheel, pixel: tuple[float, float], scale: float) -> None:
    """A wheel zooms. On a Mac it is mostly two fingers, which pan unless ⌘ or Ctrl is held."""
    zooms = sys.platform != "darwin" or wheel.mods & (pygame.KMOD_CTRL | pygame.KMOD_GUI)
    bench.camera.pan(-wheel.x * _SCROLLED * scale, 0 if zooms else wheel.y * _SCROLLED * scale)
    if zooms and wheel.y:
        bench.camera.zoom(wheel.y, pixel)


def _grabs_the_agent(bench: Bench, pixel: pygame.Vector2, scale: float) -> bool:
    """Before the first step, and with the Start tool, a drag from there moves the start."""
    transport, now, view = bench.transport, bench.snapshot.progress, bench.camera.view
    cell = bench.snapshot.cell(now.state)
    if transport.running or bench.source != "learned" or not bench.level.contains(cell) or bench.toolbox.portal:
        return False
    if (
        bench.level.tile_at(cell, bench.stage).start
        and not transport.driving
        and (not now.steps or bench.toolbox.tool == "start")
    ):
        return False
    return pixel.distance_to(view.middle(cell)) <= min(agent_size(view, scale) / 2 + 2, view.size / 2)


def _can_stand(bench: Bench, cell: Cell) -> bool:
    return bench.snapshot.level.contains(cell) and bench.snapshot.state(cell) in bench.snapshot.world.standable


def _put_the_agent_down(bench: Bench, inspecting: bool) -> None:
    """Where it was, that was only a click on its cell."""
    cell, bench.carried_agent = bench.carried_agent, None
    assert cell
    if bench.snapshot.state(cell) != bench.snapshot.progress.state:
        bench.branch_if_in_the_past()
        bench.transport.worker.place(bench.snapshot.state(cell))
    elif inspecting:
        select(bench, cell)
    else:
        begin_stroke(bench, cell, 0)
        end_stroke(bench)


def begin_stroke(bench: Bench, cell: Cell, mods: int, *, erasing: bool = False) -> None:
    tile = FLOOR if erasing else bench.toolbox.tile(bench.level)
    straight, adding = bool(mods & pygame.KMOD_SHIFT), bool(mods & (pygame.KMOD_CTRL | pygame.KMOD_GUI))
    bench.stroke = Stroke.begin(bench.level, bench.stage, tile, cell, straight=straight, adding=adding)
    continue_stroke(bench, cell)


def continue_stroke(bench: Bench, cell: Cell) -> None:
    if stroke := bench.stroke:
        stroke.reach(cell)
        if stroke.live:
            bench.change(stroke.level, gesture=True)


def end_stroke(bench: Bench) -> None:
    if stroke := bench.stroke:
        bench.stroke = None
        first_start = stroke.tile.start and not any(tile.start for tile in bench.level.tiles_in_use())
        bench.change(stroke.level, gesture=True)
        if first_start and not any(tile.is_goal for tile in bench.level.tiles_in_use()):
            bench.toolbox.tool = "goal"
            bench.say(_("Click to place a goal."))


def place_portal(bench: Bench, cell: Cell) -> None:
    """Its way in the first time, and its way out the second."""
    way_in, bench.toolbox.portal = bench.toolbox.portal, None
    if not bench.level.contains(cell):
        return
    if way_in is None:
        bench.toolbox.portal = cell
    elif way_in != cell:
        bench.change(edits.paint(bench.level, [way_in], Tile(then="teleport", to=cell)))


def select(bench: Bench, cell: Cell) -> None:
    bench.selected = cell if bench.level.contains(cell) else None
    if bench.selected and bench.tab != "table":
        bench.tab = "cell"


def draw_with_keys(bench: Bench) -> None:
    bench.transport.driving, bench.cursor = False, bench.selected or (0, 0)
    bench.camera.reveal(bench.cursor)
