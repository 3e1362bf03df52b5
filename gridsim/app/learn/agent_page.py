"""The agent and its parameters. All of them act on the running agent."""

from collections.abc import Sequence
from functools import partial

from gridsim.app.actions import editing, students
from gridsim.app.dialogs.menu import open_menu
from gridsim.app.learn.agent_menu import agent_items
from gridsim.app.parameters import parameter_row, slider
from gridsim.app.schedules import schedule_rows
from gridsim.app.state.app import App
from gridsim.app.widgets.controls import Field, Switch, as_typed, button, dropdown, labelled
from gridsim.app.widgets.layout import Children, Column, Row, Widget, spacer
from gridsim.app.widgets.regions import Text
from gridsim.app.widgets.text import Label
from gridsim.draw.theme import FIGURE, LABEL, TINY, Style
from gridsim.explain import numbers
from gridsim.files.disk import readable_name
from gridsim.i18n import _
from gridsim.world.settings import (
    EXPLORATION,
    INITIAL_Q,
    OF_THE_RUN,
    OF_THE_TABLE,
    RATES,
    Parameter,
)


def agent_page(app: App) -> Children:
    def rows(among: Sequence[Parameter]) -> Children:
        return [parameter_row(each, settings, retune) for each in among if each in offered]

    settings, offered = app.session.settings, app.session.snapshot.agent.parameters
    choose, retune = partial(editing.choose_schedule, app), partial(editing.retune, app)
    return [
        *main_settings(app, typed=True),
        *rows([EXPLORATION]),
        *schedule_rows(app, settings, offered, choose, retune),
        *rows([INITIAL_Q, *OF_THE_RUN]),
    ]


def main_settings(app: App, *, typed: bool) -> Children:
    """The three rates, and the algorithm's own parameters. If `typed`, a rate can be typed as well as slid."""
    session, student = app.session, app.session.student
    own = [each for each in session.snapshot.agent.parameters if each not in (*RATES, *OF_THE_TABLE, *OF_THE_RUN)]
    tip = _("Compare each update with Q-learning's. Turn it off for another algorithm")
    return [
        agent_chooser(app),
        student
        and labelled(
            _("Check its updates"), Switch("checking", student.file.checking, partial(students.set_checking, app), tip)
        ),
        *(_rate(app, each, typed=typed) for each in RATES if student or each in session.snapshot.agent.parameters),
        *(parameter_row(each, session.settings, partial(editing.retune, app)) for each in own),
    ]


def agent_chooser(app: App) -> Widget:
    student = app.session.student
    title = readable_name(student.file.path.name) if student else _(app.session.snapshot.agent.title)
    title = student.built.name if student and len(student.built.choices) > 1 and student.built.name else title
    choose = partial(open_menu, app.layers, "algorithm", partial(agent_items, app))
    choice = dropdown(
        "algorithm",
        title,
        choose,
        "flat",
        icon="code" if student else "",
        tip=_("Which agent learns"),
        style=Style(15, "SemiBold"),
    )
    reload = button(
        "reload",
        "",
        partial(students.reload, app),
        icon="refresh-cw",
        tip=_("Load the file again. Saving it does that too"),
    )
    return Row([choice, spacer(), reload if student else None], padding=(-6, 2))


def _rate(app: App, parameter: Parameter, *, typed: bool) -> Widget:
    session, student, key = app.session, app.session.student, parameter.name
    value, now = session.settings[key], session.snapshot.rates[key]
    aside = _("now {value}").format(value=numbers.plain(now, 2)) if now != session.snapshot.settings[key] else ""
    if student and student.built.arguments.get(key) == "e_greedy":
        aside = f"e_greedy {numbers.plain(1 - value, 3)}"
    title = [
        Label(parameter.symbol, FIGURE, width=12),
        Label(_(parameter.title), LABEL),
        Label(aside, TINY, "accent", grow=1),
    ]
    if parameter not in session.snapshot.agent.parameters:
        shown = Label(numbers.plain(value) if student and key in student.built.rates else "?", LABEL, "muted")
        failed = student and any(each.severity == "error" for each in student.advice)
        why = Label("" if failed else _("No argument of your code is known to set this"), TINY, "muted", height=20)
        return Column([Row([*title, shown], gap=6, height=26), why], padding=(0, 6))
    field = Field(
        f"{key}-entry",
        Text(as_typed(value), partial(editing.retune, app, key)),
        _("Click to type a value"),
        width=64,
        height=26,
    )
    header = Row([*title, field if typed else Label(numbers.plain(value), LABEL)], gap=6, height=26)
    return Column([header, Row([slider(app, parameter, value)])], padding=(0, 6))
