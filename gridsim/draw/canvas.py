"""Boxes, text and icons on a surface, in points that a scale factor turns into pixels."""

import contextlib
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

import pygame
from pygame import FRect, Rect

from gridsim.draw import fonts, shapes
from gridsim.draw.theme import BODY, RADIUS, Colour, Style, Theme

Align = Literal["left", "center", "right"]
_SHIFT = {"left": 0.0, "center": 0.5, "right": 1.0}
LINE_HEIGHT = 1.42


class Span(NamedTuple):
    """A piece of a line with its own colour, in bold."""

    text: str
    colour: Colour


class Canvas:
    def __init__(self, surface: pygame.Surface, theme: Theme, scale: float = 1.0) -> None:
        self.surface, self.theme, self.scale = surface, theme, scale

    @property
    def area(self) -> FRect:
        return FRect(0, 0, self.surface.width / self.scale, self.surface.height / self.scale)

    def px(self, points: float) -> int:
        return round(points * self.scale)

    def pixels(self, rect: FRect) -> Rect:
        left, top = self.px(rect.left), self.px(rect.top)
        return Rect(left, top, self.px(rect.right) - left, self.px(rect.bottom) - top)

    def points(self, rect: Rect | FRect) -> FRect:
        return FRect(rect.x / self.scale, rect.y / self.scale, rect.w / self.scale, rect.h / self.scale)

    @contextlib.contextmanager
    def clipped(self, rect: FRect) -> Iterator[None]:
        before = self.surface.get_clip()
        self.surface.set_clip(before.clip(self.pixels(rect)))
        try:
            yield
        finally:
            self.surface.set_clip(before)

    def fill(self, rect: FRect, colour: Colour) -> None:
        self._fill(self.pixels(rect), colour)

    def rule(self, x: float, y: float, width: float = 0, height: float = 0, colour: Colour | None = None) -> None:
        """A hairline, across or down."""
        hair = max(1, int(self.scale))
        self._fill(
            Rect(self.px(x), self.px(y), self.px(width) or hair, self.px(height) or hair), colour or self.theme.line
        )

    def box(
        self,
        rect: FRect,
        fill: Colour | None,
        border: Colour | None = None,
        radius: float = RADIUS,
        thickness: float = 1,
    ) -> None:
        box = self.pixels(rect)
        edge = max(1, int(thickness * self.scale)) if border else 0
        r = max(0, min(self.px(radius), box.w // 2, box.h // 2))
        if fill:
            self._fill(Rect(box.x, box.y + r, box.w, box.h - 2 * r), fill)
            for y in (box.y, box.bottom - r):
                self._fill(Rect(box.x + r, y, box.w - 2 * r, r), fill)
        if border:
            for x, y in ((box.x, box.y), (box.right - edge, box.bottom - edge)):
                self._fill(Rect(box.x + r, y, box.w - 2 * r, edge), border)
                self._fill(Rect(x, box.y + r, edge, box.h - 2 * r), border)
        if r:
            corners = shapes.disc(2 * r, fill, border, edge)
            for x, from_x in ((box.x, 0), (box.right - r, r)):
                for y, from_y in ((box.y, 0), (box.bottom - r, r)):
                    self.surface.blit(corners, (x, y), (from_x, from_y, r, r))

    def darken(self) -> None:
        """Lays the theme's backdrop over everything."""
        area = self.surface.get_clip()
        backdrop = pygame.Surface(area.size, pygame.SRCALPHA)
        backdrop.fill(self.theme.backdrop)
        self.surface.blit(backdrop, area)

    def place(self, picture: pygame.Surface, x: float, y: float) -> None:
        """Centres a picture on a point."""
        self.surface.blit(picture, (self.px(x) - picture.width // 2, self.px(y) - picture.height // 2))

    def icon(self, name: str, x: float, y: float, colour: Colour, size: float = 16, filled: bool = False) -> None:
        self.place(shapes.icon(name, self.px(size), colour, filled), x, y)

    def dot(self, x: float, y: float, size: float, fill: Colour | None, rim: Colour | None = None) -> None:
        self.place(shapes.disc(self.px(size), fill, rim, self.px(2)), x, y)

    def measure(self, text: str, style: Style = BODY) -> float:
        return fonts.width_of(text[:1000], self._pixels_high(style), style.weight) / self.scale

    def text(
        self,
        text: str,
        x: float,
        y: float,
        style: Style = BODY,
        colour: Colour | None = None,
        align: Align = "left",
        width: float = 4000,
    ) -> float:
        """One line, centred on `y` and no wider than `width`. Returns the x at which it ends."""
        size = self._pixels_high(style)
        text = fonts.shortened(text, size, style.weight, self.px(width))
        picture = fonts.rendered(text, size, style.weight, colour or self.theme.ink)
        left = self.px(x) - round(picture.width * _SHIFT[align])
        self.surface.blit(picture, (left, self.px(y) - picture.height // 2))
        return (left + picture.width) / self.scale

    def spans(self, parts: Sequence[str | Span], x: float, y: float, style: Style, width: float) -> None:
        """One line in several colours, in smaller type if that is what it takes to fit."""
        while True:
            bold = Style(style.size, "SemiBold")
            pieces = [(*part, bold) if isinstance(part, Span) else (part, self.theme.ink, style) for part in parts]
            if style.size <= 9 or sum(self.measure(text, each) for text, _colour, each in pieces) <= width:
                break
            style = style._replace(size=style.size - 1)
        for text, colour, each in pieces:
            x = self.text(text, x, y, each, colour)

    def lines(self, text: str, width: float, style: Style = BODY) -> tuple[str, ...]:
        return fonts.wrapped(text, self._pixels_high(style), style.weight, self.px(width))

    def height_of(self, text: str, width: float, style: Style = BODY) -> float:
        return len(self.lines(text, width, style)) * round(style.size * LINE_HEIGHT)

    def paragraph(
        self,
        text: str,
        x: float,
        y: float,
        width: float,
        style: Style = BODY,
        colour: Colour | None = None,
        most: int = 99,
    ) -> float:
        """Wrapped text of at most `most` lines, from `y` down. Returns the y at which it ends."""
        lines, step = self.lines(text, width, style), round(style.size * LINE_HEIGHT)
        if len(lines) > most:
            lines = (*lines[: most - 1], " ".join(lines[most - 1 : most + 1]))
        for line in lines:
            self.text(line, x, y + step / 2, style, colour, width=width)
            y += step
        return y

    def _pixels_high(self, style: Style) -> int:
        return self.px(max(style.size, self.theme.least_text))

    def _fill(self, rect: Rect, colour: Colour) -> None:
        self.surface.fill(colour, rect.clip(self.surface.get_clip()))
