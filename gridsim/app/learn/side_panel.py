"""The right side: this step and the three rates, or one of the pages behind them."""

from functools import partial

from gridsim.app.actions import viewing
from gridsim.app.commands import command_button
from gridsim.app.learn.agent_page import agent_page, main_settings
from gridsim.app.learn.cell_page import cell_page
from gridsim.app.learn.model_card import model_card
from gridsim.app.learn.step_card import step_card
from gridsim.app.learn.table_page import table_page
from gridsim.app.learn.world_page import world_page
from gridsim.app.state.app import App
from gridsim.app.widgets.controls import Pressable, Segments, button
from gridsim.app.widgets.layout import Box, Column, Row, Widget, rule, spacer
from gridsim.app.widgets.regions import Action
from gridsim.app.widgets.scroll import Scroll
from gridsim.app.widgets.text import Icon, Label
from gridsim.draw.theme import LABEL
from gridsim.i18n import N_, _

MARGIN = 20
_PAGES = {
    "agent": (N_("Agent"), N_("How the agent learns")),
    "world": (N_("World"), N_("The rules, the size and the name")),
    "cell": (N_("Cell"), N_("One cell, close up")),
    "table": (N_("Q-table"), N_("A row for each cell, a column for each move")),
}
_FORMS = {"agent": agent_page, "world": world_page, "cell": cell_page}


def side_panel(app: App, width: float) -> Widget:
    fold = command_button(app, "side-panel", height=28)
    content = _first_page(app, fold) if app.view.page == "step" else _other_page(app, fold)
    return beside_the_board(content, width)


def beside_the_board(content: Widget, width: float) -> Widget:
    return Row([rule(upright=True), Box(content, radius=0, width=width - 1)], align="stretch")


def settings_link(label: str, act: Action, tip: str) -> Widget:
    link = Row([Icon("sliders-horizontal"), Label(label, LABEL, "muted")], gap=8)
    return Column([Pressable("settings", link, act, tip=tip, padding=(10, 0), height=34)], padding=(MARGIN - 10, 8))


def _first_page(app: App, fold: Widget) -> Widget:
    tip = _("Decay, seed, rewards, slip, a cell close up, and the Q-table")
    parts = [
        Column([step_card(app, fold), model_card(app)], padding=(MARGIN, 12)),
        rule(),
        Column(main_settings(app, typed=False), padding=(MARGIN, 10)),
        spacer(),
    ]
    more = settings_link(_("All settings, the world and the table"), partial(viewing.turn_to, app, "agent"), tip)
    return Column([Scroll("step", Column(parts), grow=1), more])


def _other_page(app: App, fold: Widget) -> Widget:
    page = app.view.page
    labels, tips = ({name: _(words[part]) for name, words in _PAGES.items()} for part in (0, 1))
    back = button(
        "tab:step",
        "",
        partial(viewing.turn_to, app, "step"),
        "flat",
        icon="chevron-left",
        tip=_("Back to this step"),
        height=28,
    )
    tabs = Row(
        [back, Segments("tab", labels, page, partial(viewing.turn_to, app), tips=tips, grow=1, height=30), fold],
        gap=3,
        padding=(6, 10),
    )
    if page == "table":
        return Column([tabs, table_page(app), rule(), Column([step_card(app)], padding=(MARGIN, 10))])
    return Column([tabs, Scroll(page, Column(_FORMS[page](app), padding=(MARGIN, 6)), grow=1)])
