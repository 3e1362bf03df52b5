"""Where each of Plan's panels goes, in the window and in Present."""

from pygame import FRect

from gridsim.app.learn.headline import headline
from gridsim.app.learn.tool_rail import tool_rail
from gridsim.app.learn.tray import tray
from gridsim.app.learn.workspace import PRESENT_GAP, PRESENT_SIDE, leave_present
from gridsim.app.plan.backup_card import backup_card
from gridsim.app.plan.board import PlanBoard
from gridsim.app.plan.side_panel import method_chooser, side_panel
from gridsim.app.plan.transport import transport
from gridsim.app.state.app import App
from gridsim.app.state.planning import PlanState
from gridsim.app.widgets.layout import Column, Row, Widget, card, rule, spacer
from gridsim.app.widgets.scroll import Scroll
from gridsim.draw.theme import GAP


def plan_workspace(app: App, plan: PlanState, area: FRect) -> Widget:
    middle = [_board_card(app), transport(app, plan, 98 if area.h >= 800 else 76)]
    side = side_panel(app, plan, 322 if area.w >= 1200 else 300) if app.view.side_panel else None
    return Row([tool_rail(app, area), Column(middle, GAP, GAP, grow=1), side], align="stretch", grow=1)


def present_plan(app: App, plan: PlanState) -> Widget:
    top = Row([method_chooser(app, plan), spacer(), leave_present(app)], padding=(8, 4))
    backup = Scroll("backup", Column([backup_card(app, plan)], padding=(12, 6)), grow=1)
    side = Column([card(Column([top, rule(), backup]), 1, grow=1)], width=PRESENT_SIDE)
    left = Column([_board_card(app), transport(app, plan, 50)], PRESENT_GAP, grow=1)
    return Row([left, side], PRESENT_GAP, PRESENT_GAP, "stretch")


def _board_card(app: App) -> Widget:
    return card(Column([headline(app), PlanBoard(app, grow=1), tray(app)]), 4, grow=1)
