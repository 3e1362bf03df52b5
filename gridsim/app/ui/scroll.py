"""An area whose content may be taller than it is."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass

from pygame import FRect

from gridsim.app.ui.spots import Pointer, Spot, Ui, Wheel
from gridsim.draw.colours import mixed


@dataclass
class Scroll:
    offset: float = 0.0
    content: float = 0.0
    """The content's height. Whoever draws it sets this."""
    followed: str | None = None

    def reveal(self, top: float, bottom: float, height: float) -> None:
        self.offset = min(max(self.offset, bottom - height), top)


def scroll_of(ui: Ui, key: str) -> Scroll:
    return ui.remember(f"scroll:{key}", Scroll)


@contextlib.contextmanager
def scrolling(ui: Ui, key: str, rect: FRect) -> Iterator[Scroll]:
    """Draw the content inside, from `rect.top - scroll.offset` down."""
    scroll = scroll_of(ui, key)
    scroll.offset = max(0, min(scroll.offset, scroll.content - rect.h))
    drawn_with = scroll.offset, scroll.content

    def wheel(turned: Wheel) -> None:
        scroll.offset -= turned.y * 48

    ui.add(Spot(f"scroll:{key}", rect, wheel=wheel))
    outside = set(ui.spots)
    with ui.canvas.clipped(rect):
        yield scroll
    if ui.focus != scroll.followed and ui.focus in ui.spots.keys() - outside:
        scroll.followed, focused = ui.focus, ui.spots[ui.focus or ""].rect
        top = focused.top - rect.top + scroll.offset
        scroll.reveal(top - 8, top + focused.h + 8, rect.h)
    if (scroll.offset, scroll.content) != drawn_with:
        ui.wake_in(0)
    if scroll.content > rect.h + 1:
        _draw_bar(ui, key, rect, scroll)
    if scroll.offset + rect.h < scroll.content - 8:  # a shadow says that there is more below
        for depth in range(1, 7):
            ui.canvas.fill(
                FRect(rect.x, rect.bottom - depth, rect.w, 1), mixed(ui.theme.line, ui.theme.card, depth / 7)
            )


def _draw_bar(ui: Ui, key: str, rect: FRect, scroll: Scroll) -> None:
    length = min(max(28, rect.h**2 / scroll.content), rect.h - 5)
    travel, hidden = rect.h - length - 4, scroll.content - rect.h

    def drag(pointer: Pointer) -> None:
        scroll.offset = (pointer.y - rect.top - length / 2) / travel * hidden

    hovered = ui.add(Spot(f"scrollbar:{key}", FRect(rect.right - 13, rect.top, 13, rect.h), drag=drag))
    thumb = FRect(rect.right - 9, rect.top + 2 + travel * min(max(scroll.offset / hidden, 0), 1), 6, length)
    ui.canvas.box(thumb, ui.theme.muted if hovered else ui.theme.disabled, radius=3)
