"""Run, Sweep and the rest, and the chart of each sweep's largest change, which is also the timeline."""

from functools import partial

from pygame import FRect

from gridsim.app.actions import planning
from gridsim.app.actions.appearance import theme_of
from gridsim.app.commands import command_item
from gridsim.app.dialogs.menu import Entries, Item
from gridsim.app.learn.timeline import place_playhead
from gridsim.app.learn.transport import transport_row
from gridsim.app.state.app import App
from gridsim.app.state.planning import PlanState
from gridsim.app.widgets.layout import Column, Responsive, Row, Widget, card
from gridsim.app.widgets.pictures import ChartView
from gridsim.app.widgets.regions import HitRegion, Pointer
from gridsim.app.widgets.text import Label
from gridsim.app.widgets.ui import Ui
from gridsim.draw.chart import Chart
from gridsim.draw.plan_charts import changes_chart
from gridsim.draw.theme import SMALL, Theme
from gridsim.explain import numbers
from gridsim.i18n import _


def transport(app: App, plan: PlanState, height: float) -> Widget:
    chart = None if app.appearance.presenting else _timeline(plan, theme_of(app))
    return card(
        Responsive(partial(transport_row, app, partial(_more, app, plan), chart, _counter(plan))), height=height
    )


def _more(app: App, plan: PlanState) -> Entries:
    steps = {False: _("A sweep at a time"), True: _("A cell at a time")}
    reads = {False: _("From two arrays"), True: _("In place")}
    return [
        *(command_item(app, name) for name in ("to-improvement", "to-the-end")),
        _("Step"),
        *(
            Item(f"by-cell:{on}", label, partial(planning.step_by_cell, plan, on), checked=on == plan.by_cell)
            for on, label in steps.items()
        ),
        _("Kind of sweep"),
        *(
            Item(
                f"in-place:{on}",
                label,
                partial(planning.set_option, plan, "in_place", on),
                checked=on == plan.how.in_place,
            )
            for on, label in reads.items()
        ),
        "",
        *(command_item(app, name, keeps_open=True) for name in ("faster", "slower", "top-speed")),
    ]


def _counter(plan: PlanState) -> Label:
    frame = plan.frame
    words = _("sweep {count}").format(count=f"{frame.now.sweeps:,}") if frame and not frame.exact else ""
    return Label(words, SMALL, "muted", "right")


def _timeline(plan: PlanState, theme: Theme) -> Widget:
    frame, entries = plan.frame, plan.report.entries
    whole = frame and frame.position.cells is None and frame.now.sweeps > frame.before.sweeps
    change = numbers.plain(frame.now.delta, 2) if frame and whole else ""
    header = [
        Label(_("Largest change"), SMALL._replace(weight="SemiBold")),
        Label(change, SMALL, "muted", grow=1),
        _counter(plan),
    ]
    chart: Widget = Widget(grow=1)
    if frame and len(entries) > 1:
        now = frame.position.iterate
        make = partial(changes_chart, entries, now, plan.how.theta, theme)
        chart = ChartView(
            "chart", (frame.plan, len(entries), now), make, "", partial(_place_playhead, plan, now), grow=1
        )
    return Column([Row(header, gap=6, height=20), chart], grow=1)


def _place_playhead(plan: PlanState, now: int, ui: Ui, area: FRect, chart: Chart) -> None:
    def seek(pointer: Pointer) -> None:
        if pointer.phase != "release":
            planning.seek(plan, round(chart.value_at(area, pointer.x)))

    ui.add(HitRegion("chart", area, drag=seek, tip=_("Drag to go to a sweep. Each power of ten is the same height")))
    place_playhead(ui, area, chart, now)
