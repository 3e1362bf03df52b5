"""Where each of Learn's panels goes."""

from pygame import FRect

from gridsim.app.learn.advice import advice_card
from gridsim.app.learn.board import Board
from gridsim.app.learn.headline import Headline
from gridsim.app.learn.side_panel import side_panel
from gridsim.app.learn.timeline import large_charts
from gridsim.app.learn.tool_rail import tool_rail
from gridsim.app.learn.transport import transport
from gridsim.app.learn.tray import tray
from gridsim.app.state.app import App
from gridsim.app.widgets.layout import Column, Row, Widget, card
from gridsim.draw.theme import GAP


def learn(app: App, area: FRect) -> Widget:
    advice = advice_card(app, area.h * 0.3)  # above the buttons, which then stay put as it comes and goes
    charts = large_charts(app, min(max(area.h * 0.2, 130), 220) // 1) if app.view.large_charts and not advice else None
    middle = [board_card(app), advice, transport(app, 98 if area.h >= 800 else 76), charts]
    side = side_panel(app, 322 if area.w >= 1400 else 306) if app.view.side_panel else None
    return Row([tool_rail(app, area), Column(middle, GAP, GAP, grow=1), side], align="stretch", grow=1)


def board_card(app: App) -> Widget:
    return card(Column([Headline(app), Board(app, grow=1), tray(app)]), 4, grow=1)
