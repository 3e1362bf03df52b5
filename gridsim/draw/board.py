"""The board, in as much detail as its cells have room for, with its rulers and its legend."""

import numpy as np
import pygame
from pygame import FRect

from gridsim.draw import cell_colours, colours, shapes
from gridsim.draw.canvas import Canvas
from gridsim.draw.cells import VisibleCells
from gridsim.draw.overlays import ColourScale, Fill
from gridsim.draw.route import draw_portal_links, draw_route
from gridsim.draw.scene import Scene
from gridsim.draw.theme import TINY, Colour
from gridsim.draw.tiles import PICTURES_FROM
from gridsim.draw.viewport import Viewport
from gridsim.explain import numbers

RULER = 22


class BoardPainter:
    """It keeps its last picture of the cells, and draws again only those that have changed."""

    def __init__(self) -> None:
        self._picture = pygame.Surface((0, 0))
        self._layer: Canvas | None = None
        self._form: object = None
        self._scene: Scene | None = None
        self._cells: VisibleCells | None = None

    def draw(self, canvas: Canvas, view: Viewport, scene: Scene) -> None:
        if not view.shown:
            return
        form = view, canvas.theme, canvas.scale, scene.overlays, scene.scale, scene.q.shape, scene.path_colour
        if form != self._form:
            self._form, self._scene, self._cells = form, None, None
        if scene != self._scene:
            self._update(canvas, view, scene)
        self._scene, (rows, cols) = scene, view.visible
        with canvas.clipped(canvas.points(view.frame)):
            canvas.blit(self._picture, view.rect((rows.start, cols.start)).topleft)
            canvas.box(canvas.points(view.shown), None, canvas.theme.grid, radius=0)
            if scene.path and scene.overlays.path:
                among_numbers = bool(self._cells and self._cells.has_numbers)
                draw_route(
                    canvas, view, scene.path, scene.path_colour or canvas.theme.future, as_line=not among_numbers
                )
            if self._cells:
                draw_portal_links(canvas, view, scene)

    def _update(self, canvas: Canvas, view: Viewport, scene: Scene) -> None:
        if view.size / canvas.scale < PICTURES_FROM or view.size != int(view.size):
            self._picture, self._layer = cell_colours.flat_picture(view, scene, canvas.theme), None
            return
        before, self._cells = self._cells, VisibleCells(canvas, view, scene)
        if before is None or self._layer is None:
            rows, cols = view.visible
            self._layer = canvas.layer((len(cols) * int(view.size), len(rows) * int(view.size)))
            self._picture = self._layer.surface
        self._cells.draw(self._layer, self._cells.changed_since(before))


def draw_board(canvas: Canvas, view: Viewport, scene: Scene) -> None:
    BoardPainter().draw(canvas, view, scene)


def fill_around(canvas: Canvas, view: Viewport, colour: Colour) -> None:
    """The part of the frame that the map leaves bare."""
    frame, shown = canvas.points(view.frame), canvas.points(view.shown).inflate(-2, -2)
    canvas.fill(FRect(frame.topleft, (frame.w, shown.top - frame.top)), colour)
    canvas.fill(FRect(frame.x, shown.bottom, frame.w, frame.bottom - shown.bottom), colour)
    canvas.fill(FRect(frame.topleft, (shown.left - frame.left, frame.h)), colour)
    canvas.fill(FRect(shown.right, frame.y, frame.right - shown.right, frame.h), colour)


def draw_rulers(canvas: Canvas, view: Viewport) -> None:
    """Row and column numbers, to the left of the board and above it."""
    shown, (rows, cols) = canvas.points(view.shown), view.visible
    room = canvas.measure(str(max(view.shape)), TINY) + 6
    every = round(numbers.round_up(max(1, room * canvas.scale / view.size)))
    for row in range(-(-rows.start // every) * every, rows.stop, every):
        if shown.top <= (y := view.middle((row, 0))[1] / canvas.scale) <= shown.bottom:
            canvas.text(str(row), shown.left - 6, y, TINY, canvas.theme.muted, "right")
    for col in range(-(-cols.start // every) * every, cols.stop, every):
        if shown.left <= (x := view.middle((0, col))[0] / canvas.scale) <= shown.right:
            canvas.text(str(col), x, shown.top - 10, TINY, canvas.theme.muted, "center")


def draw_legend(canvas: Canvas, right: float, y: float, fill: Fill, scale: ColourScale, width: float = 110) -> None:
    theme = canvas.theme
    if fill is None:
        return
    if fill == "visits":
        shades = colours.visit_colours(np.expm1(np.linspace(0, np.log1p(scale.high), 40)), scale, theme)
    else:
        shades = colours.value_colours(np.linspace(*scale, 81)[1::2], scale, theme)
    low, high = numbers.short(scale.low), "+" * (fill != "visits" and scale.high > 0) + numbers.short(scale.high)
    canvas.text(high, right, y, TINY, theme.muted, "right")
    bar = FRect(right - canvas.measure(high, TINY) - 7 - width, y - 4, width, 8)
    canvas.text(low, bar.left - 7, y, TINY, theme.muted, "right")
    for place, shade in enumerate(shades.tolist()):
        left = bar.x + place * width / len(shades)  # each runs on under the next, so that vectors leave no gaps
        canvas.fill(FRect(left, bar.y, bar.right - left, bar.h), f"#{shade:06x}")
    if theme.hatching and scale.low < 0:
        part = canvas.pixels(FRect(bar.topleft, (width * min(scale.low / (scale.low - scale.high), 1), bar.h)))
        path = shapes.stripes([part.topleft, part.topright, part.bottomright, part.bottomleft], 5 * canvas.scale)
        canvas.svg(f'<path d="{path}" stroke="{theme.hatching}" stroke-width="{0.7 * canvas.scale}"/>', part)
