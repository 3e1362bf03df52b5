"""Widgets that draw themselves: any drawing, and charts."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass

import pygame
from pygame import FRect

from gridsim.app.widgets.layout import Widget
from gridsim.app.widgets.regions import HitRegion
from gridsim.app.widgets.ui import Ui
from gridsim.draw.canvas import Canvas
from gridsim.draw.chart import Chart, draw_chart
from gridsim.i18n import language


@dataclass
class Drawing(Widget):
    look: Hashable
    """All that decides what `draw` paints, besides the place and the theme."""
    draw: Callable[[Canvas, FRect], object]

    def place(self, ui: Ui, rect: FRect) -> None:
        ui.paint(rect, self.look, lambda canvas: self.draw(canvas, rect))


@dataclass
class ChartView(Widget):
    """A chart takes a few milliseconds to draw, so its picture is kept until `version` changes."""

    key: str
    version: object
    make: Callable[[], Chart]
    tip: str = ""
    place_more: Callable[[Ui, FRect, Chart], None] | None = None
    """What goes over it, such as a playhead."""

    def place(self, ui: Ui, rect: FRect) -> None:
        place, theme, scale = ui.canvas.pixels(rect), ui.canvas.theme, ui.canvas.scale
        kept = ui.keep_while_shown(f"chart:{self.key}", list[tuple[object, Chart, pygame.Surface]])
        if not place:
            return
        form = self.version, place.size, theme, scale, language()
        if not kept or kept[0][0] != form:
            canvas, chart = Canvas(pygame.Surface(place.size), theme, scale), self.make()
            canvas.surface.fill(theme.card)
            draw_chart(canvas, canvas.area, chart)
            kept[:] = [(form, chart, canvas.surface)]
        _form, chart, picture = kept[0]
        ui.paint(rect, picture, lambda canvas: canvas.surface.blit(picture, place), opaque=True)
        ui.add(HitRegion(self.key, rect, tip=self.tip))
        if self.place_more:
            self.place_more(ui, rect, chart)
