"""Buttons, sliders, switches and text fields, in gridsim's look."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, ClassVar, Literal

import pygame
from pygame import Event, FRect

from gridsim.app.widgets.layout import Padding, Row, Size, Widget, inside, paint_box, spacer
from gridsim.app.widgets.regions import Action, HitRegion, Pointer, Text
from gridsim.app.widgets.text import Icon, Label, Paragraph
from gridsim.app.widgets.ui import Ui
from gridsim.draw.canvas import Canvas
from gridsim.draw.theme import BODY, LABEL, RADIUS, SMALL, STRONG, Style

Kind = Literal["flat", "outlined", "primary", "link", "selected"]
# Each kind's fill, its fill under the pointer, its border and its ink.
_COLOURS: dict[Kind, tuple[str | None, str, str | None, str]] = {
    "flat": (None, "well", None, "ink"),
    "outlined": ("card", "well", "line", "ink"),
    "primary": ("accent", "accent_hover", None, "on_accent"),
    "link": (None, "accent_soft", None, "accent"),
    "selected": ("accent_soft", "accent_soft", None, "accent"),
}


@dataclass
class Pressable(Widget):
    """Any widget as a button. Without `click`, it is disabled."""

    key: str
    child: Widget
    click: Action | None
    kind: Kind = "flat"
    tip: str = ""
    padding: Padding = 0
    tab_stop: bool = True
    may_shrink: bool = False

    @property
    def shrinks(self) -> bool:  # type: ignore[override]
        return self.may_shrink

    def measure(self, ui: Ui, room: float) -> Size:
        return Row([self.child], padding=self.padding).size(ui, room)

    def place(self, ui: Ui, rect: FRect) -> None:
        hovered = ui.add(HitRegion(self.key, rect, self.click, tip=self.tip, tab_stop=self.tab_stop))
        fill, hovered_fill, border, _ink = _COLOURS[self.kind]
        disabled_fill = "well" if self.kind == "primary" else fill
        paint_box(ui, rect, disabled_fill if not self.click else hovered_fill if hovered else fill, border)
        self.child.place(ui, inside(rect, self.padding))


def button(
    key: str,
    label: str,
    click: Action | None,
    kind: Kind = "outlined",
    *,
    icon: str = "",
    tip: str = "",
    height: float = 32,
    width: float | None = None,
    grow: float = 0,
) -> Pressable:
    ink, style = _COLOURS[kind][3] if click else "disabled", STRONG if kind in ("primary", "link") else LABEL
    parts = [
        Icon(icon, ink) if icon else None,
        Widget(width=7) if icon and label else None,
        Label(label, style, ink) if label else None,
    ]
    padding = (7 if kind == "link" else 12) if label else 0
    content = Row([spacer(), *parts, spacer()])
    return Pressable(
        key,
        content,
        click,
        kind,
        tip,
        (padding, 0),
        width=width or (None if label else height),
        height=height,
        grow=grow,
    )


def dropdown(
    key: str,
    label: str,
    click: Action | None,
    kind: Kind = "outlined",
    *,
    icon: str = "",
    tip: str = "",
    style: Style = LABEL,
    width: float | None = None,
    height: float = 32,
) -> Pressable:
    """Shows a choice, and opens the others."""
    parts = [
        Icon(icon) if icon else None,
        Label(label, style, grow=bool(width)),
        Icon("chevron-down", "muted" if click else "disabled"),
    ]
    padding = (6 if kind == "flat" else 12), 0
    return Pressable(
        key, Row(parts, gap=7), click, kind, tip, padding, may_shrink=not width, width=width, height=height
    )


@dataclass
class Segments(Widget):
    """A few choices side by side."""

    key: str
    options: Mapping[Any, str]
    chosen: Any
    choose: Callable[[Any], object]
    tip: str = ""
    tips: Mapping[Any, str] = field(default_factory=dict)
    large: bool = False
    shrinks: ClassVar[bool] = True

    def measure(self, ui: Ui, room: float) -> Size:
        return sum(self._widths(ui)) + 4, 36 if self.large else 26

    def place(self, ui: Ui, rect: FRect) -> None:
        paint_box(ui, rect, "well")
        widths = self._widths(ui)
        x, spare = rect.x + 2, (rect.w - 4 - sum(widths)) / len(widths)
        for (option, label), width in zip(self.options.items(), widths, strict=True):
            part, tip = FRect(x, rect.y + 2, width + spare, rect.h - 4), self.tips.get(option, self.tip)
            hovered = ui.add(HitRegion(f"{self.key}:{option}", part, partial(self.choose, option), tip=tip))
            if option == self.chosen:
                paint_box(ui, part, "card", "line", RADIUS - 2)
            Label(label, self._style, "ink" if option == self.chosen or hovered else "muted", "center").place(ui, part)
            x = part.right

    @property
    def _style(self) -> Style:
        return Style(14, "Medium") if self.large else SMALL._replace(weight="Medium")

    def _widths(self, ui: Ui) -> list[float]:
        return [ui.canvas.measure(label, self._style) + (42 if self.large else 18) for label in self.options.values()]


@dataclass
class Switch(Widget):
    key: str
    on: bool
    turn: Callable[[bool], object]
    tip: str = ""

    def measure(self, ui: Ui, room: float) -> Size:
        return 34, 20

    def place(self, ui: Ui, rect: FRect) -> None:
        ui.add(HitRegion(self.key, rect.inflate(4, 6), lambda: self.turn(not self.on), tip=self.tip))
        paint_box(ui, rect, "accent" if self.on else "disabled", radius=10)
        paint_box(ui, FRect(rect.right - 17 if self.on else rect.left + 3, rect.y + 3, 14, 14), "card", radius=7)


@dataclass
class Slider(Widget):
    """Its knob moves over `stops`, which are in order and evenly spaced. A press anywhere on the track goes there."""

    key: str
    stops: Sequence[float]
    value: float
    choose: Callable[[float], object]
    tip: str = ""

    def measure(self, ui: Ui, room: float) -> Size:
        return 100, 20

    def place(self, ui: Ui, rect: FRect) -> None:
        track, last = FRect(rect.x + 8, rect.centery - 2, max(rect.w - 16, 1), 4), len(self.stops) - 1
        notch = min(
            range(last + 1),
            key=lambda place: 0 if self.stops[place] == self.value else abs(self.stops[place] - self.value),
        )

        def go(wanted: float) -> None:
            self.choose(self.stops[min(max(round(wanted), 0), last)])

        def drag(pointer: Pointer) -> None:
            if pointer.button == pygame.BUTTON_LEFT:
                go((pointer.x - track.x) / track.w * last)

        def keys(event: Event) -> bool:
            if direction := {pygame.K_LEFT: -1, pygame.K_RIGHT: 1}.get(event.key):
                go(notch + direction)
            return bool(direction)

        def draw(canvas: Canvas) -> None:
            canvas.box(track.inflate(16, 0), canvas.theme.line, radius=2)
            canvas.box(FRect(rect.x, track.y, knob - rect.x, 4), canvas.theme.accent, radius=2)
            canvas.dot(knob, rect.centery, 18 if hovered else 16, canvas.theme.card, canvas.theme.accent)

        hovered, knob = (
            ui.add(HitRegion(self.key, rect, drag=drag, keys=keys, tip=self.tip)),
            track.x + track.w * notch / last,
        )
        ui.paint(rect, ("slider", knob, hovered), draw)


@dataclass
class Field(Widget):
    """A text field. `placeholder` is shown, faintly, in place of no text."""

    key: str
    text: Text
    tip: str = ""
    placeholder: str = ""

    def measure(self, ui: Ui, room: float) -> Size:
        if self.text.multiline:
            return room, min(max(ui.canvas.height_of(self.text.value, room - 18) + 40, 100), 300)
        return 92, 28

    def place(self, ui: Ui, rect: FRect) -> None:
        hovered = ui.add(HitRegion(self.key, rect, text=self.text, tip=self.tip))
        paint_box(ui, rect, "card", "muted" if hovered else "line", RADIUS - 2)
        shown, ink = self.text.value or self.placeholder, "ink" if self.text.value else "muted"
        if self.text.multiline:
            Paragraph(shown, BODY, ink, int((rect.h - 10) // 18)).place(ui, inside(rect, (9, 6)))
        elif rect.w < 130:
            Label(re.sub(r"(\.\d{4})\d{4,}", r"\1…", shown), BODY, ink, "center").place(ui, inside(rect, (4, 0)))
        else:
            Label(shown, BODY, ink).place(ui, inside(rect, (9, 0)))


def labelled(label: str, control: Widget) -> Row:
    """A row of a form."""
    return Row([Label(label), None if control.grow else spacer(), control], gap=6, height=34)


def as_typed(value: object) -> str:
    """A value as one would type it, with every digit."""
    if isinstance(value, tuple):
        return ", ".join(map(as_typed, value))
    return "" if value is None else repr(value).removesuffix(".0") if isinstance(value, float) else str(value)
