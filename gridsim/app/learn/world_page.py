"""The rules that hold everywhere, the size, and the level's own words."""

from collections.abc import Sequence
from functools import partial

from gridsim.app.actions import editing
from gridsim.app.commands import command_button
from gridsim.app.learn.tool_rail import open_edges_menu
from gridsim.app.parameters import CHANCES, STEP_REWARDS
from gridsim.app.state.app import App
from gridsim.app.widgets.controls import Field, Segments, Slider, Switch, as_typed, button, labelled
from gridsim.app.widgets.layout import Children, Column, Row, Widget
from gridsim.app.widgets.regions import Text
from gridsim.i18n import _
from gridsim.world.settings import RULES

_SLIP_TO = RULES["slip_to"]


def world_page(app: App) -> Children:
    level, rules = app.session.level, app.session.level.rules
    name = Field("name", Text(level.words("name"), partial(editing.reword, app, "name")), _("The level's name"), grow=1)
    size = button(
        "size",
        "{} × {}".format(*level.shape),
        partial(open_edges_menu, app, "size"),
        icon="scaling" if max(level.shape) < 1000 else "",  # the numbers need the room
        tip=_("Add or remove rows and columns"),
        grow=1,
    )
    ways = {"sides": _("Sideways"), "others": _("Any other way")}
    about = Text(level.words("about"), partial(editing.reword, app, "about"), multiline=True)
    stay = Switch("stay", rules.stay, partial(editing.set_key, app, "stay"), _(RULES["stay"].meaning))
    slip_to = Segments("slip_to", ways, rules.slip_to, partial(editing.set_key, app, "slip_to"), _(_SLIP_TO.meaning))
    return [
        _number(app, "step_reward", STEP_REWARDS),
        _number(app, "slip", CHANCES),
        labelled(_(_SLIP_TO.title), slip_to),
        _number(app, "bump_reward"),
        _number(app, "noise"),
        labelled(_(RULES["stay"].title), stay),
        Row([size, command_button(app, "random-maze", "outlined", labelled=True)], gap=6, padding=(0, 8)),
        labelled(_("Name"), name),
        Column([Field("about", about, _("What to watch for"), _("About this level"))], padding=(0, 6)),
    ]


def _number(app: App, key: str, stops: Sequence[float] = ()) -> Widget:
    """Given `stops`, it has a slider too."""
    value, change = getattr(app.session.level.rules, key), partial(editing.set_key, app, key)
    label, tip = _(RULES[key].title), _(RULES[key].meaning)
    row = labelled(label, Field(key, Text(as_typed(value), change), tip, _("same")))
    return (
        Column([row, Slider(f"{key}-slider", stops, value, partial(change, gesture=True), tip), Widget(height=8)])
        if stops
        else row
    )
