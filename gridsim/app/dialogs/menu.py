"""A list of choices that drops from a button."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from gridsim.app.state.layers import Layers, Popover
from gridsim.app.widgets.controls import Pressable
from gridsim.app.widgets.layout import Column, Row, Widget, rule, spacer
from gridsim.app.widgets.regions import Action
from gridsim.app.widgets.text import Icon, Label
from gridsim.draw.theme import BODY, SMALL, Style


class Item(NamedTuple):
    key: str
    label: str
    act: Action | None
    icon: str = ""
    shortcut: str = ""
    tip: str = ""
    checked: bool = False
    keeps_open: bool = False


Entries = Sequence[Item | str]
"""A string is a heading, and "" is a line."""


def open_menu(
    layers: Layers, anchor: str, entries: Callable[[], Entries], *, beside: bool = False, over: Popover | None = None
) -> None:
    """By the control whose key is `anchor`."""

    def content() -> Widget:
        return Column([_row(layers, each) for each in entries()], padding=6)

    layers.open_popover(Popover(anchor, content, beside, over=over))


def _row(layers: Layers, entry: Item | str) -> Widget:
    if isinstance(entry, str):
        heading = Row([Label(entry, Style(11, "SemiBold"), "muted")], padding=(8, 0), height=26)
        return heading if entry else Column([rule()], padding=(2, 4))

    def choose() -> None:
        assert entry.act
        if not entry.keeps_open:
            layers.close_popover()
        entry.act()

    icon = Icon("check", "accent") if entry.checked else Icon(entry.icon, "muted" if entry.act else "disabled")
    label = Label(entry.label, BODY, "ink" if entry.act else "disabled")
    content = Row([icon, label, spacer(), Label(entry.shortcut, SMALL, "muted")], gap=9)
    return Pressable(f"menu:{entry.key}", content, entry.act and choose, tip=entry.tip, padding=(8, 0), height=28)
