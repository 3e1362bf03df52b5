"""Sliders and rows of a form, for the parameters of an agent and of a world."""

from collections.abc import Callable
from functools import partial

from gridsim.agents.kinds import value_in_force
from gridsim.app.actions import editing
from gridsim.app.state.app import App
from gridsim.app.widgets.controls import Field, Segments, Slider, Switch, as_typed, labelled
from gridsim.app.widgets.layout import Column, Row, Widget
from gridsim.app.widgets.regions import Text
from gridsim.app.widgets.text import Label
from gridsim.draw.theme import FIGURE, LABEL, SMALL
from gridsim.explain import numbers
from gridsim.i18n import _
from gridsim.world.settings import RULES, Parameter, Settings

CHANCES = tuple(count / 100 for count in range(101))
# Finest near 0, where a hundredth can turn the best arrows.
STEP_REWARDS = tuple(count / 100 for count in (*range(-200, -100, 10), *range(-100, -20, 5), *range(-20, 11)))
SLIDER_STOPS = {
    "alpha": CHANCES[1:],
    "gamma": CHANCES,
    "epsilon": CHANCES,
    "slip": CHANCES,
    "step_reward": STEP_REWARDS,
}


def slider(app: App, parameter: Parameter, value: float) -> Slider:
    key = parameter.name
    change = editing.set_key if key in RULES or app.planning else editing.retune
    return Slider(key, SLIDER_STOPS[key], value, partial(change, app, key, gesture=True), _(parameter.meaning), grow=1)


def slider_row(app: App, parameter: Parameter, *, titled: bool = False, grow: float = 0) -> Widget:
    """On one line, with the value in force. A rate that a person's own code keeps to itself has no slider."""
    key, snapshot = parameter.name, app.session.snapshot
    of_the_agent = key not in RULES and app.workspace == "learn"
    value = snapshot.rates[key] if of_the_agent else app.session.level.keys[key]
    parts = [
        Label(parameter.symbol, FIGURE, width=14),
        Label(_(parameter.title), SMALL, "muted", width=104) if titled else None,
        Label("≈0" if 0 < value < 0.001 else numbers.plain(value, 3 if value > 0.1 else 2), LABEL, width=46),
        slider(app, parameter, value) if not of_the_agent or parameter in snapshot.agent.parameters else None,
    ]
    return Row(parts, gap=5, height=24, grow=grow)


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
