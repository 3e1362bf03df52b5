"""The controls that a scene lists."""

from functools import partial

from gridsim.app.actions import drawing, editing, running
from gridsim.app.commands import COMMANDS, command_button, run_button
from gridsim.app.dialogs.menu import open_menu
from gridsim.app.learn.agent_menu import algorithm_items
from gridsim.app.learn.headline import view_menu
from gridsim.app.parameters import SLIDER_STOPS, parameter_row, slider_row
from gridsim.app.plan.side_panel import method_chooser
from gridsim.app.speed_slider import speed_slider
from gridsim.app.state.app import App
from gridsim.app.state.tools import tool_for
from gridsim.app.widgets.controls import Field, as_typed, button, dropdown, labelled
from gridsim.app.widgets.layout import Column, Widget, Wrap
from gridsim.app.widgets.regions import Text
from gridsim.i18n import _
from gridsim.lessons.controls import BRUSHES
from gridsim.world.settings import PARAMETERS, RULES
from gridsim.world.transitions import ACTION_NAMES

_HEIGHT = 34
_ARROW_ICONS = ("arrow-up", "arrow-right", "arrow-down", "arrow-left", "circle")


def controls(app: App, names: tuple[str, ...]) -> Widget | None:
    """Buttons in the scene's order, and under them a line for each setting."""
    last_brush, buttons = next((name for name in reversed(names) if name in BRUSHES), None), []
    for name in names:
        buttons += _buttons(app, name)
        if name == last_brush:
            buttons.append(command_button(app, "undo", "outlined", height=_HEIGHT))
    if {"view", "answer_key"} & set(names) and not app.comparing:
        buttons.append(view_menu(app))
    rows = [_setting(app, name) for name in names if name != "algorithm" and name in PARAMETERS | RULES]
    return Column([Wrap(buttons, gap=6) if buttons else None, *rows], gap=6) if buttons or rows else None


def _buttons(app: App, name: str) -> list[Widget]:
    if name == "run":
        return [run_button(app, _HEIGHT)]
    if name == "step" and app.planning:
        step = COMMANDS[name]
        return [button(name, _("One sweep"), step.on(app), icon=step.icon, tip=step.tooltip(app), height=_HEIGHT)]
    if name in ("step", "back", "episode", "reset"):
        return [command_button(app, name, "outlined", labelled=name in ("step", "episode"), height=_HEIGHT)]
    if name == "speed":
        return [Column([speed_slider(app, 96)], padding=(8, 0))]
    if name == "drive" and app.workspace == "learn":
        return [_drive_button(app, action) for action in range(app.session.level.rules.actions)]
    if name in BRUSHES and not app.comparing:
        tool, arm = tool_for(name), partial(drawing.arm, app, name)
        in_hand = app.tools.armed and app.tools.tool == tool.name
        return [button(name, _(tool.label), arm, "selected" if in_hand else "outlined", icon=tool.icon, height=_HEIGHT)]
    if name == "algorithm":
        agent = app.session.snapshot.agent
        items = partial(algorithm_items, agent.name, partial(editing.set_key, app, name))
        return [
            dropdown(name, _(agent.title), partial(open_menu, app.layers, name, items), tip=_("Which agent learns"))
        ]
    return [method_chooser(app, app.planning)] if name == "method" and app.planning else []


def _drive_button(app: App, action: int) -> Widget:
    drive, tip = (
        partial(running.drive, app, action),
        _("Go {way}. The arrow keys drive too").format(way=_(ACTION_NAMES[action])),
    )
    return button(f"drive:{action}", "", drive, icon=_ARROW_ICONS[action], tip=tip, height=_HEIGHT, width=44)


def _setting(app: App, name: str) -> Widget:
    parameter, level = (PARAMETERS | RULES)[name], app.session.level
    if name in SLIDER_STOPS:
        return slider_row(app, parameter, titled=True)
    if name in PARAMETERS:
        return parameter_row(parameter, level.settings, partial(editing.set_key, app))
    text = Text(as_typed(level.keys[name]), partial(editing.set_key, app, name))
    return labelled(parameter.label, Field(name, text, _(parameter.meaning)))
