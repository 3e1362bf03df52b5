"""A canvas that writes SVG in place of pixels."""

import base64
import contextlib
import io
from collections.abc import Iterable, Iterator, Sequence
from typing import Self

import pygame
from pygame import FRect, Rect

from gridsim.draw import fonts, wedges
from gridsim.draw.canvas import SHIFT, Align, Blit, Canvas
from gridsim.draw.colours import Pixels
from gridsim.draw.shapes import Picture, Point, svg_points
from gridsim.draw.theme import Colour, Theme, Weight
from gridsim.world.transitions import Mask

_ANCHORS = {"left": "start", "center": "middle", "right": "end"}


class VectorCanvas(Canvas):
    """Its surface gathers the SVG, and its pixels stay blank. A picture that has no SVG of its own is embedded."""

    surface: Picture
    cells_as_pixels = False
    """For a map so large that its vectors would be slow to write and to open."""

    @classmethod
    def blank(cls, size: tuple[int, int], theme: Theme, scale: float) -> Self:
        return cls(Picture(size, depth=8), theme, scale)

    def layer(self, size: tuple[int, int]) -> Canvas:
        return super().layer(size) if self.cells_as_pixels else self.blank(size, self.theme, self.scale)

    @contextlib.contextmanager
    def clipped(self, rect: FRect) -> Iterator[None]:
        with self._clipped_to(self.pixels(rect)):
            yield

    def fill_pixels(self, rect: Rect, colour: Colour) -> None:
        self._add(f'<rect {_place(rect)} fill="{colour}"/>')

    def blit(self, picture: pygame.Surface, corner: tuple[int, int]) -> None:
        self.blits([(picture, corner)])

    def blits(self, pictures: Iterable[Blit]) -> None:
        self._add("".join(f'<g transform="translate({x} {y})">{_svg_of(each)}</g>' for each, (x, y) in pictures))

    def svg(self, body: str, frame: Rect) -> None:
        with self._clipped_to(frame):
            self._add(body)

    def segments(self, ends: Iterable[tuple[Sequence[float], Sequence[float]]], colour: Colour, thickness: int) -> None:
        if path := "".join(f"M{svg_points(map(pygame.Vector2, pair))}" for pair in ends):
            self._add(f'<path d="{path}" {_paint(None, colour, thickness)} stroke-linecap="round"/>')

    def ring(self, middle: Point, radius: float, colour: Colour, thickness: int) -> None:
        circle = f'cx="{middle[0]:g}" cy="{middle[1]:g}" r="{radius - thickness / 2:g}"'
        self._add(f"<circle {circle} {_paint(None, colour, thickness)}/>")

    def cells(self, palette: Pixels, chosen: Mask, *, stay: bool) -> None:
        self._add(wedges.as_svg(palette, self.surface.height // len(palette), stay=stay))

    def _box(self, box: Rect, fill: Colour | None, border: Colour | None, edge: int, r: int) -> None:
        middle_of_the_edge = FRect(box).inflate(-edge, -edge)
        self._add(f'<rect {_place(middle_of_the_edge)} rx="{max(r - edge / 2, 0):g}" {_paint(fill, border, edge)}/>')

    def _write(self, text: str, x: int, y: int, size: int, weight: Weight, colour: Colour, align: Align) -> int:
        if text.strip():
            self._add(fonts.as_svg(text, x, y, size, weight, colour, _ANCHORS[align]))
        return x + round(fonts.width_of(text, size, weight) * (1 - SHIFT[align]))

    @contextlib.contextmanager
    def _clipped_to(self, frame: Rect) -> Iterator[None]:
        name = f"clip{len(self.surface.svg)}"
        self._add(f'<defs><clipPath id="{name}"><rect {_place(frame)}/></clipPath></defs><g clip-path="url(#{name})">')
        yield
        self._add("</g>")

    def _add(self, svg: str) -> None:
        self.surface.svg += svg + "\n"


def as_png(picture: pygame.Surface) -> bytes:
    pygame.image.save(picture, file := io.BytesIO(), "picture.png")
    return file.getvalue()


def _svg_of(picture: pygame.Surface) -> str:
    if isinstance(picture, Picture):
        return picture.svg
    data = base64.b64encode(as_png(picture)).decode()
    return f'<image {_place(picture.get_rect())} xlink:href="data:image/png;base64,{data}"/>'


def _place(rect: Rect | FRect) -> str:
    return f'x="{rect.x:g}" y="{rect.y:g}" width="{max(rect.w, 0):g}" height="{max(rect.h, 0):g}"'


def _paint(fill: Colour | None, stroke: Colour | None, thickness: float) -> str:
    return f'fill="{fill or "none"}"' + (f' stroke="{stroke}" stroke-width="{thickness:g}"' if stroke else "")
