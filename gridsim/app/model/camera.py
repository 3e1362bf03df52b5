"""Which part of the map the board shows."""

from dataclasses import replace

from pygame import Rect

from gridsim.draw.shapes import Point
from gridsim.draw.viewport import WHOLE_PIXELS, Viewport
from gridsim.world.schema import Cell

# The side of a cell, in points.
_LARGEST_FITTED = 150
_LARGEST = 260


class Camera:
    def __init__(self) -> None:
        self.view = self._fitted = Viewport.fitted(Rect(0, 0, 1, 1), (1, 1))
        self.zoomed = False
        self._scale = 1.0

    def look_through(self, frame: Rect, shape: tuple[int, int], scale: float) -> Viewport:
        self._fitted, self._scale = Viewport.fitted(frame, shape, _LARGEST_FITTED * scale), scale
        self.zoomed = self.zoomed and shape == self.view.shape and self.view.size > self._fitted.size
        self.view = replace(self.view, frame=frame).centred_on(self.view.centre) if self.zoomed else self._fitted
        return self.view

    def fit(self) -> None:
        self.zoomed = False

    def zoom(self, notches: float, pixel: Point | None = None) -> None:
        size = self.view.size * 1.25 ** min(max(notches, -20), 20)
        if notches > 0 and size >= WHOLE_PIXELS:
            size = max(size, self.view.size + 1)
        size = min(max(size, self._fitted.size), _LARGEST * self._scale)
        self.view, self.zoomed = self.view.zoomed(size, pixel or self.view.frame.center), size > self._fitted.size

    def pan(self, right: float, down: float) -> None:
        self.view = self.view.panned(right, down)

    def reveal(self, cell: Cell) -> None:
        if not self.view.frame.contains(self.view.rect(cell)):
            self.view = self.view.centred_on((cell[0] + 0.5, cell[1] + 0.5))
