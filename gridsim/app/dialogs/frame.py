"""What all dialogs and popovers share, and the plain question."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from pygame import FRect

from gridsim.app.state.layers import Layers, Popover
from gridsim.app.widgets.controls import button
from gridsim.app.widgets.layout import Box, Column, Row, Widget, paint_box, spacer
from gridsim.app.widgets.regions import Action, HitRegion
from gridsim.app.widgets.scroll import Scroll
from gridsim.app.widgets.text import Label, Paragraph
from gridsim.app.widgets.ui import Ui
from gridsim.draw.theme import TITLE
from gridsim.i18n import _


class Answer(NamedTuple):
    key: str
    label: str
    act: Action | None = None


@dataclass
class Dialog(Widget):
    """In the middle of the window, which it darkens. Enter gives the last answer."""

    layers: Layers
    title: str
    body: Widget
    answers: Sequence[Answer] = ()
    beside_the_title: Widget | None = None

    def place(self, ui: Ui, rect: FRect) -> None:
        close = button("close", "", self.layers.close_dialog, "flat", icon="x", tip=_("Close") + " (Esc)")
        close.tab_stop, self.body.grow = False, 1
        buttons = [
            button(f"answer:{key}", label, act, "primary" if place == len(self.answers) else "outlined", height=36)
            for place, (key, label, act) in enumerate(self.answers, 1)
        ]
        for each in buttons:
            each.padding = 20, 0
        header = Row([Label(self.title, TITLE, grow=1), self.beside_the_title, close], gap=12)
        parts = [header, self.body, Row([spacer(), *buttons], gap=8) if buttons else None]
        frame = Box(Column(parts, gap=12), "card", "line", 14, (24, 20))
        width = min(self.width or 480, rect.w - 32)
        place = FRect(0, 0, width, min(self.height or frame.size(ui, width)[1], rect.h - 32))
        place.topleft = (rect.w - place.w) // 2, (rect.h - place.h) // 2

        ui.block_input()
        ui.paint(rect, "backdrop", lambda canvas: canvas.darken())
        frame.place(ui, place)
        ui.default_action = self.answers[-1].act if self.answers else None


def ask(layers: Layers, title: str, text: str, answers: Sequence[Answer]) -> None:
    def answer(act: Action | None) -> None:
        layers.close_dialog()
        if act:
            act()

    closing = [each._replace(act=partial(answer, each.act)) for each in answers]
    layers.open_dialog(lambda: Dialog(layers, title, Scroll("question", Paragraph(text), text), closing))


def place_popover(ui: Ui, layers: Layers, popover: Popover) -> None:
    """By the control that it opens from, and inside the window. A press outside closes it."""
    if popover.over:
        place_popover(ui, layers, popover.over)
    area, content = ui.canvas.area.inflate(-12, -12), popover.content()
    anchor = ui.rects.get(popover.anchor) or FRect(area.center, (0, 0))
    width, height = content.size(ui, min(area.w, 560))
    rect = FRect(anchor.x, anchor.bottom + 4, width, min(height, area.h))
    if popover.beside:
        rect.topleft = anchor.right + 12, anchor.top
    elif rect.bottom > area.bottom and anchor.top > area.centery:
        rect.bottom = anchor.top - 4
    rect.clamp_ip(area)
    if popover.modal:
        ui.block_input()
    ui.menu = rect if popover.modal else None
    ui.add(
        HitRegion("backdrop", ui.canvas.area, layers.close_popover, passes_through=not popover.modal, tab_stop=False)
    )
    ui.add(HitRegion("popover", rect))
    paint_box(ui, rect.inflate(2, 2), "card", "disabled", 10)
    Scroll("submenu" if popover.over else "popover", content, popover).place(ui, rect)
