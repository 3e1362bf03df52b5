"""Between cells and pixels."""

import math
from dataclasses import dataclass, replace

from pygame import Rect

from gridsim.draw.shapes import Point
from gridsim.world.schema import Cell

# From this size up a cell is a whole number of pixels, so that every cell looks the same.
WHOLE_PIXELS = 4


@dataclass(frozen=True)
class Viewport:
    """A map seen through a frame. All in real pixels."""

    frame: Rect
    shape: tuple[int, int]
    size: float
    """The side of a cell."""
    centre: Point
    """The (row, col) at the middle of the frame."""

    @classmethod
    def fitted(cls, frame: Rect, shape: tuple[int, int], largest: float = math.inf) -> "Viewport":
        size = max(min(frame.h / shape[0], frame.w / shape[1], largest), 0.01)
        return cls(frame, shape, _snapped(size), (shape[0] / 2, shape[1] / 2))

    @property
    def origin(self) -> tuple[int, int]:
        return (
            math.ceil(self.frame.x + self.frame.w / 2 - self.centre[1] * self.size - 0.5),
            math.ceil(self.frame.y + self.frame.h / 2 - self.centre[0] * self.size - 0.5),
        )

    @property
    def shown(self) -> Rect:
        """The part of the frame that the map covers."""
        return self.rect((0, 0), *self.shape).clip(self.frame)

    @property
    def visible(self) -> tuple[range, range]:
        top, left = self.cell_at(self.frame.topleft)
        bottom, right = self.cell_at((self.frame.right - 0.01, self.frame.bottom - 0.01))  # a pixel may hold several
        return range(max(top, 0), min(bottom + 1, self.shape[0])), range(max(left, 0), min(right + 1, self.shape[1]))

    def cell_at(self, pixel: Point) -> Cell:
        """It may be outside the map."""
        x, y = self.origin
        return math.floor((pixel[1] - y) / self.size), math.floor((pixel[0] - x) / self.size)

    def middle(self, cell: Point) -> Point:
        x, y = self.origin
        return x + (cell[1] + 0.5) * self.size, y + (cell[0] + 0.5) * self.size

    def rect(self, cell: Cell, rows: int = 1, cols: int = 1) -> Rect:
        x, y = self.origin
        corner = x + round(cell[1] * self.size), y + round(cell[0] * self.size)
        return Rect(corner, (max(1, round(cols * self.size)), max(1, round(rows * self.size))))

    def zoomed(self, size: float, pixel: Point) -> "Viewport":
        """At another cell size, with the place under `pixel` staying there."""
        size = _snapped(size)
        drift = 1 / self.size - 1 / size
        row = self.centre[0] + (pixel[1] - self.frame.centery) * drift
        col = self.centre[1] + (pixel[0] - self.frame.centerx) * drift
        return replace(self, size=size).centred_on((row, col))

    def panned(self, right: float, down: float) -> "Viewport":
        return self.centred_on((self.centre[0] - down / self.size, self.centre[1] - right / self.size))

    def centred_on(self, centre: Point) -> "Viewport":
        """As near to that as keeps the map over all that it covers when fitted, which no zooming in can undo."""
        margin = min(self.fitted(self.frame, self.shape).size / self.size, 1) / 2
        row, col = (
            min(max(wanted, cells * margin), cells * (1 - margin))
            for wanted, cells in zip(centre, self.shape, strict=True)
        )
        return replace(self, centre=(row, col))


def _snapped(size: float) -> float:
    return math.floor(size) if size >= WHOLE_PIXELS else size
