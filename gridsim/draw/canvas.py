"""Boxes, text and icons on a surface, in points that a scale factor turns into pixels."""

import contextlib
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple, Self

import pygame
from pygame import FRect, Rect

from gridsim.draw import fonts, shapes, wedges
from gridsim.draw.colours import Pixels
from gridsim.draw.shapes import Point
from gridsim.draw.theme import BODY, RADIUS, Colour, Style, Theme, Weight
from gridsim.world.transitions import Mask

Align = Literal["left", "center", "right"]
SHIFT = {"left": 0.0, "center": 0.5, "right": 1.0}
LINE_HEIGHT = 1.42

Blit = tuple[pygame.Surface, tuple[int, int]]


class Span(NamedTuple):
    """A piece of a line with its own colour, in bold."""

    text: str
    colour: Colour


class Canvas:
    """It paints pixels. `VectorCanvas` replaces the few methods that do, and so writes the same drawing as SVG."""

    def __init__(self, surface: pygame.Surface, theme: Theme, scale: float = 1.0) -> None:
        self.surface, self.theme, self.scale = surface, theme, scale

    @classmethod
    def blank(cls, size: tuple[int, int], theme: Theme, scale: float) -> Self:
        """A transparent one, whose `surface` can be drawn onto another."""
        return cls(pygame.Surface(size, pygame.SRCALPHA), theme, scale)

    def layer(self, size: tuple[int, int]) -> "Canvas":
        """For a board's cells."""
        return Canvas(wedges.new_surface(size), self.theme, self.scale)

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
        self.fill_pixels(self.pixels(rect), colour)

    def rule(self, x: float, y: float, width: float = 0, height: float = 0, colour: Colour | None = None) -> None:
        """A hairline, across or down."""
        hair = max(1, int(self.scale))
        self.fill_pixels(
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
        self._box(box, fill, border, edge, max(0, min(self.px(radius), box.w // 2, box.h // 2)))

    def darken(self) -> None:
        """Lays the theme's backdrop over everything."""
        area = self.surface.get_clip()
        backdrop = pygame.Surface(area.size, pygame.SRCALPHA)
        backdrop.fill(self.theme.backdrop)
        self.surface.blit(backdrop, area)

    def place(self, picture: pygame.Surface, x: float, y: float) -> None:
        """Centres a picture on a point."""
        self.blit(picture, (self.px(x) - picture.width // 2, self.px(y) - picture.height // 2))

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
        line = math.floor(y * self.scale + 0.5)  # `round` would space lines at half points unevenly
        text = fonts.shortened(text, size, style.weight, self.px(width))
        return self._write(text, self.px(x), line, size, style.weight, colour or self.theme.ink, align) / self.scale

    def spans(
        self, parts: Sequence[str | Span], x: float, y: float, style: Style, width: float, align: Align = "left"
    ) -> None:
        """One line in several colours, in smaller type if that is what it takes to fit."""
        style = self.fitting(parts, style, width)
        x += max(width - self.width_of(parts, style), 0) * SHIFT[align]
        canvas, bold = self, Style(style.size, "SemiBold")
        if style.size < self.theme.least_text:
            canvas = type(self)(self.surface, replace(self.theme, least_text=0), self.scale)
        for part in parts:
            text, colour, each = (*part, bold) if isinstance(part, Span) else (part, self.theme.ink, style)
            x = canvas.text(text, x, y, each, colour)

    def fitting(self, parts: Sequence[str | Span], style: Style, width: float) -> Style:
        """It may be under the theme's least, since a sum with its end cut off is worse."""
        while style.size > 8 and self.width_of(parts, style) > width:
            style = style._replace(size=math.ceil(style.size) - 1)
        return style

    def width_of(self, parts: Sequence[str | Span], style: Style) -> float:
        pixels = self.px(style.size)
        widths = (
            fonts.width_of(part.text, pixels, "SemiBold")
            if isinstance(part, Span)
            else fonts.width_of(part, pixels, style.weight)
            for part in parts
        )
        return sum(widths) / self.scale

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

    # The rest is in pixels.

    def fill_pixels(self, rect: Rect, colour: Colour) -> None:
        self.surface.fill(colour, rect.clip(self.surface.get_clip()))

    def blit(self, picture: pygame.Surface, corner: tuple[int, int]) -> None:
        self.surface.blit(picture, corner)

    def blits(self, pictures: Iterable[Blit]) -> None:
        self.surface.fblits(pictures)

    def svg(self, body: str, frame: Rect) -> None:
        """The part of some shapes that lies in the frame."""
        moved = f'<g transform="translate({-frame.x} {-frame.y})">{body}</g>'
        self.surface.blit(shapes.rasterised(moved, frame.size), frame)

    def segments(self, ends: Iterable[tuple[Sequence[float], Sequence[float]]], colour: Colour, thickness: int) -> None:
        for start, end in ends:
            pygame.draw.line(self.surface, colour, start, end, thickness)
            if thickness > 3:
                pygame.draw.aacircle(self.surface, colour, end, thickness / 2 - 0.5)

    def ring(self, middle: Point, radius: float, colour: Colour, thickness: int) -> None:
        pygame.draw.aacircle(self.surface, colour, middle, radius, thickness)

    def cells(self, palette: Pixels, chosen: Mask, *, stay: bool) -> None:
        """Colours the chosen cells of a `layer`."""
        wedges.paint(self.surface, palette, chosen, stay=stay)

    def _box(self, box: Rect, fill: Colour | None, border: Colour | None, edge: int, r: int) -> None:
        if fill:
            self.fill_pixels(Rect(box.x, box.y + r, box.w, box.h - 2 * r), fill)
            for y in (box.y, box.bottom - r):
                self.fill_pixels(Rect(box.x + r, y, box.w - 2 * r, r), fill)
        if border:
            for x, y in ((box.x, box.y), (box.right - edge, box.bottom - edge)):
                self.fill_pixels(Rect(box.x + r, y, box.w - 2 * r, edge), border)
                self.fill_pixels(Rect(x, box.y + r, edge, box.h - 2 * r), border)
        if r:
            corners = shapes.disc(2 * r, fill, border, edge)
            for x, from_x in ((box.x, 0), (box.right - r, r)):
                for y, from_y in ((box.y, 0), (box.bottom - r, r)):
                    self.surface.blit(corners, (x, y), (from_x, from_y, r, r))

    def _write(self, text: str, x: int, y: int, size: int, weight: Weight, colour: Colour, align: Align) -> int:
        picture = fonts.rendered(text, size, weight, colour)
        left = x - round(picture.width * SHIFT[align])
        self.surface.blit(picture, (left, y - picture.height // 2))
        return left + picture.width
