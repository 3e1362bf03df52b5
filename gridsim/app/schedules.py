"""A rate's schedule: its name, its numbers and its curve."""

from functools import partial

from gridsim.agents.named_schedules import SCHEDULES, Rate, curve, keys_in_use, schedule_of
from gridsim.app.actions import editing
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
from gridsim.world.settings import PARAMETERS


def schedule_rows(app: App, rate: Rate) -> Children:
    settings, key, symbol = app.session.settings, f"{rate}-schedule", PARAMETERS[rate].symbol
    chosen, keys = schedule_of(settings, rate), keys_in_use(settings, rate)
    items = [
        Item(each.name, _(each.title), partial(editing.choose_schedule, app, rate, each), checked=each is chosen)
        for each in SCHEDULES[rate]
    ]
    choose = partial(open_menu, app.layers, key, lambda: items)
    title = _("{rate} schedule").format(rate=symbol)
    axis = _("{rate} by an estimate's updates") if "alpha_power" in keys else _("{rate} by episode")
    chart = ChartView(f"{key}-curve", settings, lambda: schedule_chart(curve(settings, rate), theme_of(app)), height=84)
    return [
        labelled(title, dropdown(key, _(chosen.title), choose, tip=_("How it falls as learning goes on"), height=28)),
        *(parameter_row(PARAMETERS[each], settings, partial(editing.retune, app)) for each in keys),
        Column([chart, Label(axis.format(rate=symbol), TINY, "muted", "center")], padding=(0, 4))
        if chosen.keys
        else None,
    ]
