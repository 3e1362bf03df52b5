"""Present: each workspace with only what a class needs, large enough for the back of the room."""

from functools import partial

from pygame import FRect

from gridsim.app.actions import drawing
from gridsim.app.commands import COMMANDS, command_button
from gridsim.app.compare.workspace import compare
from gridsim.app.dialogs.menu import Entries, Item, open_menu
from gridsim.app.learn import workspace as learn
from gridsim.app.learn.advice import advice_card
from gridsim.app.learn.agent_page import agent_chooser
from gridsim.app.learn.step_card import step_card, working_box
from gridsim.app.learn.timeline import small_chart
from gridsim.app.learn.transport import transport
from gridsim.app.parameters import slider_row
from gridsim.app.plan import transport as plan_transport
from gridsim.app.plan import workspace as plan_workspace
from gridsim.app.plan.backup_card import backup_card
from gridsim.app.plan.side_panel import SLIDERS, method_chooser, phases
from gridsim.app.state.app import App
from gridsim.app.state.planning import PlanState
from gridsim.app.state.tools import MAIN_TOOLS, POLICY, TOOLS
from gridsim.app.top_bar import workspace_tabs
from gridsim.app.widgets.controls import button, dropdown
from gridsim.app.widgets.layout import Column, Row, Widget, card, rule
from gridsim.app.widgets.scroll import Scroll
from gridsim.draw.theme import FIGURE
from gridsim.i18n import _
from gridsim.world.settings import RATES

# At 1080p this makes the smallest text 24 pixels.
PRESENT_SIZE = (864, 486)
_SIDE, _STRIP, _TRANSPORT, _GAP = 306, 104, 46, 5


def present(app: App, area: FRect) -> Widget:
    if app.comparing:
        content = compare(app, app.comparing, _GAP)
    else:
        content = _plan(app, app.planning) if app.planning else _learn(app, area)
    return Column([_bar(app), content, Widget(height=_GAP)], padding=(_GAP, 0))


def _bar(app: App) -> Widget:
    levels = COMMANDS["levels"]
    level = dropdown(
        "levels", app.session.level.words("name"), levels.on(app), "flat", tip=levels.tooltip(app), style=FIGURE
    )
    who = method_chooser(app, app.planning) if app.planning else None if app.comparing else agent_chooser(app)
    leave = button("present", "", COMMANDS["present"].on(app), "flat", icon="x", tip=_("Stop presenting") + " (Esc)")
    right = [
        None if app.comparing else _brush_menu(app),
        workspace_tabs(app, large=False),
        command_button(app, "lessons"),
        leave,
    ]
    return Row([Row([level, who], gap=12, grow=1), *right], gap=6, height=34)


def _brush_menu(app: App) -> Widget:
    def entries() -> Entries:
        tools = [*MAIN_TOOLS[1:], *[POLICY] * bool(app.planning)]
        return [
            Item("nothing", _("Nothing"), partial(drawing.arm, app, None), checked=not in_hand),
            *(
                Item(each.name, _(each.label), partial(drawing.arm, app, each.name), each.icon, checked=each is in_hand)
                for each in tools
            ),
        ]

    in_hand = TOOLS[app.tools.tool] if app.tools.armed else None
    return dropdown(
        "brush",
        _(in_hand.label) if in_hand else _("Draw"),
        partial(open_menu, app.layers, "brush", entries),
        "selected" if in_hand else "flat",
        icon=in_hand.icon if in_hand else "pencil",
        tip=_("A click on the board draws only once you pick a brush here"),
    )


def _learn(app: App, area: FRect) -> Widget:
    """A wide map has the panels under it, and any other has them beside it."""
    (rows, cols), agent = app.session.snapshot.level.shape, app.session.snapshot.agent
    height = area.h - 120
    beside = min((area.w - _SIDE - 50) / cols, (height - _TRANSPORT) / rows)
    is_wide = min((area.w - 50) / cols, (height - _STRIP) / rows) > 1.1 * beside
    rates = [each for each in RATES if each in agent.parameters or each.name in agent.own_keys]
    sliders = [slider_row(app, each, grow=is_wide) for each in rates]
    board, buttons, advice = learn.board_card(app), transport(app, _TRANSPORT), advice_card(app, 150)
    chart = card(small_chart(app), (10, 6), grow=1)
    if is_wide:
        shows_the_chart = app.view.large_charts or app.session.report.is_hurrying
        ruled = [part for slider in sliders for part in (rule(upright=True), slider)][1:]
        left = Column([buttons, card(Row(ruled, gap=10, align="stretch"), (14, 8), grow=1)], _GAP, grow=1)
        right = Column([chart if shows_the_chart else card(working_box(app, 1, "card"), 1, grow=1)], width=_SIDE)
        return Column([board, advice, Row([left, right], _GAP, align="stretch", height=_STRIP)], _GAP, grow=1)
    step = [] if app.view.large_charts else [rule(), Column([step_card(app)], padding=(10, 4))]
    side = Column([card(Column([Column(sliders, padding=(10, 4)), *step])), chart], _GAP, width=_SIDE)
    return Row([Column([board, advice, buttons], _GAP, grow=1), side], _GAP, align="stretch", grow=1)


def _plan(app: App, plan: PlanState) -> Widget:
    sliders = [slider_row(app, each, titled=True) for each in SLIDERS]
    controls = Column([phases(plan) if plan.how.method == "policy-iteration" else None, *sliders], padding=(12, 6))
    backup = Scroll("backup", Column([backup_card(app, plan)], padding=(12, 4)), grow=1)
    side = Column([card(Column([backup, rule(), controls]), 1, grow=1)], width=_SIDE)
    left = Column([plan_workspace.board_card(app), plan_transport.transport(app, plan, _TRANSPORT)], _GAP, grow=1)
    return Row([left, side], _GAP, align="stretch", grow=1)
