"""Present: only what a class needs, large enough for the back of the room."""

from functools import partial

from pygame import FRect

from gridsim.app.commands import COMMANDS
from gridsim.app.model.bench import Bench
from gridsim.app.panels import step_card
from gridsim.app.panels.agent_tab import slide_rate
from gridsim.app.panels.board_panel import draw_board_card
from gridsim.app.panels.chart_panel import draw_chart_panel
from gridsim.app.panels.transport_bar import draw_transport_bar
from gridsim.app.ui import controls
from gridsim.app.ui.spots import Ui
from gridsim.app.words.settings import SETTINGS
from gridsim.draw.shapes import Point
from gridsim.draw.theme import FIGURE, LABEL
from gridsim.explain import numbers
from gridsim.i18n import _

# At 1080p this makes the smallest text 24 pixels.
SIZE = (864, 486)
_SIDE, _GAP = 318, 6


def draw_presentation(ui: Ui, bench: Bench) -> Point:
    canvas, page = ui.canvas, ui.canvas.area.inflate(-2 * _GAP, -2 * _GAP)
    canvas.fill(canvas.area, ui.theme.page)
    side = FRect(page.right - _SIDE, page.y, _SIDE, 86 + step_card.HEIGHT)
    transport = FRect(page.x, page.bottom - 50, page.w - _SIDE - _GAP, 50)
    draw_board_card(ui, bench, FRect(page.x, page.y, transport.w, page.h - transport.h - _GAP))
    draw_transport_bar(ui, bench, transport, ("back", "step", "episode", "reset"))

    canvas.card(side)
    in_force = bench.snapshot.rates
    for place, key in enumerate(("alpha", "gamma", "epsilon")):
        y, value = side.y + 20 + 25 * place, in_force[key]
        canvas.text(SETTINGS[key].symbol, side.x + 14, y - 1, FIGURE)
        canvas.text(numbers.plain(value, 3), side.x + 32, y, LABEL)
        if not bench.own or key in bench.own.built.arguments:
            track = FRect(side.x + 76, y - 10, side.w - 124, 20)
            controls.slider(ui, key, track, value, partial(slide_rate, bench, key), tip=_(SETTINGS[key].meaning))
    leave = FRect(side.right - 36, side.y + 6, 30, 30)
    controls.button(
        ui,
        "present",
        leave,
        "",
        COMMANDS["present"].on(bench),
        icon="x",
        kind="flat",
        tip=_("Stop presenting") + " (Esc)",
    )
    canvas.rule(side.x, side.y + 86, side.w)
    step_card.draw_step_card(ui, bench, FRect(side.x + 10, side.y + 86, side.w - 20, step_card.HEIGHT))
    draw_chart_panel(ui, bench, FRect(side.x, side.bottom + _GAP, side.w, page.bottom - side.bottom - _GAP))
    return transport.centerx, transport.top - 40
