"""The drawing tools, and what a press and a drag on the board do with each."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from gridsim.i18n import N_
from gridsim.world import edits
from gridsim.world.level import FLOOR, GOAL, PIT, START, WALL, Level
from gridsim.world.schema import Cell, Tile


class Tool(NamedTuple):
    name: str
    label: str
    icon: str
    tip: str


TOOLS = (
    Tool("inspect", N_("Inspect"), "mouse-pointer-2", N_("See a cell's Q-values, and edit it. Drag to pan")),
    Tool("wall", N_("Wall"), "brick-wall", N_("Draw walls. Hold Shift for a straight line")),
    Tool("erase", N_("Erase"), "eraser", N_("Back to floor. A right drag erases with any tool")),
    Tool("start", N_("Start"), "house", N_("Put the start here. Hold Ctrl to add another")),
    Tool("goal", N_("Goal"), "flag", N_("A reward that ends the episode")),
    Tool("pit", N_("Pit"), "skull", N_("A penalty that ends the episode")),
    Tool("reward", N_("Reward"), "coins", N_("Mud, a prize, a coin, or any reward that you type")),
    Tool("cliff", N_("Cliff"), "mountain", N_("A penalty, and back to the start without ending the episode")),
    Tool("ice", N_("Ice"), "snowflake", N_("Moves from here may slip")),
    Tool("wind", N_("Wind"), "wind", N_("Moves from here are blown off course")),
    Tool("portal", N_("Portal"), "orbit", N_("Click where it goes in, then where it comes out")),
)
FIRST_SPECIAL_TOOL = "cliff"

MUD = Tile(reward=-0.1)
PRIZE = Tile(reward=0.5, then="end")
COIN = Tile(reward=0.1)
_FIRST_TILES = {
    "wall": WALL, "erase": FLOOR, "start": START, "goal": GOAL, "pit": PIT, "reward": MUD,
    "cliff": Tile(reward=-1.0, then="restart"), "ice": Tile(slip=0.5), "wind": Tile(wind=(-1, 0)),
}  # fmt: skip


@dataclass
class Toolbox:
    tool: str = "wall"
    tiles: dict[str, Tile] = field(default_factory=_FIRST_TILES.copy)
    portal: Cell | None = None
    """The way in of a portal that is waiting for its way out."""

    def suit(self, level: Level) -> None:
        """A level that has a cliff of its own gets more of the same."""
        self.portal = None
        self.tiles["cliff"] = next((tile for tile in level.tiles if tile.then == "restart"), _FIRST_TILES["cliff"])

    def tile(self, level: Level) -> Tile | None:
        """What the tool paints. A level's own meaning of G is its goal."""
        if self.tool == "goal" and level.legend["G"].is_goal:
            return level.legend["G"]
        return self.tiles.get(self.tool)


def can_be_carried(tile: Tile) -> bool:
    return (tile.start and not tile.wall) or tile.is_goal


@dataclass
class Stroke:
    """From a press to its release. `level` is the level as it would be if the stroke ended now."""

    level: Level
    stage: int
    tile: Tile
    first: Cell
    straight: bool = False
    carrying: bool = False

    def __post_init__(self) -> None:
        self._base, self._last = self.level, self.first

    @classmethod
    def begin(
        cls, level: Level, stage: int, tile: Tile | None, cell: Cell, *, straight: bool, adding: bool
    ) -> "Stroke | None":
        under = level.tile_at(cell, stage) if level.contains(cell) else FLOOR
        if tile != FLOOR and can_be_carried(under):
            stroke = cls(level, stage, under, cell, carrying=True)
            stroke._base = edits.paint(level, [cell], FLOOR)
        elif tile is None:
            return None
        else:
            stroke = cls(level, stage, tile, cell, straight, carrying=can_be_carried(tile) and not straight)
            if tile.start and not adding:
                stroke._base = _without_starts(level)
        stroke.reach(cell)
        return stroke

    @property
    def live(self) -> bool:
        """Whether the run should follow at once. A goal being dragged would wipe the values that it passes over."""
        return not (self.carrying or self.straight)

    def reach(self, cell: Cell) -> None:
        if self.carrying:
            if self._base.contains(cell) and not can_be_carried(self._base.tile_at(cell, self.stage)):
                self.level = edits.paint(self._base, [cell], self.tile)
        elif self.straight:
            self.level = self._painted(self._base, edits.line(self.first, _squared(self.first, cell)))
        else:
            self.level = self._painted(self.level, edits.line(self._last, cell))
        self._last = cell

    def _painted(self, level: Level, cells: list[Cell]) -> Level:
        """Only the eraser goes over a start or a goal."""
        spared = [self.tile != FLOOR and can_be_carried(tile) for tile in level.tiles]
        grid = level.maps[self.stage]
        return edits.paint(
            level, [cell for cell in cells if level.contains(cell) and not spared[grid[cell]]], self.tile
        )


def _squared(first: Cell, last: Cell) -> Cell:
    """A line that is nearly level or upright is meant to be."""
    down, across = abs(last[0] - first[0]), abs(last[1] - first[1])
    return (first[0], last[1]) if down * 2 < across else (last[0], first[1]) if across * 2 < down else last


def _without_starts(level: Level) -> Level:
    starts = np.array([tile.start for tile in level.tiles])[level.maps].any(axis=0)
    return edits.paint(level, [(row, col) for row, col in np.argwhere(starts).tolist()], FLOOR)
