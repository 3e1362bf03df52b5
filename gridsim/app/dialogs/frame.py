"""What all dialogs and popovers share, and the plain question."""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import FRect

from gridsim.app.model.bench import Bench
from gridsim.app.ui import controls
from gridsim.app.ui.controls import Action
from gridsim.app.ui.spots import Spot, Ui
from gridsim.draw.theme import TITLE
from gridsim.i18n import _

MARGIN = 24
DEFAULT = "default"
"""The key of the spot that Enter presses."""


class Answer(NamedTuple):
    key: str
    label: str
    act: Action | None = None


def dialog_frame(ui: Ui, bench: Bench, title: str, width: float, height: float) -> FRect:
    """Draws an empty dialog over the window. Returns the room inside it."""
    canvas = ui.canvas
    ui.block()
    rect = FRect(0, 0, min(width, canvas.area.w - 32), min(height, canvas.area.h - 32))
    rect.center = canvas.area.center
    canvas.box(rect, ui.theme.card, ui.theme.line, radius=14)
    canvas.text(title, rect.x + MARGIN, rect.y + 34, TITLE, width=rect.w - 90)
    close = FRect(rect.right - 48, rect.y + 18, 32, 32)
    controls.button(ui, "close", close, "", bench.close_dialog, icon="x", kind="flat", tip=_("Close") + " (Esc)")
    return FRect(rect.x + MARGIN, rect.y + 62, rect.w - 2 * MARGIN, rect.h - 62 - MARGIN)


def answer_buttons(ui: Ui, room: FRect, answers: Sequence[Answer]) -> None:
    """At the bottom right. The last one is the default."""
    widths = [max(84, controls.button_width(ui, answer.label) + 8) for answer in answers]
    x = room.right - sum(widths) - 8 * (len(widths) - 1)
    for answer, width in zip(answers, widths, strict=True):
        kind: controls.Kind = "primary" if answer is answers[-1] else "outlined"
        controls.button(
            ui, f"answer:{answer.key}", FRect(x, room.bottom - 36, width, 36), answer.label, answer.act, kind=kind
        )
        x += width + 8
    ui.add(Spot(DEFAULT, FRect(), answers[-1].act))


def ask(bench: Bench, title: str, text: str, answers: Sequence[Answer]) -> None:
    def closing(act: Action | None) -> Action:
        def answer() -> None:
            bench.close_dialog()
            if act:
                act()

        return answer

    def draw(ui: Ui, bench: Bench) -> None:
        width = 480
        room = dialog_frame(ui, bench, title, width, ui.canvas.height_of(text, width - 2 * MARGIN) + 146)
        ui.canvas.paragraph(text, room.x, room.y, room.w)
        answer_buttons(ui, room, [answer._replace(act=closing(answer.act)) for answer in answers])

    bench.open_dialog(draw)


def popover_frame(ui: Ui, bench: Bench, rect: FRect, *, see_through: bool = False) -> FRect:
    """A small card that closes on a press outside it. Returns where it is, kept inside the window."""
    rect = rect.clamp(ui.canvas.area.inflate(-12, -12))
    if not see_through:
        ui.block()
    ui.add(Spot("veil", ui.canvas.area, lambda: setattr(bench, "popover", None), see_through=see_through))
    ui.add(Spot("popover", rect, wheel=lambda turns: None))
    ui.canvas.box(rect, ui.theme.card, ui.theme.disabled, radius=10)
    return rect
