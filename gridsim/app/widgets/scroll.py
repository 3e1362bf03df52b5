"""Content that may be taller than the room it has."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from pygame import FRect

from gridsim.app.widgets.layout import Size, Widget, paint_box
from gridsim.app.widgets.regions import HitRegion, Pointer, Wheel
from gridsim.app.widgets.ui import Ui
from gridsim.draw.colours import mixed


@dataclass
class _Position:
    offset: float = 0.0
    content: object = None
    focus: str | None = None
    revealed: Sequence[object] = ()

    def reveal(self, top: float, bottom: float, height: float) -> None:
        self.offset = min(max(self.offset, bottom - height), top)


@dataclass
class Scroll(Widget):
    key: str
    child: Widget
    content: object = None
    """When this changes, it goes back to the top."""
    most_height: float = math.inf

    def measure(self, ui: Ui, room: float) -> Size:
        width, height = self.child.size(ui, room)
        return width, min(height, self.most_height)

    def place(self, ui: Ui, rect: FRect) -> None:
        position, height = ui.remember(f"scroll:{self.key}", _Position), self.child.size(ui, rect.w)[1]
        if position.content != self.content:
            position.offset, position.content = 0, self.content
        if isinstance(rows := self.child, LongList):
            for row, _reason in (each for each in rows.reveal if each and each not in position.revealed):
                position.reveal((row - 1) * rows.row_height, (row + 2) * rows.row_height, rect.h)
            position.revealed = rows.reveal
        offset = position.offset = round(max(0, min(position.offset, height - rect.h)))

        def wheel(turned: Wheel) -> None:
            position.offset -= turned.y * 48

        ui.add(HitRegion(f"scroll:{self.key}", rect, wheel=wheel))
        outside = set(ui.regions)
        with ui.clipped(rect):
            if isinstance(rows, LongList):
                rows.place_part(ui, rect, offset)
            else:
                self.child.place(ui, FRect(rect.x, rect.y - offset, rect.w, max(height, rect.h)))
        if ui.focus != position.focus and ui.focus in ui.regions.keys() - outside:
            position.focus, focused = ui.focus, ui.regions[ui.focus or ""].rect
            position.reveal(focused.top - rect.top + offset - 8, focused.bottom - rect.top + offset + 8, rect.h)
            ui.lay_out_in(0)
        if height > rect.h + 1:
            self._place_bar(ui, rect, position, height)
        if offset + rect.h < height - 8:  # a shadow says that there is more below
            for depth in range(1, 7):
                shade = mixed(ui.colour("line"), ui.colour("card"), depth / 7)
                paint_box(ui, FRect(rect.x, rect.bottom - depth, rect.w, 1), shade, radius=0)

    def _place_bar(self, ui: Ui, rect: FRect, position: _Position, height: float) -> None:
        length = min(max(28, rect.h**2 / height), rect.h - 5)
        travel, hidden = rect.h - length - 4, height - rect.h

        def drag(pointer: Pointer) -> None:
            position.offset = (pointer.y - rect.top - length / 2) / travel * hidden

        hovered = ui.add(HitRegion(f"scrollbar:{self.key}", FRect(rect.right - 13, rect.top, 13, rect.h), drag=drag))
        thumb = FRect(rect.right - 9, rect.top + 2 + travel * min(max(position.offset / hidden, 0), 1), 6, length)
        paint_box(ui, thumb, "muted" if hovered else "disabled", radius=3)


@dataclass
class LongList(Widget):
    """As a `Scroll`'s child, it builds only the rows that are in sight."""

    count: int
    row_height: float
    row: Callable[[int], Widget]
    reveal: Sequence[tuple[int, object] | None] = ()
    """Rows, each with a reason to show it. A row is scrolled to once for each reason."""

    def measure(self, ui: Ui, room: float) -> Size:
        return room, self.count * self.row_height

    def place_part(self, ui: Ui, rect: FRect, offset: float) -> None:
        first = int(offset // self.row_height)
        for place in range(first, min(first + int(rect.h // self.row_height) + 2, self.count)):
            self.row(place).place(
                ui, FRect(rect.x, rect.y + (place * self.row_height - offset), rect.w - 12, self.row_height)
            )
