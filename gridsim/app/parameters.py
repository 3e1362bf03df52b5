"""A row of a form for any of an agent's parameters, which Learn and Compare share."""

from collections.abc import Callable
from functools import partial

from gridsim.app.widgets.controls import Field, Switch, as_typed, labelled
from gridsim.app.widgets.layout import Widget
from gridsim.app.widgets.regions import Text
from gridsim.i18n import _
from gridsim.world.settings import Parameter, Settings


def parameter_row(
    parameter: Parameter, settings: Settings, retune: Callable[[str, object], object], prefix: str = ""
) -> Widget:
    key, value, change, tip = (
        prefix + parameter.name,
        settings[parameter.name],
        partial(retune, parameter.name),
        _(parameter.meaning),
    )
    control = (
        Switch(key, value, change, tip)
        if isinstance(value, bool)
        else Field(key, Text(as_typed(value), change), tip, _("auto"))
    )
    return labelled(parameter.label, control)
