"""The drawing tools, down the left side. The rarer ones are under More."""

from functools import partial

from pygame import FRect

from gridsim.app.commands import COMMANDS, command_item
from gridsim.app.dialogs.menu import Entries, Item, open_menu
from gridsim.app.state.app import App
from gridsim.app.state.tools import MAIN_TOOLS, MORE_TOOLS, POLICY, SHAPES, TOOLS, Tool
from gridsim.app.widgets.controls import Pressable
from gridsim.app.widgets.layout import Box, Column, Row, Widget, rule, spacer
from gridsim.app.widgets.regions import Action
from gridsim.app.widgets.text import Icon, Label
from gridsim.draw.theme import Style
from gridsim.i18n import N_, _

_MORE = Tool("more", N_("More"), "ellipsis", "", N_("More tiles, shapes, selecting, and the map's edges"))


def tool_rail(app: App, area: FRect) -> Widget:
    """A tool or a shape from More has a button of its own while it is in hand. Plan has Policy in place of Coin."""
    tools, height = app.tools, 56 if area.h >= 680 else 52

    def tool_button(tool: Tool, act: Action | None = None) -> Pressable:
        chosen, command = tool.name in (tools.tool, tools.shape), COMMANDS.get(tool.name)
        ink = "accent" if chosen else "muted"
        content = Column(
            [spacer(), Icon(tool.icon, ink, 20), Label(_(tool.label), Style(11, "Medium"), ink, "center"), spacer()],
            gap=2,
        )
        click, tip = (command.on(app), command.tooltip(app)) if command else (act, tool.tip and _(tool.tip))
        return Pressable(tool.name, content, click, "selected" if chosen else "flat", tip, height=height)

    main = (*MAIN_TOOLS[:-1], POLICY) if app.planning else MAIN_TOOLS
    in_hand = [tool for tool in (TOOLS[tools.tool], SHAPES[tools.shape]) if tool not in (*main, SHAPES["pen"])]
    more = tool_button(_MORE, partial(open_menu, app.layers, "more", partial(_more, app), beside=True))
    buttons = Column([*map(tool_button, main), more, *map(tool_button, in_hand)], gap=2, padding=(4, 10))
    return Row([Box(buttons, radius=0, width=72), rule(upright=True)], align="stretch")


def open_edges_menu(app: App, anchor: str) -> None:
    def entries() -> Entries:
        edges = ("top", "bottom", "left", "right")
        adding, removing = (
            [command_item(app, f"{verb}-{edge}", keeps_open=True) for edge in edges] for verb in ("add", "remove")
        )
        return ["{} × {}".format(*app.session.level.shape), *adding, "", *removing, "", command_item(app, "resize")]

    open_menu(app.layers, anchor, entries, beside=anchor == "more")


def _more(app: App) -> Entries:
    return [
        *(
            command_item(app, tool.name)
            for tool in (MAIN_TOOLS[-1] if app.planning and tool is POLICY else tool for tool in MORE_TOOLS)
        ),
        _("Shape of the brush"),
        *(command_item(app, shape) for shape in SHAPES),
        "",
        Item("edges", _("Rows and columns…"), partial(open_edges_menu, app, "more"), "scaling"),
        command_item(app, "keyboard"),
    ]
