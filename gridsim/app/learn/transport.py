"""Run, Step and the rest, the speed, and the timeline."""

from functools import partial

from pygame import FRect

from gridsim.app.actions import running
from gridsim.app.commands import COMMANDS, command_button, command_item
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
    return card(Responsive(partial(_row, app, with_chart)), height=height if with_chart else min(height, 58))


def _row(app: App, with_chart: bool, rect: FRect) -> Widget:
    run, roomy, side = COMMANDS["run"], rect.w >= 800, 40 if rect.h >= 90 else 34
    playing = app.view.planning.playing if app.view.planning else app.session.report.running
    label, icon = (_("Pause"), "pause") if playing else (_("Run"), "play")
    more = partial(open_menu, app.layers, "run-to", partial(_more, app))
    buttons = [
        button("run", label, run.on(app), "primary", icon=icon, tip=run.tooltip(app), width=94, height=side),
        command_button(app, "back", "outlined", height=side),
        command_button(app, "step", "outlined", labelled=roomy, height=side),
        button(
            "run-to",
            "",
            more,
            icon="chevron-down",
            tip=_("Run until something happens, drive it, or step in parts"),
            height=side,
        ),
        command_button(app, "reset", "outlined", height=side),
    ]
    controls = Row(
        [Row(buttons, gap=7 if roomy else 5), speed_slider(app, 104 if roomy else 92)], gap=20 if roomy else 12
    )
    if not with_chart:
        return Row([controls, spacer(), counters(app)], gap=8, padding=(10, 0))
    return Row(
        [controls, rule(upright=True), small_chart(app)],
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
