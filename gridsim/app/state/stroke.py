"""What a brush does between a press and its release."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from gridsim.world import edits
from gridsim.world.blocks import Region
from gridsim.world.level import FLOOR, Level
from gridsim.world.schema import Cell, Tile
from gridsim.world.transitions import Mask

Shape = Literal["pen", "line", "rectangle", "outline", "fill"]


def can_be_carried(tile: Tile) -> bool:
    return (tile.start and not tile.wall) or tile.is_goal


@dataclass
class Stroke:
    """`level` is the level as it would be if the stroke ended now."""

    level: Level
    stage: int
    tile: Tile
    first: Cell
    shape: Shape | Literal["carry"]

    def __post_init__(self) -> None:
        self.base_level = self._base = self.level
        self._last = self.first

    @classmethod
    def begin(
        cls, level: Level, stage: int, tile: Tile | None, cell: Cell, shape: Shape, *, adding: bool = False
    ) -> "Stroke | None":
        """A freehand drag from a start or a goal carries it. Unless `adding`, a new start replaces the others."""
        under = level.tile_at(cell, stage) if level.contains(cell) else FLOOR
        if tile != FLOOR and can_be_carried(under) and (tile is None or shape in ("pen", "line")):
            stroke = cls(level, stage, under, cell, "carry")
            stroke._base = edits.paint(level, [cell], FLOOR)
        elif tile is None:
            return None
        else:
            stroke = cls(level, stage, tile, cell, "carry" if shape == "pen" and can_be_carried(tile) else shape)
            if tile.start and not adding:
                starts = np.array([each.start for each in level.tiles])[level.maps].any(axis=0)
                stroke._base = edits.paint_where(level, np.nonzero(starts), FLOOR)
        stroke.reach(cell)
        return stroke

    @property
    def live(self) -> bool:
        """Whether the run should follow at once. A goal being dragged would wipe the values that it passes over."""
        return self.shape == "pen"

    def reach(self, cell: Cell) -> None:
        base = self._base
        match self.shape:
            case "carry":
                if base.contains(cell) and not can_be_carried(base.tile_at(cell, self.stage)):
                    self.level = edits.paint(base, [cell], self.tile)
            case "pen":
                self.level = self._paint_cells(self.level, edits.line(self._last, cell))
            case "line":
                self.level = self._paint_cells(base, edits.line(self.first, _squared(self.first, cell)))
            case "rectangle" | "outline":
                corner = min(max(cell[0], 0), base.shape[0] - 1), min(max(cell[1], 0), base.shape[1] - 1)
                self.level = self._paint_mask(
                    Region.spanning(self.first, corner).mask(base.shape, hollow=self.shape == "outline")
                )
            case "fill":
                if self.level is base or self.tile.start:
                    self.level = (
                        self._paint_mask(edits.connected(base, self.stage, self.first))
                        if base.contains(self.first)
                        else base
                    )
        self._last = cell

    def _spared(self, level: Level) -> Mask:
        """[tile]: only the eraser goes over a start or a goal."""
        return np.array([self.tile != FLOOR and can_be_carried(tile) for tile in level.tiles])

    def _paint_cells(self, level: Level, cells: list[Cell]) -> Level:
        spared, grid = self._spared(level), level.maps[self.stage]
        return edits.paint(
            level, [cell for cell in cells if level.contains(cell) and not spared[grid[cell]]], self.tile
        )

    def _paint_mask(self, mask: Mask) -> Level:
        base = self._base
        return edits.paint_where(base, np.nonzero(mask & ~self._spared(base)[base.maps[self.stage]]), self.tile)


def _squared(first: Cell, last: Cell) -> Cell:
    """A line that is nearly level or upright is meant to be."""
    down, across = abs(last[0] - first[0]), abs(last[1] - first[1])
    return (first[0], last[1]) if down * 2 < across else (last[0], first[1]) if across * 2 < down else last
