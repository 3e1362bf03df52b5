"""The board, with its overlay chips above and its status line below."""

from pygame import FRect

from gridsim.app.bench import Bench
from gridsim.app.commands import COMMANDS, command_button
from gridsim.app.panels.board_input import BoardInput
from gridsim.app.tools import can_be_carried
from gridsim.app.ui import controls
from gridsim.app.ui.rationed import rationed
from gridsim.app.ui.spots import Spot, Ui
from gridsim.draw import board, colours, walker
from gridsim.draw.scene import Scene
from gridsim.draw.theme import SMALL
from gridsim.draw.tiles import brush_preview
from gridsim.draw.viewport import Viewport
from gridsim.i18n import _
from gridsim.learning.greedy import GreedyPath, describe_path
from gridsim.world.level import FLOOR

_CHIPS = 48
_STATUS = 32


def draw_board_panel(ui: Ui, bench: Bench, rect: FRect) -> None:
    canvas, snapshot = ui.canvas, bench.snapshot
    path = rationed(ui, "path", snapshot, lambda: snapshot.path, form=id(snapshot.world))
    scene = _scene(bench, path)
    _draw_chips(ui, bench, FRect(rect.x, rect.y, rect.w, _CHIPS), scene)
    card = FRect(rect.x, rect.y + _CHIPS, rect.w, rect.h - _CHIPS)
    canvas.card(card)
    ruler = board.RULER + 7 * (len(str(scene.level.shape[0] - 1)) - 1)
    frame = FRect(card.x + ruler, card.y + board.RULER, card.w - ruler - 12, card.h - board.RULER - _STATUS)
    view = bench.camera.look_through(canvas.pixels(frame), scene.level.shape, canvas.scale)
    mouse = ui.remember("board", BoardInput)
    spot = Spot(
        "board",
        frame,
        drag=lambda pointer: mouse.drag(bench, pointer, canvas.scale),
        wheel=lambda turns: bench.camera.zoom(turns, _pointer_pixel(ui)),
    )
    hovered = ui.add(spot)
    board.draw_board(canvas, view, scene)
    board.draw_rulers(canvas, view)

    with canvas.clipped(frame):
        if hovered and not ui.held:
            _draw_preview(ui, bench, view)
        if bench.selected and (bench.tab in ("cell", "table")):
            outline = canvas.points(view.rect(bench.selected)).inflate(4, 4).move(0.5, 0.5)
            canvas.box(outline, None, ui.theme.ink, radius=4, thickness=2)
        _draw_agent(ui, bench, view)
    _draw_status(ui, bench, FRect(card.x + 14, card.bottom - _STATUS, card.w - 22, _STATUS), path)


def _scene(bench: Bench, path: GreedyPath) -> Scene:
    """The map is the one being drawn, which may be a moment ahead of the run's."""
    snapshot = bench.snapshot
    level = bench.stroke.level if bench.stroke else bench.level
    if level.shape != snapshot.level.shape:
        level = snapshot.level
    bench.limit = colours.value_limit(snapshot.q, bench.limit)
    limit = colours.visit_limit(snapshot.visits) if bench.overlays.fill == "visits" else bench.limit
    return Scene(
        level, level.stage_at(snapshot.progress.steps), snapshot.q, snapshot.visits, bench.overlays, limit, path
    )


def _pointer_pixel(ui: Ui) -> tuple[float, float]:
    return ui.pointer[0] * ui.canvas.scale, ui.pointer[1] * ui.canvas.scale


def _draw_chips(ui: Ui, bench: Bench, rect: FRect, scene: Scene) -> None:
    overlays, x = bench.overlays, rect.x
    shown = {name: overlays.fill == name for name in ("q", "values", "visits")}
    for name, on in (shown | {"arrows": overlays.arrows, "path": overlays.path}).items():
        command = COMMANDS[name]
        x += 10 if name == "arrows" else 0
        x = controls.chip(ui, name, x, rect.centery, _(command.label), on, command.on(bench), command.tooltip)
    board.draw_legend(ui.canvas, rect.right - 4, rect.centery, scene, min(120, rect.right - x - 84))


def _draw_preview(ui: Ui, bench: Bench, view: Viewport) -> None:
    cell, tile = view.cell_at(_pointer_pixel(ui)), bench.toolbox.tile(bench.level)
    if not bench.level.contains(cell):
        return
    if tile is not None and (tile == FLOOR or not can_be_carried(bench.level.tile_at(cell, bench.stage))):
        ui.canvas.surface.blit(brush_preview(tile, view.rect(cell).w, ui.canvas.scale, ui.theme), view.rect(cell))
    ui.canvas.box(ui.canvas.points(view.rect(cell)).inflate(2, 2), None, ui.theme.accent, radius=3, thickness=2)


def _draw_agent(ui: Ui, bench: Bench, view: Viewport) -> None:
    transport, snapshot = bench.transport, bench.snapshot
    if transport.shows_steps:
        walker.draw_step(ui.canvas, view, snapshot, transport.clock, transport.phase)
        if transport.clock < walker.FADES:
            ui.wake_in(0)
    elif snapshot.progress.state >= 0:
        walker.draw_agent(ui.canvas, view, snapshot.cell(snapshot.progress.state))


def _draw_status(ui: Ui, bench: Bench, rect: FRect, path: GreedyPath) -> None:
    right = rect.right
    for name in ("fit", "zoom-in", "zoom-out"):
        command_button(ui, bench, name, FRect(right - 28, rect.y + 3, 28, 26))
        right -= 28
    resize, size = COMMANDS["resize"], "{} × {}".format(*bench.level.shape)
    width = controls.button_width(ui, size, resize.icon)
    button = FRect(right - width - 4, rect.y + 3, width, 26)
    controls.button(ui, "resize", button, size, resize.on(bench), icon=resize.icon, kind="flat", tip=resize.tooltip)
    if bench.snapshot.progress.steps or path.outcome == "nowhere":
        text, colour = describe_path(path), ui.theme.future if path.outcome == "goal" else ui.theme.muted
    else:
        text, colour = _("Drag on the board to draw, or press Run"), ui.theme.muted
    ui.canvas.text(text, rect.x, rect.centery, SMALL._replace(weight="Medium"), colour, width=button.left - rect.x)
