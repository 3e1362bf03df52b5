"""Widgets, and the rows, columns and boxes that hold them. Sizes are in points."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import ClassVar, Literal

from pygame import FRect

from gridsim.app.widgets.ui import Ui
from gridsim.draw.theme import RADIUS

Size = tuple[float, float]
Padding = float | tuple[float, float]
"""All round, or at the sides and at the top and bottom."""


@dataclass
class Widget:
    """It asks for its own space with `measure`, and is given some with `place`. By itself it is an empty space."""

    _: KW_ONLY
    width: float | None = None
    height: float | None = None
    grow: float = 0
    """Its share of what its row or column has left over."""
    _measured: tuple[float, Size] | None = field(default=None, init=False, repr=False)
    shrinks: ClassVar[bool] = False
    """In a row that is too full, it gives way."""
    is_text: ClassVar[bool] = False
    """It has no edges to keep on whole points, so in a row it is centred exactly, in line with the text beside it."""

    def measure(self, ui: Ui, room: float) -> Size:
        """The size of its content, given that much width at most."""
        return 0, 0

    def place(self, ui: Ui, rect: FRect) -> None:
        pass

    def size(self, ui: Ui, room: float) -> Size:
        if self._measured is None or (room != self._measured[0] and abs(room - self._measured[1][0]) >= 1):
            width, height = self.measure(ui, self.width or room) if None in (self.width, self.height) else (0, 0)
            self._measured = room, (self.width or width, self.height or height)
        return self._measured[1]


Children = Sequence[Widget | None]
"""None stands for one that is left out."""


def spacer() -> Widget:
    return Widget(grow=1)


def _margins(padding: Padding) -> Size:
    across, down = padding if isinstance(padding, tuple) else (padding, padding)
    return 2 * across, 2 * down


def inside(rect: FRect, padding: Padding) -> FRect:
    across, down = _margins(padding)
    return FRect(rect.x + across / 2, rect.y + down / 2, max(rect.w - across, 0), max(rect.h - down, 0))


@dataclass
class _Line(Widget):
    children: Children
    gap: float = 0
    padding: Padding = 0

    @property
    def _shown(self) -> list[Widget]:
        return [child for child in self.children if child]

    def _shared(self, lengths: list[float], room: float) -> list[float]:
        """What is left over goes to the children that grow, and what is lacking is taken from those that shrink."""
        spare = room - sum(lengths) - self.gap * (len(lengths) - 1)
        weights = [
            child.grow if spare >= 0 else length * child.shrinks
            for child, length in zip(self._shown, lengths, strict=True)
        ]
        total = sum(weights) or 1
        return [max(length + spare * weight / total, 0) for length, weight in zip(lengths, weights, strict=True)]


@dataclass
class Row(_Line):
    align: Literal["center", "top", "stretch"] = "center"

    def measure(self, ui: Ui, room: float) -> Size:
        across, down = _margins(self.padding)
        widths = self._widths(ui, room - across)
        sizes = [child.size(ui, width) for child, width in zip(self._shown, widths, strict=True)]
        width = sum(size[0] for size in sizes) + self.gap * (len(sizes) - 1)
        return width + across, max((size[1] for size in sizes), default=0) + down

    def place(self, ui: Ui, rect: FRect) -> None:
        rect = inside(rect, self.padding)
        x = rect.x
        for child, width in zip(self._shown, self._widths(ui, rect.w), strict=True):
            height = rect.h if self.align == "stretch" else min(child.size(ui, width)[1], rect.h)
            above = (rect.h - height) / 2 if self.align == "center" else 0
            y = rect.y + (above if child.is_text else above // 1)
            child.place(ui, FRect(round(x), y, round(x + width) - round(x), height))
            x += width + self.gap

    def _widths(self, ui: Ui, room: float) -> list[float]:
        return self._shared([0 if child.grow else child.size(ui, room)[0] for child in self._shown], room)


@dataclass
class Column(_Line):
    def measure(self, ui: Ui, room: float) -> Size:
        across, down = _margins(self.padding)
        sizes = [child.size(ui, room - across) for child in self._shown]
        height = sum(size[1] for size in sizes) + self.gap * (len(sizes) - 1)
        return max((size[0] for size in sizes), default=0) + across, height + down

    def place(self, ui: Ui, rect: FRect) -> None:
        rect = inside(rect, self.padding)
        y, heights = rect.y, [0 if child.grow else child.size(ui, rect.w)[1] for child in self._shown]
        for child, height in zip(self._shown, self._shared(heights, max(rect.h, self._least(heights))), strict=True):
            child.place(ui, FRect(rect.x, round(y), child.width or rect.w, round(y + height) - round(y)))
            y += height + self.gap

    def _least(self, heights: list[float]) -> float:
        return sum(heights) + self.gap * (len(heights) - 1)


@dataclass
class Wrap(_Line):
    """A row that goes on in the next line when it is full."""

    def measure(self, ui: Ui, room: float) -> Size:
        return self._lines(ui, room).size(ui, room)

    def place(self, ui: Ui, rect: FRect) -> None:
        self._lines(ui, rect.w).place(ui, rect)

    def _lines(self, ui: Ui, room: float) -> Widget:
        lines: list[list[Widget]] = [[]]
        for child in self._shown:
            if (
                lines[-1]
                and sum(each.size(ui, room)[0] + self.gap for each in lines[-1]) + child.size(ui, room)[0] > room + 1
            ):
                lines.append([])
            lines[-1].append(child)
        return Column([Row(line, self.gap) for line in lines], self.gap, self.padding)


@dataclass
class Box(Widget):
    """A background and a border behind one child. Colours are named as in the theme."""

    child: Widget
    fill: str | None = "card"
    border: str | None = None
    radius: float = RADIUS
    padding: Padding = 0

    def measure(self, ui: Ui, room: float) -> Size:
        across, down = _margins(self.padding)
        width, height = self.child.size(ui, room - across)
        return width + across, height + down

    def place(self, ui: Ui, rect: FRect) -> None:
        paint_box(ui, rect, self.fill, self.border, self.radius)
        self.child.place(ui, inside(rect, self.padding))


def paint_box(ui: Ui, rect: FRect, fill: str | None, border: str | None = None, radius: float = RADIUS) -> None:
    if fill or border:
        look = fill and ui.colour(fill), border and ui.colour(border), radius
        ui.paint(rect, look, lambda canvas: canvas.box(rect, *look), opaque=bool(fill) and not radius)


def card(child: Widget, padding: Padding = 0, *, grow: float = 0, height: float | None = None) -> Box:
    return Box(child, "card", "line", RADIUS + 2, padding, grow=grow, height=height)


def rule(*, upright: bool = False) -> Box:
    return Box(Widget(), "line", radius=0, width=1 if upright else None, height=None if upright else 1)


@dataclass
class Responsive(Widget):
    """Its content is built once its size is known."""

    build: Callable[[FRect], Widget]

    def place(self, ui: Ui, rect: FRect) -> None:
        self.build(rect).place(ui, rect)
