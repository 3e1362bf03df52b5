"""A chart of something that keeps changing."""

from collections.abc import Callable

import pygame
from pygame import FRect

from gridsim.app.ui.rationed import rationed
from gridsim.app.ui.spots import Ui
from gridsim.draw.canvas import Canvas
from gridsim.draw.chart import Chart, draw_chart


def live_chart(ui: Ui, key: str, area: FRect, make: Callable[[], Chart], version: object, form: object) -> Chart:
    """Draws it, as `rationed` allows. Returns the chart that is on the screen."""
    place = ui.canvas.pixels(area)

    def paint() -> tuple[Chart, pygame.Surface]:
        picture = Canvas(pygame.Surface(place.size), ui.theme, ui.canvas.scale)
        picture.surface.fill(ui.theme.card)
        draw_chart(picture, picture.area, chart := make())
        return chart, picture.surface

    chart, picture = rationed(ui, key, version, paint, (form, place.size, ui.theme))
    ui.canvas.surface.blit(picture, place)
    return chart
