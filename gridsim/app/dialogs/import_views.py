"""The pictures in the preview of a file: its map, to click on, and its image, to crop."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pygame
from PIL import Image
from pygame import FRect, Vector2

from gridsim.app.widgets.layout import Widget
from gridsim.app.widgets.regions import HitRegion, Pointer
from gridsim.app.widgets.ui import Ui
from gridsim.draw.board import draw_board
from gridsim.draw.canvas import Canvas
from gridsim.draw.scene import bare_scene
from gridsim.draw.viewport import Viewport
from gridsim.draw.walker import draw_agent
from gridsim.files.imports.errors import Box
from gridsim.i18n import _
from gridsim.world.level import Level
from gridsim.world.schema import Cell

_MOST_STARTS_MARKED = 100


@dataclass
class MapView(Widget):
    level: Level
    click: Callable[[Cell], object]

    def place(self, ui: Ui, rect: FRect) -> None:
        def drag(pointer: Pointer) -> None:
            if pointer.phase == "press" and self.level.contains(
                cell := view.cell_at((pointer.x * scale, pointer.y * scale))
            ):
                self.click(cell)

        def draw(canvas: Canvas) -> None:
            draw_board(canvas, view, bare_scene(self.level))
            starts = np.argwhere(np.array([tile.start for tile in self.level.tiles])[self.level.maps[0]])
            for row, col in starts[:_MOST_STARTS_MARKED].tolist():
                draw_agent(canvas, view, (row, col), None)

        scale = ui.canvas.scale
        view = Viewport.fitted(ui.canvas.pixels(rect), self.level.shape, 72 * scale)
        ui.add(HitRegion("preview", ui.canvas.points(view.shown), drag=drag))
        ui.paint(rect, self.level, draw)


@dataclass
class CropView(Widget):
    """It is kept from one layout to the next, with the drag that is under way."""

    image: Image.Image
    crop: Box | None
    on_crop: Callable[[Box], object]

    def __post_init__(self) -> None:
        self._corner, self._picture = (0, 0), pygame.Surface((0, 0))

    def place(self, ui: Ui, rect: FRect) -> None:
        def drag(pointer: Pointer) -> None:
            across, down = (Vector2(pointer.x, pointer.y) - shown.topleft) / zoom
            x, y = min(max(round(across), 0), self.image.width), min(max(round(down), 0), self.image.height)
            self._corner = (x, y) if pointer.phase == "press" else self._corner
            (left, right), (top, bottom) = sorted((x, self._corner[0])), sorted((y, self._corner[1]))
            if min(right - left, bottom - top) * zoom > 4:
                self.crop = left, top, right, bottom
                if pointer.phase == "release":
                    self.on_crop(self.crop)

        def draw(canvas: Canvas) -> None:
            canvas.surface.blit(picture, place)
            if crop:
                frame = FRect(Vector2(crop[:2]) * zoom + shown.topleft, (Vector2(crop[2:]) - crop[:2]) * zoom)
                canvas.box(frame.inflate(4, 4), None, canvas.theme.accent, radius=0, thickness=2)

        shown = FRect((0, 0), self.image.size).fit(rect)
        zoom, place, crop = shown.w / self.image.width, ui.canvas.pixels(shown), self.crop
        if self._picture.size != (size := (max(place.w, 1), max(place.h, 1))):
            small = self.image.convert("RGBA").resize(size, Image.Resampling.BOX)
            self._picture = pygame.image.frombytes(
                Image.alpha_composite(Image.new("RGBA", size, "white"), small).tobytes(), size, "RGBA"
            )
        picture = self._picture
        ui.add(HitRegion("crop", shown, drag=drag, tip=_("Drag on the picture to crop it to the maze.")))
        ui.paint(shown, (picture, crop), draw)
