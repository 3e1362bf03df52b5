"""Words, formulas and icons."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from pygame import FRect

from gridsim.app.widgets.layout import Size, Widget
from gridsim.app.widgets.ui import Ui
from gridsim.draw.canvas import LINE_HEIGHT, Align, Span
from gridsim.draw.theme import BODY, Style


@dataclass
class Label(Widget):
    """One line, cut short with "…" if it has to be."""

    text: str
    style: Style = BODY
    colour: str = "ink"
    align: Align = "left"
    shrinks: ClassVar[bool] = True
    is_text: ClassVar[bool] = True

    def measure(self, ui: Ui, room: float) -> Size:
        return ui.canvas.measure(self.text, self.style) + 2, round(self.style.size * LINE_HEIGHT)

    def place(self, ui: Ui, rect: FRect) -> None:
        x = {"left": rect.left, "center": rect.centerx, "right": rect.right}[self.align]
        look = self.text, x, rect.centery, self.style, ui.colour(self.colour), self.align, rect.w
        ui.paint(rect, look, lambda canvas: canvas.text(*look))


@dataclass
class Paragraph(Widget):
    text: str
    style: Style = BODY
    colour: str = "ink"
    most_lines: int = 99
    shrinks: ClassVar[bool] = True
    is_text: ClassVar[bool] = True

    def measure(self, ui: Ui, room: float) -> Size:
        lines = ui.canvas.lines(self.text, max(room, 20), self.style)[: self.most_lines] if self.text else ()
        width = max((ui.canvas.measure(line, self.style) + 2 for line in lines), default=0)
        return min(width, room), len(lines) * round(self.style.size * LINE_HEIGHT)

    def place(self, ui: Ui, rect: FRect) -> None:
        look = self.text, rect.x, rect.y, max(rect.w, 20), self.style, ui.colour(self.colour), self.most_lines
        ui.paint(rect, look, lambda canvas: canvas.paragraph(*look))


@dataclass
class Formula(Widget):
    """One line, in smaller type if that is what it takes to fit. A pair is a term, and the name of its colour."""

    parts: Sequence[str | tuple[str, str]]
    style: Style = BODY
    align: Align = "left"
    others: Sequence[Sequence[str | tuple[str, str]]] = ()
    """Lines of the same width that it is to match in size."""
    is_text: ClassVar[bool] = True

    def measure(self, ui: Ui, room: float) -> Size:
        return room, round(self.style.size * LINE_HEIGHT)

    def place(self, ui: Ui, rect: FRect) -> None:
        def spans(parts: Sequence[str | tuple[str, str]]) -> tuple[str | Span, ...]:
            return tuple(part if isinstance(part, str) else Span(part[0], ui.colour(part[1])) for part in parts)

        style = min((ui.canvas.fitting(spans(line), self.style, rect.w) for line in self.others), default=self.style)
        look = spans(self.parts), rect.x, rect.centery, style, rect.w, self.align
        ui.paint(rect, look, lambda canvas: canvas.spans(*look))


@dataclass
class Icon(Widget):
    """Without a name it only takes up the room."""

    name: str
    colour: str = "muted"
    side: float = 16
    filled: bool = False

    def measure(self, ui: Ui, room: float) -> Size:
        return self.side, self.side

    def place(self, ui: Ui, rect: FRect) -> None:
        if self.name:
            look = self.name, *rect.center, ui.colour(self.colour), self.side, self.filled
            ui.paint(rect, look, lambda canvas: canvas.icon(*look))
