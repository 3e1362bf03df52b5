"""A list of choices that drops from a button."""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import FRect

from gridsim.app.dialogs.frame import popover_frame
from gridsim.app.model.bench import Bench
from gridsim.app.ui.controls import Action, bound
from gridsim.app.ui.spots import Spot, Ui
from gridsim.draw.theme import BODY, SMALL, TINY

_ROW, _HEADING = 28, 26


class Item(NamedTuple):
    key: str
    label: str
    act: Action | None
    icon: str = ""
    aside: str = ""
    tip: str = ""


def open_menu(bench: Bench, button: str, entries: Sequence[Item | str]) -> None:
    """Under the button with that key. Among the entries, a string is a heading, and "" is a line."""

    def choose(act: Action) -> None:
        bench.popover = None
        act()

    def draw(ui: Ui, bench: Bench) -> None:
        canvas, theme = ui.canvas, ui.theme
        under = ui.spots[button].rect if button in ui.spots else FRect(canvas.area.center, (0, 0))
        widest = max(
            canvas.measure(each.label) + canvas.measure(each.aside, SMALL) for each in entries if isinstance(each, Item)
        )
        height = sum((_HEADING if each else 9) if isinstance(each, str) else _ROW for each in entries) + 12
        top = (
            under.bottom + 4
            if under.bottom + height + 12 < canvas.area.h or under.top < height
            else under.top - height - 4
        )
        rect = popover_frame(ui, bench, FRect(under.x, top, max(under.w, widest + 76), height))
        y = rect.y + 6
        for entry in entries:
            if entry == "":
                canvas.rule(rect.x + 8, y + 4, rect.w - 16)
                y += 9
                continue
            if isinstance(entry, str):
                canvas.text(entry, rect.x + 14, y + 16, TINY._replace(weight="SemiBold"), theme.muted)
                y += _HEADING
                continue
            row, y = FRect(rect.x + 6, y, rect.w - 12, _ROW), y + _ROW
            if (
                ui.add(Spot(f"menu:{entry.key}", row, entry.act and bound(choose, entry.act), tip=entry.tip))
                and entry.act
            ):
                canvas.box(row, theme.well, radius=6)
            if entry.icon:
                canvas.icon(entry.icon, row.x + 16, row.centery, theme.accent if entry.icon == "check" else theme.muted)
            canvas.text(entry.label, row.x + 32, row.centery, BODY, theme.ink if entry.act else theme.disabled)
            canvas.text(entry.aside, row.right - 8, row.centery, SMALL, theme.muted, "right")

    bench.popover = draw
