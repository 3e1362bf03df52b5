"""How to read the board, and every shortcut."""

import sys
from collections.abc import Mapping, Sequence

from pygame import FRect

from gridsim.app.dialogs.frame import dialog_frame
from gridsim.app.model.bench import Bench
from gridsim.app.ui.scroll import scrolling
from gridsim.app.ui.spots import Ui
from gridsim.draw.theme import BODY, HEADING, SMALL
from gridsim.i18n import _

Rows = Sequence[tuple[str, Sequence[str]]]
_ROW = 25


class HelpSheet:
    def __init__(self, groups: Mapping[str, Rows]) -> None:
        self._groups = groups

    def __call__(self, ui: Ui, bench: Bench) -> None:
        room = dialog_frame(ui, bench, _("Help"), 980, 820)
        introduction = _(
            "Each cell has a wedge for each move. Its number is the Q-value: the reward that the agent expects from "
            "making that move and doing its best afterwards. Blue is good and orange is bad. The arrow is the best "
            "move so far; thin arrows are a tie, and a dot is a cell that it has not tried yet."
        )
        mac = sys.platform == "darwin"
        mouse = [
            (_("Straight line"), [_("Shift+drag")]),
            (_("Erase"), [_("Ctrl+drag") if mac else _("Right drag")]),
            (_("Move a start or a goal"), [_("Drag it")]),
            (_("Zoom"), [_("⌘ and two fingers") if mac else _("Wheel")]),
            (_("Pan"), [_("Two fingers") if mac else _("Middle drag")]),
        ]
        groups = {_(name): rows for name, rows in self._groups.items()} | {_("Mouse"): mouse}
        width = (room.w - 64) / 3
        with scrolling(ui, "help", FRect(room.x, room.y, room.w + 16, room.h)) as scroll:
            top = room.y - scroll.offset
            bottoms = [ui.canvas.paragraph(introduction, room.x, top, room.w, BODY, ui.theme.muted) + 6] * 3
            for name, rows in groups.items():
                column = bottoms.index(min(bottoms))
                bottoms[column] = _draw_group(ui, room.x + column * (width + 32), bottoms[column], width, name, rows)
            scroll.content = max(bottoms) - top


def _draw_group(ui: Ui, x: float, y: float, width: float, name: str, rows: Rows) -> float:
    canvas = ui.canvas
    canvas.text(name, x, y + 22, HEADING)
    y += 38
    for label, keys in rows:
        right = x + width
        for key in reversed(keys):
            cap = FRect(0, y + 2, max(22, canvas.measure(key, SMALL) + 12), _ROW - 4)
            cap.right = right
            canvas.box(cap, ui.theme.well, ui.theme.line, radius=5)
            canvas.text(key, *cap.center, SMALL, align="center")
            right = cap.left - 4
        canvas.text(label, x, y + _ROW / 2, width=right - x - 4)
        y += _ROW
    return y
