"""How to read the board, and every shortcut."""

import sys
from collections.abc import Mapping, Sequence

from gridsim.app.dialogs.frame import Dialog
from gridsim.app.state.layers import Layers
from gridsim.app.widgets.layout import Box, Column, Row, Widget
from gridsim.app.widgets.scroll import Scroll
from gridsim.app.widgets.text import Label, Paragraph
from gridsim.draw.theme import BODY, HEADING, SMALL
from gridsim.i18n import _

Shortcuts = Sequence[tuple[str, Sequence[str]]]


def help_sheet(layers: Layers, groups: Mapping[str, Shortcuts]) -> Dialog:
    introduction = _(
        "Each cell has a wedge for each move. Its number is the Q-value: the reward that the agent expects from "
        "making that move and doing its best afterwards. Blue is good and orange is bad. The arrow is the best "
        "move so far; thin arrows are a tie, and a move that it has not tried shows nothing."
    )
    mac = sys.platform == "darwin"
    mouse = [
        (_("Straight line"), [_("Shift+drag")]),
        (_("Erase"), [_("Ctrl+drag") if mac else _("Right drag")]),
        (_("Move a start or a goal"), [_("Drag it")]),
        (_("Eyedropper"), [_("Alt+click")]),
        (_("Zoom"), [_("⌘ and two fingers") if mac else _("Wheel")]),
        (_("Pan"), [_("Two fingers") if mac else _("Middle drag")]),
    ]
    columns: list[list[Widget]] = [[], [], []]
    for name, shortcuts in {**groups, _("Mouse"): mouse}.items():
        heading = Row([Label(name, HEADING)], height=40)
        min(columns, key=len).extend([heading, *(_row(label, keys) for label, keys in shortcuts)])
    table = Row([Column(rows, grow=1) for rows in columns], gap=28, align="top")
    body = Row([Column([Paragraph(introduction, BODY, "muted"), table], grow=1), Widget(width=16)], align="top")
    return Dialog(layers, _("Help"), Scroll("help", body), width=1060, height=1040)


def _row(label: str, keys: Sequence[str]) -> Row:
    caps = [Box(Label(key, SMALL), "well", "line", 5, (6, 2)) for key in keys]
    return Row([Label(label, grow=1), *caps], gap=4, height=25)
