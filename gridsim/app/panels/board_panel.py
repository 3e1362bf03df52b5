"""The board, with its overlay chips above and its status line below."""

from pygame import FRect, Vector2

from gridsim.app.actions.drawing import BoardInput, scroll
from gridsim.app.commands import COMMANDS
from gridsim.app.model.bench import Bench
from gridsim.app.model.demonstration import Demonstration
from gridsim.app.model.tools import can_be_carried
from gridsim.app.panels.status_line import draw_status_line
from gridsim.app.scenes import scene_of
from gridsim.app.ui import controls
from gridsim.app.ui.rationed import rationed
from gridsim.app.ui.spots import Spot, Ui
from gridsim.draw import board, walker
from gridsim.draw.route import draw_link
from gridsim.draw.scene import Scene
from gridsim.draw.tiles import brush_preview
from gridsim.draw.viewport import Viewport
from gridsim.i18n import _
from gridsim.world.level import FLOOR
from gridsim.world.schema import Cell, Tile
from gridsim.world.tables import greedy_sets

_CHIPS = 48
_STATUS = 34


def draw_board_panel(ui: Ui, bench: Bench, rect: FRect) -> None:
    scene = draw_board_card(ui, bench, FRect(rect.x, rect.y + _CHIPS, rect.w, rect.h - _CHIPS))
    _draw_chips(ui, bench, FRect(rect.x, rect.y, rect.w, _CHIPS), scene)


def draw_board_card(ui: Ui, bench: Bench, card: FRect) -> Scene:
    canvas, snapshot = ui.canvas, bench.snapshot
    path = rationed(ui, "path", snapshot, lambda: snapshot.path, form=id(snapshot.world))
    scene = scene_of(bench, path)
    canvas.card(card)
    ruler = board.RULER + 7 * (len(str(scene.level.shape[0] - 1)) - 1)
    frame = FRect(card.x + ruler, card.y + board.RULER, card.w - ruler - 12, card.h - board.RULER - _STATUS)
    view = bench.camera.look_through(canvas.pixels(frame), scene.level.shape, canvas.scale)
    mouse = ui.remember("board", BoardInput)
    spot = Spot(
        "board",
        frame,
        drag=lambda pointer: mouse.drag(bench, pointer, canvas.scale),
        wheel=lambda wheel: scroll(bench, wheel, _pointer_pixel(ui), canvas.scale),
    )
    hovered = ui.add(spot)
    board.draw_board(canvas, view, scene)
    board.draw_rulers(canvas, view)

    with canvas.clipped(frame):
        if hovered and not (ui.held or bench.cursor):
            _draw_preview(ui, bench, view, view.cell_at(_pointer_pixel(ui)))
        if bench.cursor:
            _draw_preview(ui, bench, view, bench.cursor)
        if bench.selected and (bench.tab in ("cell", "table")):
            outline = canvas.points(view.rect(bench.selected)).inflate(4, 4).move(0.5, 0.5)
            canvas.box(outline, None, ui.theme.ink, radius=4, thickness=2)
        if bench.toolbox.portal:
            _draw_pending_portal(ui, view, bench.toolbox.portal)
        if bench.source == "learned":
            _draw_agent(ui, bench, view)
            _ring_the_agent(ui, bench, view, scene)
    draw_status_line(ui, bench, FRect(card.x + 14, card.bottom - _STATUS, card.w - 22, _STATUS), path, scene)
    return scene


def _pointer_pixel(ui: Ui) -> tuple[float, float]:
    return ui.pointer[0] * ui.canvas.scale, ui.pointer[1] * ui.canvas.scale


def _draw_chips(ui: Ui, bench: Bench, rect: FRect, scene: Scene) -> None:
    overlays, x = bench.overlays, rect.x
    shown = {name: overlays.fill == name for name in ("q", "values", "visits")}
    for name, on in (shown | {"arrows": overlays.arrows, "path": overlays.path, "key": overlays.key}).items():
        command = COMMANDS[name]
        x += 10 if name == "arrows" else 0
        x = controls.chip(ui, name, x, rect.centery, _(command.label), on, command.on(bench), command.tooltip)
    board.draw_legend(ui.canvas, rect.right - 4, rect.centery, scene, min(120, rect.right - x - 84))


def _draw_preview(ui: Ui, bench: Bench, view: Viewport, cell: Cell) -> None:
    tile = bench.toolbox.tile(bench.level)
    if not bench.level.contains(cell):
        return
    if tile is not None and (tile == FLOOR or not can_be_carried(bench.level.tile_at(cell, bench.stage))):
        ui.canvas.surface.blit(brush_preview(tile, view.rect(cell).w, ui.canvas.scale, ui.theme), view.rect(cell))
    ui.canvas.box(ui.canvas.points(view.rect(cell)).inflate(2, 2), None, ui.theme.accent, radius=3, thickness=2)


def _draw_pending_portal(ui: Ui, view: Viewport, way_in: Cell) -> None:
    picture = brush_preview(Tile(then="teleport", to=way_in), view.rect(way_in).w, ui.canvas.scale, ui.theme)
    ui.canvas.surface.blit(picture, view.rect(way_in))
    draw_link(ui.canvas, view, way_in, view.cell_at(_pointer_pixel(ui)))


def _ring_the_agent(ui: Ui, bench: Bench, view: Viewport, scene: Scene) -> None:
    """It stands on its cell's arrow, so if that is wrong it wears the ring."""
    state = bench.snapshot.progress.state
    if scene.best is None or not scene.overlays.key or state < 0 or bench.transport.clock < walker.FADES:
        return
    row = scene.q[state]
    if row.max() > row.min() and greedy_sets(row) & ~scene.best[state]:
        x, y = Vector2(view.middle(bench.snapshot.cell(state))) / ui.canvas.scale
        ui.canvas.dot(x, y, walker.agent_size(view, ui.canvas.scale) / ui.canvas.scale + 3, None, ui.theme.danger)


def _draw_demonstration(ui: Ui, bench: Bench, demonstration: Demonstration, view: Viewport) -> None:
    world, walk, cell = demonstration.world, demonstration.walk, bench.snapshot.cell
    ui.wake_in(0)
    if not walk:
        walker.draw_agent(ui.canvas, view, cell(int(world.starts[0])), colour=ui.theme.future)
        return
    done = min(demonstration.steps_done, len(walk) - 1e-6)
    state, move = walk[int(done)]
    place = Vector2(cell(state)).smoothstep(cell(world.landing.item(state, move.direction)), done % 1)
    walker.draw_agent(ui.canvas, view, (place.x, place.y), move.direction, ui.theme.future)


def _draw_agent(ui: Ui, bench: Bench, view: Viewport) -> None:
    transport, snapshot = bench.transport, bench.snapshot
    if bench.carried_agent:
        walker.draw_agent(ui.canvas, view, bench.carried_agent)
    elif bench.demonstration:
        _draw_demonstration(ui, bench, bench.demonstration, view)
    elif transport.shows_steps:
        walker.draw_step(ui.canvas, view, snapshot, transport.clock, transport.phase)
        if transport.clock < walker.FADES:
            ui.wake_in(0)
    elif snapshot.progress.state >= 0:
        walker.draw_agent(ui.canvas, view, snapshot.cell(snapshot.progress.state))
