"""Where each of Plan's panels goes."""

from pygame import FRect

from gridsim.app.learn.headline import Headline
from gridsim.app.learn.tool_rail import tool_rail
from gridsim.app.learn.tray import tray
from gridsim.app.plan.board import PlanBoard
from gridsim.app.plan.side_panel import side_panel
from gridsim.app.plan.transport import transport
from gridsim.app.state.app import App
from gridsim.app.state.planning import PlanState
from gridsim.app.widgets.layout import Column, Row, Widget, card
from gridsim.draw.theme import GAP


def plan_workspace(app: App, plan: PlanState, area: FRect) -> Widget:
    middle = [board_card(app), transport(app, plan, 98 if area.h >= 800 else 76)]
    side = side_panel(app, plan, 322 if area.w >= 1200 else 300) if app.view.side_panel else None
    return Row([tool_rail(app, area), Column(middle, GAP, GAP, grow=1), side], align="stretch", grow=1)


def board_card(app: App) -> Widget:
    return card(Column([Headline(app), PlanBoard(app, grow=1), tray(app)]), 4, grow=1)
