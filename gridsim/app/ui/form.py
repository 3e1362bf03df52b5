"""Rows of labelled fields, from the top down."""

from collections.abc import Callable, Mapping

from pygame import FRect

from gridsim.app.ui import controls
from gridsim.app.ui.controls import Action, Option
from gridsim.app.ui.spots import Ui
from gridsim.app.ui.typing_box import Text
from gridsim.draw.theme import BODY, LABEL, SMALL

ROW = 34


class Form:
    def __init__(self, ui: Ui, left: float, top: float, width: float) -> None:
        self.ui, self.left, self.y, self.width = ui, left, top, width

    @property
    def right(self) -> float:
        return self.left + self.width

    def take(self, height: float) -> FRect:
        """The next stretch of the form, to draw something else in."""
        self.y += height
        return FRect(self.left, self.y - height, self.width, height)

    def heading(self, text: str) -> None:
        self.ui.canvas.text(text, self.left, self.take(28).centery + 3, LABEL, self.ui.theme.muted, width=self.width)

    def note(self, text: str) -> None:
        self.y = self.ui.canvas.paragraph(text, self.left, self.y + 4, self.width, SMALL, self.ui.theme.muted) + 4

    def entry(self, key: str, label: str, text: Text, tip: str = "", empty: str = "", width: float = 92) -> None:
        controls.entry(self.ui, key, self._row(label, width), text, empty=empty, tip=tip, centred=width < 150)

    def switch(self, key: str, label: str, on: bool, turn: Callable[[bool], object], tip: str = "") -> None:
        controls.switch(self.ui, key, self.right, self._row(label, 34).centery, on, turn, tip)

    def segments(
        self,
        key: str,
        label: str,
        options: Mapping[Option, str],
        chosen: Option,
        choose: Callable[[Option], object],
        tip: str = "",
    ) -> None:
        width = min(sum(self.ui.canvas.measure(text, SMALL) + 20 for text in options.values()), self.width - 50)
        controls.segments(self.ui, key, self._row(label, width), options, chosen, choose, tip)

    def button(self, key: str, label: str, click: Action | None, icon: str = "", tip: str = "") -> None:
        controls.button(self.ui, key, self.take(ROW + 4).inflate(0, -6), label, click, icon=icon, tip=tip)

    def _row(self, label: str, width: float) -> FRect:
        row = self.take(ROW)
        self.ui.canvas.text(label, row.x, row.centery, BODY, width=row.w - width - 6)
        return FRect(row.right - width, row.y + 3, width, ROW - 6)


def as_typed(value: object) -> str:
    """A value as one would type it, with every digit."""
    if isinstance(value, tuple):
        return ", ".join(map(as_typed, value))
    return "" if value is None else repr(value).removesuffix(".0") if isinstance(value, float) else str(value)
