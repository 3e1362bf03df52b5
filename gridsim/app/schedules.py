"""A rate's schedule: its name, its numbers and its curve."""

from collections.abc import Callable, Sequence
from functools import partial

from gridsim.agents.named_schedules import (
    SCHEDULE_PARAMETERS,
    SCHEDULES,
    NamedSchedule,
    Rate,
    curve,
    keys_in_use,
    schedule_of,
)
from gridsim.app.actions.appearance import theme_of
from gridsim.app.dialogs.menu import Item, open_menu
from gridsim.app.parameters import parameter_row
from gridsim.app.state.app import App
from gridsim.app.widgets.controls import dropdown, labelled
from gridsim.app.widgets.layout import Children, Column
from gridsim.app.widgets.pictures import ChartView
from gridsim.app.widgets.text import Label
from gridsim.draw.plan_charts import schedule_chart
from gridsim.draw.theme import TINY
from gridsim.i18n import _
from gridsim.world.settings import PARAMETERS, Parameter, Settings

Choose = Callable[[Rate, NamedSchedule], object]
Retune = Callable[[str, object], object]


def schedule_rows(
    app: App, settings: Settings, offered: Sequence[Parameter], choose: Choose, retune: Retune, prefix: str = ""
) -> Children:
    """For each rate whose schedule is among the parameters that are `offered`."""
    rates = [rate for rate, parameters in SCHEDULE_PARAMETERS.items() if parameters[0] in offered]
    return [row for rate in rates for row in _rows(app, settings, rate, choose, retune, prefix)]


def _rows(app: App, settings: Settings, rate: Rate, choose: Choose, retune: Retune, prefix: str) -> Children:
    key, symbol = f"{prefix}{rate}-schedule", PARAMETERS[rate].symbol
    chosen, keys = schedule_of(settings, rate), keys_in_use(settings, rate)
    items = [
        Item(each.name, _(each.title), partial(choose, rate, each), checked=each is chosen) for each in SCHEDULES[rate]
    ]

    def offer() -> None:
        open_menu(app.layers, key, lambda: items, over=app.layers.popover)

    title = _("{rate} schedule").format(rate=symbol)
    axis = _("{rate} by an estimate's updates") if "alpha_power" in keys else _("{rate} by episode")
    chart = ChartView(f"{key}-curve", settings, lambda: schedule_chart(curve(settings, rate), theme_of(app)), height=84)
    return [
        labelled(title, dropdown(key, _(chosen.title), offer, tip=_("How it falls as learning goes on"), height=28)),
        *(parameter_row(PARAMETERS[each], settings, retune, prefix) for each in keys),
        Column([chart, Label(axis.format(rate=symbol), TINY, "muted", "center")], padding=(0, 4))
        if chosen.keys
        else None,
    ]
