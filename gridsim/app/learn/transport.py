"""Run, Step and the rest, the speed, and the timeline."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from gridsim.app.actions import running
from gridsim.app.commands import COMMANDS, command_button, command_item, run_button
from gridsim.app.dialogs.menu import Entries, Item, open_menu
from gridsim.app.learn.step_card import STEP_MODES
from gridsim.app.learn.timeline import counters, small_chart
from gridsim.app.speed_slider import speed_slider
from gridsim.app.state.app import App
from gridsim.app.widgets.controls import button
from gridsim.app.widgets.layout import Responsive, Row, Widget, card, rule, spacer
from gridsim.i18n import _


def transport(app: App, height: float) -> Widget:
    with_chart = not (app.view.large_charts or app.appearance.presenting)
    row = partial(transport_row, app, partial(_more, app), small_chart(app) if with_chart else None, counters(app))
    return card(Responsive(row), height=height if with_chart else min(height, 58))


def transport_row(app: App, entries: Callable[[], Entries], chart: Widget | None, count: Widget, rect: FRect) -> Widget:
    """`entries` are those of its menu. Without a chart it shows the `count`."""
    roomy, side = rect.w >= 800, 40 if rect.h >= 90 else 34
    more = partial(open_menu, app.layers, "run-to", entries)
    step, plan = COMMANDS["step"], app.planning
    step_label = _(step.label) if not plan else _("One cell") if plan.by_cell else _("One sweep")
    buttons = [
        run_button(app, side),
        command_button(app, "back", "outlined", height=side),
        button("step", step_label * roomy, step.on(app), icon=step.icon, tip=step.tooltip(app), height=side),
        button(
            "run-to",
            "",
            more,
            icon="chevron-down",
            tip=_("To the end, a cell at a time, or in place")
            if plan
            else _("Run until something happens, drive it, or step in parts"),
            height=side,
        ),
        command_button(app, "reset", "outlined", height=side),
    ]
    controls = Row(
        [Row(buttons, gap=7 if roomy else 5), speed_slider(app, 104 if roomy else 92)], gap=20 if roomy else 12
    )
    if not chart:
        return Row([controls, spacer(), count], gap=8, padding=(10, 0))
    return Row(
        [controls, rule(upright=True), chart],
        gap=16 if roomy else 8,
        padding=(14 if roomy else 8, 8),
        align="stretch",
    )


def _more(app: App) -> Entries:
    item = partial(command_item, app)
    modes = [
        Item(
            f"mode:{mode}",
            _(label),
            partial(running.set_step_mode, app, mode),
            tip=_(tip),
            checked=mode == app.session.playback.mode,
        )
        for mode, (label, tip) in STEP_MODES.items()
    ]
    return [
        *map(item, ("episode", "to-reward", "to-arrow", "to-goal", "until-learned")),
        "", *map(item, ("demonstrate", "drive")),
        _("Step"), *modes,
        "", *(item(name, keeps_open=True) for name in ("faster", "slower", "top-speed", "auto-speed")),
    ]  # fmt: skip
