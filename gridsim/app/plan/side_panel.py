"""The right side of Plan: a cell's backup, the method and the three sliders, or the settings behind them."""

from functools import partial

from gridsim.app.actions import editing, planning
from gridsim.app.commands import command_button
from gridsim.app.dialogs.brush_options import policy_sources
from gridsim.app.dialogs.menu import Entries, Item, open_menu
from gridsim.app.learn.side_panel import MARGIN, beside_the_board, settings_link
from gridsim.app.learn.world_page import world_page
from gridsim.app.parameters import slider
from gridsim.app.plan.backup_card import backup_card
from gridsim.app.state.app import App
from gridsim.app.state.planning import PlanState
from gridsim.app.widgets.controls import Field, Segments, as_typed, button, dropdown, labelled
from gridsim.app.widgets.layout import Box, Children, Column, Row, Widget, rule
from gridsim.app.widgets.regions import Text
from gridsim.app.widgets.scroll import Scroll
from gridsim.app.widgets.text import Icon, Label
from gridsim.draw.theme import FIGURE, HEADING, LABEL, SMALL, Style
from gridsim.explain import numbers
from gridsim.explain.plans import METHOD_TITLES
from gridsim.i18n import _
from gridsim.world.settings import GAMMA, RULES, Parameter

SLIDERS = (GAMMA, RULES["step_reward"], RULES["slip"])


def side_panel(app: App, plan: PlanState, width: float) -> Widget:
    fold = command_button(app, "side-panel", height=28)
    return beside_the_board((_settings if plan.shows_settings else _first_page)(app, plan, fold), width)


def method_chooser(app: App, plan: PlanState) -> Widget:
    def entries() -> Entries:
        return [
            Item(
                method,
                _(title),
                partial(planning.set_option, plan, "method", method),
                checked=method == plan.how.method,
            )
            for method, title in METHOD_TITLES.items()
        ]

    choose = partial(open_menu, app.layers, "method", entries)
    return dropdown(
        "method", _(METHOD_TITLES[plan.how.method]), choose, "flat", tip=_("How to plan"), style=Style(15, "SemiBold")
    )


def _first_page(app: App, plan: PlanState, fold: Widget) -> Widget:
    level, method = app.session.level, plan.how.method
    controls = [
        Row([method_chooser(app, plan)], padding=(-6, 0)),
        phases(plan) if method == "policy-iteration" else None,
        policy_sources(app) if method != "value-iteration" else None,
        *(_slider(app, each, level.keys[each.name]) for each in SLIDERS),
    ]
    parts = [
        Column([backup_card(app, plan, fold)], padding=(MARGIN, 10)),
        rule(),
        Column(controls, padding=(MARGIN, 8)),
    ]
    tip = _("In place or from two arrays, when to stop, and the world's rules")
    more = settings_link(_("All settings, and the world"), partial(planning.show_settings, plan, True), tip)
    return Column([Scroll("plan", Column(parts), grow=1), more])


def phases(plan: PlanState) -> Widget:
    frame = plan.frame
    improving = frame.is_improvement if frame and frame.now.sweeps else None
    pills = [
        Box(
            Label(name, SMALL, "on_accent" if on else "muted", "center"),
            "accent" if on else "well",
            radius=10,
            grow=1,
            height=22,
        )
        for name, on in ((_("evaluate"), improving is False), (_("improve"), improving))
    ]
    return Row([pills[0], Icon("refresh-cw", side=13), pills[1]], gap=6, height=26)


def _slider(app: App, parameter: Parameter, value: float) -> Widget:
    header = [
        Label(parameter.symbol, FIGURE, width=12),
        Label(_(parameter.title), LABEL, grow=1),
        Label(numbers.plain(value), LABEL),
    ]
    return Column([Row(header, gap=6, height=24), Row([slider(app, parameter, value)])], padding=(0, 3))


def _settings(app: App, plan: PlanState, fold: Widget) -> Widget:
    def field(key: str, label: str, tip: str, placeholder: str = "") -> Widget:
        text = Text(as_typed(getattr(plan.how, key)), partial(planning.set_option, plan, key))
        return labelled(label, Field(f"plan-{key}", text, tip, placeholder))

    back = button(
        "plan-back",
        "",
        partial(planning.show_settings, plan, False),
        "flat",
        icon="chevron-left",
        tip=_("Back to the backup"),
        height=28,
    )
    ways, tip = (
        {False: _("Two arrays"), True: _("In place")},
        _("A backup reads the last sweep's values, or the newest"),
    )
    gamma = Text(as_typed(app.session.level.settings.gamma), partial(editing.set_key, app, "gamma"))
    rows: Children = [
        labelled(
            _("Kind of sweep"),
            Segments("in-place", ways, plan.how.in_place, partial(planning.set_option, plan, "in_place"), tip),
        ),
        labelled(GAMMA.label, Field("gamma-entry", gamma, _(GAMMA.meaning))),
        field("theta", _("θ  Threshold"), _("Values have settled when none changes by this much")),
        field(
            "eval_sweeps",
            _("Sweeps in a round"),
            _("The most before policy iteration improves its policy"),
            _("no limit"),
        ),
        field("epsilon", _("ε  Random moves"), _("Mixes this much chance of any action into the policy")),
        Column([rule()], padding=(0, 8)),
        *world_page(app),
    ]
    title = Row([back, Label(_("Settings"), HEADING, grow=1), fold], gap=3, padding=(6, 10))
    return Column([title, Scroll("plan-settings", Column(rows, padding=(MARGIN, 6)), grow=1)])
