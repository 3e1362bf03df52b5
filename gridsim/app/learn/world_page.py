"""The rules that hold everywhere, the size, and the level's own words."""

from collections.abc import Sequence
from functools import partial

from gridsim.app.actions import editing
from gridsim.app.commands import command_button
from gridsim.app.learn.tool_rail import open_edges_menu
from gridsim.app.state.app import App
from gridsim.app.widgets.controls import Field, Segments, Slider, Switch, as_typed, button, labelled
from gridsim.app.widgets.layout import Children, Column, Row, Widget
from gridsim.app.widgets.regions import Text
from gridsim.i18n import _

# Finest near 0, where a hundredth can turn the best arrows.
_STEP_REWARDS = tuple(count / 100 for count in (*range(-200, -100, 10), *range(-100, -20, 5), *range(-20, 11)))
_CHANCES = tuple(count / 100 for count in range(101))


def world_page(app: App) -> Children:
    level, rules = app.session.level, app.session.level.rules
    name = Field("name", Text(level.words("name"), partial(editing.reword, app, "name")), _("The level's name"), grow=1)
    size = button(
        "size",
        "{} × {}".format(*level.shape),
        partial(open_edges_menu, app, "size"),
        icon="scaling",
        tip=_("Add or remove rows and columns"),
        grow=1,
    )
    ways = {"sides": _("Sideways"), "others": _("Any other way")}
    about = Text(level.words("about"), partial(editing.reword, app, "about"), multiline=True)
    stay = Switch(
        "stay",
        rules.stay,
        partial(editing.set_rule, app, "stay"),
        _("A fifth action, shown as the square in each cell's corner"),
    )
    return [
        _number(app, "step_reward", _("Reward for a step"), _("Paid by a move that nothing else pays"), _STEP_REWARDS),
        _number(app, "slip", _("Chance of a slip"), _("How often a move goes another way"), _CHANCES),
        labelled(
            _("Slips go"),
            Segments(
                "slip_to", ways, rules.slip_to, partial(editing.set_rule, app, "slip_to"), _("Where a slip can go")
            ),
        ),
        _number(
            app,
            "bump_reward",
            _("Reward for a bump"),
            _("Paid by a move into a wall or the edge. Empty for the step reward"),
        ),
        _number(app, "noise", _("Reward noise"), _("A coin toss adds this to step and bump rewards or takes it away")),
        labelled(_("It can stay where it is"), stay),
        Row([size, command_button(app, "random-maze", "outlined", labelled=True)], gap=6, padding=(0, 8)),
        labelled(_("Name"), name),
        Column([Field("about", about, _("What to watch for"), _("About this level"))], padding=(0, 6)),
    ]


def _number(app: App, key: str, label: str, tip: str, stops: Sequence[float] = ()) -> Widget:
    """Given `stops`, it has a slider too."""
    value, change = getattr(app.session.level.rules, key), partial(editing.set_rule, app, key)
    row = labelled(label, Field(key, Text(as_typed(value), change), tip, _("same")))
    return (
        Column([row, Slider(f"{key}-slider", stops, value, partial(change, gesture=True), tip), Widget(height=8)])
        if stops
        else row
    )
