"""Buttons, sliders, switches and text fields, in gridsim's look."""

import re
from collections.abc import Callable, Mapping
from typing import Literal, TypeVar

import pygame
from pygame import Event, FRect

from gridsim.app.ui.spots import Pointer, Spot, Ui
from gridsim.app.ui.typing_box import Text
from gridsim.draw.theme import BODY, LABEL, SMALL, STRONG

Kind = Literal["flat", "outlined", "primary", "link", "selected"]
Action = Callable[[], object]
Option = TypeVar("Option")


def button_width(ui: Ui, label: str, icon: str = "") -> float:
    return 34 if not label else round(ui.canvas.measure(label, STRONG)) + (44 if icon else 24)


def button(
    ui: Ui,
    key: str,
    rect: FRect,
    label: str,
    click: Action | None,
    *,
    icon: str = "",
    kind: Kind = "outlined",
    tip: str = "",
    radius: float = 8,
) -> None:
    """Without `click`, it is shown disabled."""
    canvas, theme = ui.canvas, ui.theme
    hovered = ui.add(Spot(key, rect, click, tip=tip)) and click is not None
    fill, border, ink = {
        "flat": (theme.hover if hovered else None, None, theme.ink),
        "outlined": (theme.well if hovered else theme.card, theme.line, theme.ink),
        "primary": (theme.accent_hover if hovered else theme.accent, None, theme.on_accent),
        "link": (theme.accent_soft if hovered else None, None, theme.accent),
        "selected": (theme.accent_soft, theme.accent if hovered else None, theme.accent),
    }[kind]
    if click is None:
        fill, ink = theme.well if kind == "primary" else fill, theme.disabled
    if fill or border:
        canvas.box(rect, fill, border, radius)
    style = STRONG if kind in ("primary", "link") else LABEL
    room = rect.w - (32 if icon else 10)
    width = min(canvas.measure(label, style), room) if label else -6
    left = rect.centerx - (width + (22 if icon else 0)) / 2
    if icon:
        canvas.icon(icon, left + 8, rect.centery, ink, filled=icon in ("play", "pause"))
    if label:
        canvas.text(label, left + (22 if icon else 0), rect.centery, style, ink, width=room)


def chip(ui: Ui, key: str, x: float, y: float, label: str, on: bool, click: Action | None, tip: str = "") -> float:
    """A toggle, centred on `y`. Returns the x for the next one."""
    rect = FRect(x, y - 14, button_width(ui, label), 28)
    button(ui, key, rect, label, click, kind="selected" if on else "outlined", tip=tip, radius=14)
    return rect.right + 6


def picker(ui: Ui, key: str, rect: FRect, label: str, click: Action | None, icon: str = "", tip: str = "") -> None:
    """Shows a choice, and opens the others."""
    button(ui, key, rect, "", click, tip=tip)
    left = rect.x + (36 if icon else 12)
    if icon:
        ui.canvas.icon(icon, rect.x + 19, rect.centery, ui.theme.muted)
    ui.canvas.text(label, left, rect.centery, LABEL, width=rect.right - left - 28)
    ui.canvas.icon("chevron-down", rect.right - 17, rect.centery, ui.theme.muted if click else ui.theme.disabled)


def segments(
    ui: Ui,
    key: str,
    rect: FRect,
    options: Mapping[Option, str],
    chosen: Option,
    choose: Callable[[Option], object],
    tip: str = "",
) -> None:
    """A few choices side by side."""
    ui.canvas.box(rect, ui.theme.well)
    widths = [ui.canvas.measure(label, SMALL) + 12 for label in options.values()]
    x, spare = rect.x + 2, (rect.w - 4 - sum(widths)) / len(widths)
    for (option, label), width in zip(options.items(), widths, strict=True):
        part = FRect(x, rect.y + 2, width + spare, rect.h - 4)
        hovered = ui.add(Spot(f"{key}:{option}", part, bound(choose, option), tip=tip))
        if option == chosen:
            ui.canvas.box(part, ui.theme.card, ui.theme.line, radius=6)
        ink = ui.theme.ink if option == chosen or hovered else ui.theme.muted
        ui.canvas.text(label, *part.center, SMALL._replace(weight="Medium"), ink, "center", part.w - 2)
        x = part.right


def switch(ui: Ui, key: str, right: float, y: float, on: bool, turn: Callable[[bool], object], tip: str = "") -> None:
    rect = FRect(right - 34, y - 10, 34, 20)
    ui.add(Spot(key, rect.inflate(4, 6), lambda: turn(not on), tip=tip))
    ui.canvas.box(rect, ui.theme.accent if on else ui.theme.disabled, radius=10)
    ui.canvas.dot(rect.right - 10 if on else rect.left + 10, y, 14, ui.theme.card)


def slider(
    ui: Ui, key: str, rect: FRect, share: float, move: Callable[[float], object], notches: int = 100, tip: str = ""
) -> None:
    """`share` runs from 0 to 1. A press anywhere on the track goes there."""
    track = FRect(rect.x + 8, rect.centery - 2, rect.w - 16, 4)

    def go(wanted: float) -> None:
        move(round(min(max(wanted, 0), 1) * notches) / notches)

    def drag(pointer: Pointer) -> None:
        if pointer.button == pygame.BUTTON_LEFT:
            go((pointer.x - track.x) / track.w)

    def keys(event: Event) -> bool:
        if direction := {pygame.K_LEFT: -1, pygame.K_RIGHT: 1}.get(event.key):
            go(share + direction / notches)
        return bool(direction)

    hovered = ui.add(Spot(key, rect, drag=drag, keys=keys, tip=tip))
    knob = track.x + track.w * share
    ui.canvas.box(track.inflate(16, 0), ui.theme.line, radius=2)
    ui.canvas.box(FRect(rect.x, track.y, knob - rect.x, 4), ui.theme.accent, radius=2)
    ui.canvas.dot(knob, rect.centery, 18 if hovered else 16, ui.theme.card, ui.theme.accent)


def entry(ui: Ui, key: str, rect: FRect, text: Text, *, empty: str = "", tip: str = "", centred: bool = True) -> None:
    """A text field. `empty` is shown, faintly, in place of no text."""
    hovered = ui.add(Spot(key, rect, text=text, tip=tip))
    canvas, ink = ui.canvas, ui.theme.ink if text.value else ui.theme.muted
    canvas.box(rect, ui.theme.card, ui.theme.muted if hovered else ui.theme.line, radius=6)
    if text.multiline:
        canvas.paragraph(text.value or empty, rect.x + 9, rect.y + 6, rect.w - 18, BODY, ink, int((rect.h - 10) // 18))
    elif centred:
        shown = re.sub(r"(\.\d{4})\d{4,}", r"\1…", text.value)
        canvas.text(shown or empty, *rect.center, BODY, ink, "center", rect.w - 8)
    else:
        canvas.text(text.value or empty, rect.x + 9, rect.centery, BODY, ink, width=rect.w - 18)


def bound(function: Callable[[Option], object], argument: Option) -> Action:
    return lambda: function(argument)
