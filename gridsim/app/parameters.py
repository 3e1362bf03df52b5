"""A row of a form for any of an agent's parameters, which Learn and Compare share."""

from collections.abc import Callable
from functools import partial

from gridsim.agents.kinds import value_in_force
from gridsim.app.widgets.controls import Field, Segments, Switch, as_typed, labelled
from gridsim.app.widgets.layout import Column, Row, Widget
from gridsim.app.widgets.regions import Text
from gridsim.app.widgets.text import Label
from gridsim.i18n import _
from gridsim.world.settings import Parameter, Settings


def parameter_row(
    parameter: Parameter, settings: Settings, retune: Callable[[str, object], object], prefix: str = ""
) -> Widget:
    key, value, change, tip = (
        prefix + parameter.name,
        value_in_force(settings, parameter.name),
        partial(retune, parameter.name),
        _(parameter.meaning),
    )
    if parameter.choices:
        titles = {word: _(title) for word, title in parameter.choices}
        if len(titles) <= 2:
            return labelled(parameter.label, Segments(key, titles, value, change, tip))
        choices = Row([Segments(key, titles, value, change, tip, grow=1)])
        return Column([Label(parameter.label, height=24), choices], padding=(0, 4))
    if parameter.off is not None:
        on = value != parameter.off
        switch = Switch(f"{key}-on", on, lambda wanted: change(parameter.default if wanted else parameter.off), tip)
        field = Field(key, Text(as_typed(value), change), tip) if on else None
        return labelled(parameter.label, Row([field, switch], gap=8))
    control = (
        Switch(key, value, change, tip)
        if isinstance(value, bool)
        else Field(key, Text(as_typed(value), change), tip, _("auto"))
    )
    return labelled(parameter.label, control)
