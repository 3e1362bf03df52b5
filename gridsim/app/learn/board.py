"""The board, with the agent, the brush and the selection on it."""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from pygame import FRect, Vector2

from gridsim.app.actions import camera, pointer
from gridsim.app.scenes import scene_of
from gridsim.app.state.app import App
from gridsim.app.state.demonstration import Demonstration
from gridsim.app.state.stroke import can_be_carried
from gridsim.app.widgets.layout import Widget
from gridsim.app.widgets.regions import HitRegion
from gridsim.app.widgets.ui import Ui
from gridsim.draw import board, walker
from gridsim.draw.approximation import draw_features
from gridsim.draw.canvas import Canvas
from gridsim.draw.cells import NUMBERS_FROM, VALUES_FROM
from gridsim.draw.overlays import FADES
from gridsim.draw.route import draw_link
from gridsim.draw.scene import Scene
from gridsim.draw.tiles import brush_preview
from gridsim.draw.viewport import Viewport
from gridsim.world.blocks import Region
from gridsim.world.level import FLOOR
from gridsim.world.schema import Cell, Tile
from gridsim.world.tables import greedy_sets

# What the ordinary window's panels take of its width and its height, at least.
_AROUND_THE_BOARD = 440, 234


class _Look(NamedTuple):
    """All that the board's picture depends on. While it stays the same, the board is not painted."""

    view: Viewport
    scene: Scene
    on_top: object
    pointed_at: Cell | None
    brush: Tile | None
    inspected: Cell | None
    selected: Region | None
    portal: Cell | None


@dataclass
class Board(Widget):
    app: App

    def place(self, ui: Ui, rect: FRect) -> None:
        ruler = board.RULER + 2 + 7 * (len(str(self.app.session.level.shape[0] - 1)) - 1)
        margin = 4 if self.app.appearance.presenting else 10
        self.place_the_cells(
            ui, FRect(rect.x + ruler, rect.y + board.RULER, rect.w - ruler - margin, rect.h - board.RULER - margin)
        )
        ui.paint_live("rulers", rect, partial(camera.viewport, self.app), board.draw_rulers)

    def place_the_cells(self, ui: Ui, frame: FRect) -> None:
        ui.add(HitRegion("board", frame, drag=partial(pointer.drag, self.app), wheel=partial(pointer.scroll, self.app)))
        draw = partial(self._draw, ui.keep_while_shown("board", board.BoardPainter))
        ui.paint_live("board", frame, partial(self._look, ui), draw, opaque=True)

    def inspected(self) -> Cell | None:
        return self.app.tools.inspected if self.app.view.page in ("cell", "table") else None

    def on_top(self) -> object:
        """All that decides what `draw_on_top` draws, which here is the agent. False if that is nothing."""
        app, session = self.app, self.app.session
        walked = app.view.demonstration and app.view.demonstration.steps_done
        clock = session.playback.clock
        moment = session.snapshot.progress, clock >= FADES, session.shows_steps and (clock, session.playback.phase)
        return app.shows_the_agent and (app.tools.carried_agent, walked, *moment)

    def draw_on_top(self, canvas: Canvas, view: Viewport, scene: Scene) -> None:
        _draw_agent(canvas, self.app, view, scene)

    def _look(self, ui: Ui) -> _Look:
        app, session, tools, view = self.app, self.app.session, self.app.tools, camera.viewport(self.app)
        return _Look(
            view,
            scene_of(app),
            self.on_top(),
            pointed_cell(app, ui),
            tools.tile(session.level) if app.can_draw else None,
            self.inspected(),
            tools.selection.region if tools.selection else None,
            tools.portal,
        )

    def _draw(self, painter: board.BoardPainter, canvas: Canvas, look: _Look) -> None:
        view, theme = look.view, canvas.theme
        if self.app.appearance.presenting or self.app.lesson:
            canvas = Canvas(
                canvas.surface, theme, _scale_for_numbers(canvas, view, look.scene, self.app.appearance.scale)
            )
        board.fill_around(canvas, view, theme.card)
        painter.draw(canvas, view, look.scene)
        if (
            look.pointed_at
            and (self.app.can_draw or self.app.planning)
            and look.scene.level.contains(look.pointed_at)
            and not (look.selected and look.selected.contains(look.pointed_at))
        ):
            _draw_brush(canvas, look, look.pointed_at)
        if look.pointed_at:
            _draw_features(canvas, self.app, look, look.pointed_at)
        if look.inspected:
            canvas.box(canvas.points(view.rect(look.inspected)).inflate(2, 2), None, theme.ink, radius=4, thickness=2)
        if look.selected:
            outline = canvas.points(view.rect(look.selected[:2], *look.selected[2:]))
            canvas.box(outline.inflate(-5, -5), None, theme.card, radius=0, thickness=2)
            canvas.box(outline, None, theme.accent, radius=0, thickness=3)
        if look.portal:
            picture = brush_preview(
                Tile(then="teleport", to=look.portal), view.rect(look.portal).w, canvas.scale, theme
            )
            canvas.surface.blit(picture, view.rect(look.portal))
            draw_link(canvas, view, look.portal, look.pointed_at or look.portal)
        if look.on_top:
            self.draw_on_top(canvas, view, look.scene)


def pointed_cell(app: App, ui: Ui) -> Cell | None:
    """By the keyboard's cursor or the mouse. It may be off the map."""
    under_the_mouse = camera.viewport(app).cell_at((ui.pointer[0] * ui.canvas.scale, ui.pointer[1] * ui.canvas.scale))
    hovering = ui.hovered == "board" and (not ui.held or app.tools.portal)
    return app.tools.cursor or (under_the_mouse if hovering else None)


def _scale_for_numbers(canvas: Canvas, view: Viewport, scene: Scene, usual_scale: float) -> float:
    """Large type must not cost the numbers that the ordinary window would show, so the board's may be smaller."""
    rows, cols = view.shape
    width, height = (
        side / usual_scale - taken for side, taken in zip(canvas.surface.size, _AROUND_THE_BOARD, strict=True)
    )
    usual_side = max(min(width / cols, height / rows), view.size / usual_scale)
    shown_from, room = (NUMBERS_FROM, 74) if scene.overlays.fill == "q" else (VALUES_FROM, 40)
    return min(canvas.scale, view.size / room) if usual_side >= shown_from else canvas.scale


def _draw_brush(canvas: Canvas, look: _Look, cell: Cell) -> None:
    rect, under = look.view.rect(cell), look.scene.level.tile_at(cell, look.scene.stage)
    if look.brush and (look.brush == FLOOR or not can_be_carried(under)):
        canvas.surface.blit(brush_preview(look.brush, rect.w, canvas.scale, canvas.theme), rect)
    canvas.box(canvas.points(rect).inflate(-3, -3), None, canvas.theme.card, radius=2, thickness=2)
    canvas.box(canvas.points(rect).inflate(1, 1), None, canvas.theme.accent, radius=3, thickness=2)


def _draw_features(canvas: Canvas, app: App, look: _Look, cell: Cell) -> None:
    snapshot = app.session.snapshot
    if snapshot.approximation and app.shows_the_agent and snapshot.level.contains(cell):
        state = snapshot.state(cell, look.scene.collected)
        draw_features(canvas, look.view, snapshot.world.space, snapshot.approximation, state)


def _draw_agent(canvas: Canvas, app: App, view: Viewport, scene: Scene) -> None:
    session, snapshot, state = app.session, app.session.snapshot, app.session.snapshot.progress.state
    if app.tools.carried_agent:
        walker.draw_agent(canvas, view, app.tools.carried_agent, scene)
        return
    if app.view.demonstration:
        _draw_demonstration(canvas, app.view.demonstration, view, scene)
        return
    if session.shows_steps:
        walker.draw_step(canvas, view, snapshot, session.playback.clock, session.playback.phase, scene)
    elif state >= 0:
        walker.draw_agent(canvas, view, snapshot.cell(state), scene)
    # It stands on its cell's arrow, so if that is wrong it wears the ring.
    if (
        scene.key is not None
        and state >= 0
        and session.playback.clock >= FADES
        and snapshot.collected == scene.collected
    ):
        row = scene.q[state]
        if row.max() > row.min() and greedy_sets(row) & ~scene.key[state]:
            middle, size = walker.agent_disc(view, canvas.scale, snapshot.cell(state), scene)
            x, y = Vector2(middle) / canvas.scale
            canvas.dot(x, y, size / canvas.scale + 3, None, canvas.theme.danger)


def _draw_demonstration(canvas: Canvas, demonstration: Demonstration, view: Viewport, over: Scene) -> None:
    world, walk, cell = demonstration.world, demonstration.walk, demonstration.world.space.decode
    if not walk:
        walker.draw_agent(canvas, view, cell(int(world.starts[0])), over, colour=canvas.theme.future)
        return
    done = min(demonstration.steps_done, len(walk) - 1e-6)
    state, move = walk[int(done)]
    place = Vector2(cell(state)).smoothstep(cell(world.landing.item(state, move.direction)), done % 1)
    walker.draw_agent(canvas, view, (place.x, place.y), over, move.direction, canvas.theme.future)
