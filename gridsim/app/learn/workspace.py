"""Where each of Learn's panels goes, in the window and in Present."""

from pygame import FRect

from gridsim.app.commands import COMMANDS
from gridsim.app.learn.advice import advice_card
from gridsim.app.learn.agent_page import rate_slider
from gridsim.app.learn.board import Board
from gridsim.app.learn.headline import headline
from gridsim.app.learn.side_panel import side_panel
from gridsim.app.learn.step_card import step_card
from gridsim.app.learn.timeline import large_charts, small_chart
from gridsim.app.learn.tool_rail import tool_rail
from gridsim.app.learn.transport import transport
from gridsim.app.learn.tray import tray
from gridsim.app.state.app import App
from gridsim.app.widgets.controls import button
from gridsim.app.widgets.layout import Column, Row, Widget, card, rule
from gridsim.app.widgets.text import Label
from gridsim.draw.theme import FIGURE, GAP, LABEL
from gridsim.explain import numbers
from gridsim.i18n import _
from gridsim.world.settings import RATES

# At 1080p this makes the smallest text 24 pixels.
PRESENT_SIZE = (864, 486)
PRESENT_SIDE, PRESENT_GAP = 306, 6


def learn(app: App, area: FRect) -> Widget:
    charts = large_charts(app, min(max(area.h * 0.2, 130), 220) // 1) if app.view.large_charts else None
    middle = [_board_card(app), transport(app, 98 if area.h >= 800 else 76), advice_card(app, area.h * 0.3) or charts]
    side = side_panel(app, 322 if area.w >= 1400 else 306) if app.view.side_panel else None
    return Row([tool_rail(app, area), Column(middle, GAP, GAP, grow=1), side], align="stretch", grow=1)


def present(app: App) -> Widget:
    """Only what a class needs, large enough for the back of the room."""
    rates, can_be_set = app.session.snapshot.rates, app.session.snapshot.agent.parameters
    sliders: list[Widget] = [
        Row(
            [
                Label(each.symbol, FIGURE, width=16),
                Label(numbers.plain(rates[each.name], 3), LABEL, width=46),
                rate_slider(app, each, rates[each.name]) if each in can_be_set else None,
            ],
            height=23,
        )
        for each in RATES
        if each in can_be_set or each.name in app.session.snapshot.agent.own_keys
    ]
    top = Row([Column(sliders, grow=1), leave_present(app)], gap=4, padding=(10, 6), align="top")
    side = [
        card(Column([top, rule(), Column([step_card(app)], padding=(10, 6))])),
        card(small_chart(app), (10, 6), grow=1),
    ]
    left = Column([_board_card(app), transport(app, 50), advice_card(app, 150)], PRESENT_GAP, grow=1)
    return Row([left, Column(side, PRESENT_GAP, width=PRESENT_SIDE)], PRESENT_GAP, PRESENT_GAP, "stretch")


def leave_present(app: App) -> Widget:
    return button(
        "present", "", COMMANDS["present"].on(app), "flat", icon="x", tip=_("Stop presenting") + " (Esc)", height=28
    )


def _board_card(app: App) -> Widget:
    return card(Column([headline(app), Board(app, grow=1), tray(app)]), 4, grow=1)
