"""Pages for print, filled from the top down."""

from collections.abc import Sequence
from dataclasses import replace

from pygame import FRect

from gridsim.draw.canvas import Span
from gridsim.draw.theme import GREY, Style
from gridsim.draw.vector import VectorCanvas

A4 = (595.28, 841.89)
WIDTH, HEIGHT, MARGIN = 940, 1329, 64
TEXT, NOTE, SECTION = Style(15), Style(13), Style(18, "SemiBold")
_FINE = 2
_PAPER = replace(GREY, hatching=None, good=GREY.floor, bad=GREY.floor)
"""Values are not shaded, so that a board can be written on."""


class Pages:
    """What does not fit on a page goes on the next."""

    def __init__(self) -> None:
        self.all: list[VectorCanvas] = []
        self.left, self.width, self.y = float(MARGIN), float(WIDTH - 2 * MARGIN), float(MARGIN)
        self.turn()

    @property
    def canvas(self) -> VectorCanvas:
        return self.all[-1]

    @property
    def room(self) -> float:
        return HEIGHT - MARGIN - 20 - self.y

    def turn(self) -> None:
        self.all.append(VectorCanvas.blank((WIDTH * _FINE, HEIGHT * _FINE), _PAPER, _FINE))
        self.y = MARGIN

    def keep_together(self, height: float) -> None:
        if height > self.room + 0.01 and self.y > MARGIN:
            self.turn()

    def take(self, height: float) -> FRect:
        self.keep_together(height)
        self.y += height
        return FRect(self.left, self.y - height, self.width, height)

    def heading(self, text: str) -> None:
        place = self.take(46)
        self.canvas.text(text, place.x, place.y + 24, SECTION, width=place.w)

    def paragraph(self, text: str, style: Style = TEXT) -> None:
        place = self.take(self.canvas.height_of(text, self.width, style) + 8)
        self.canvas.paragraph(text, place.x, place.y, place.w, style)

    def formulas(self, *texts: str) -> None:
        place = self.take(50)
        self.canvas.box(box := FRect(place.x, place.y, place.w, 38), GREY.well, radius=6)
        width = box.w / len(texts)
        for column, text in enumerate(texts):
            self.canvas.spans([text], box.x + column * width, box.centery, TEXT, width, "center")

    def table(self, head: Sequence[str], rows: Sequence[Sequence[str]], shares: Sequence[float], height: float) -> None:
        """Each column has its share of the width, and each row that height."""
        place = self.take(28 + height * len(rows) + 14)
        canvas, frame, x = self.canvas, FRect(place.topleft, (place.w, 28 + height * len(rows))), place.x
        canvas.fill(FRect(frame.topleft, (frame.w, 28)), GREY.well)
        for column, (name, share) in enumerate(zip(head, shares, strict=True)):
            width = frame.w * share / sum(shares)
            canvas.spans([Span(name, GREY.ink)], x + 4, frame.y + 14, NOTE, width - 8, "center")
            for number, row in enumerate(rows):
                canvas.spans([row[column]], x + 4, frame.y + 28 + (number + 0.5) * height, TEXT, width - 8, "center")
            if column:
                canvas.rule(x, frame.y, height=frame.h, colour=GREY.disabled)
            x += width
        for number in range(len(rows)):
            canvas.rule(frame.x, frame.y + 28 + number * height, frame.w, colour=GREY.disabled)
        canvas.box(frame, None, GREY.grid, radius=0)

    def number(self, footer: str) -> None:
        y = HEIGHT - MARGIN + 8
        for number, canvas in enumerate(self.all, 1):
            canvas.text(footer, self.left, y, NOTE, GREY.muted, width=self.width - 80)
            canvas.text(f"{number} / {len(self.all)}", self.left + self.width, y, NOTE, GREY.muted, "right")
