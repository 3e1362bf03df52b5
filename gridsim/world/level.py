"""A level: its maps, what each symbol on them means, its rules, and the agent's settings."""

import bisect
import dataclasses
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from gridsim.i18n import language
from gridsim.world.schema import Cell, Comparison, Rules, Tile, View
from gridsim.world.settings import Settings
from gridsim.world.states import StateSpace

FLOOR = Tile()
WALL = Tile(wall=True)
START = Tile(start=True)
GOAL = Tile(reward=1.0, then="end")
PIT = Tile(reward=-1.0, then="end")
BUILT_IN_TILES = {".": FLOOR, "#": WALL, "S": START, "G": GOAL, "X": PIT}

Grid = NDArray[np.uint16]
MAX_TILE_KINDS = 10_000


@dataclass(frozen=True, eq=False)
class Level:
    """A value: an edit makes a new level, so threads and the undo list can share one safely."""

    maps: Grid
    """[map, row, col]: each cell's place in `legend`. There is one map, and one more for each change."""
    legend: Mapping[str, Tile] = field(default_factory=lambda: BUILT_IN_TILES)
    change_steps: tuple[int, ...] = ()
    """The step at which each later map comes into force, in rising order."""
    rules: Rules = field(default_factory=Rules)
    settings: Settings = field(default_factory=Settings)
    name: str = ""
    about: str = ""
    source: str = ""
    translations: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    comparison: Comparison | None = None
    view: View = field(default_factory=View)
    origin: Cell = (0, 0)
    """Where the cell that was first at the top left is now. It lets a run follow rows and columns being added there."""
    document: str = field(default="", repr=False)
    """The level file that it was read from, if any. Saving edits this text, so comments and layout are kept."""

    def __post_init__(self) -> None:
        self.maps.flags.writeable = False

    @property
    def shape(self) -> tuple[int, int]:
        return self.maps.shape[1], self.maps.shape[2]

    @property
    def space(self) -> StateSpace:
        return StateSpace(*self.shape)

    @property
    def tiles(self) -> list[Tile]:
        return list(self.legend.values())

    def tiles_in_use(self) -> list[Tile]:
        counts = np.bincount(self.maps.ravel(), minlength=len(self.legend))
        return [tile for tile, count in zip(self.tiles, counts, strict=True) if count]

    def stage_at(self, steps: int) -> int:
        """Which map is in force once a run has done this many steps."""
        return bisect.bisect_right(self.change_steps, steps)

    def tile_at(self, cell: Cell, stage: int = 0) -> Tile:
        return self.tiles[int(self.maps[stage][cell])]

    def contains(self, cell: Cell) -> bool:
        return self.space.contains(cell)

    def words(self, key: Literal["name", "about"]) -> str:
        """In the current language, if the level has them in it."""
        return self.translations.get(language(), {}).get(key) or str(getattr(self, key))

    def reworded(self, key: Literal["name", "about"], text: str) -> "Level":
        """The new words stand in every language, as the old translations no longer hold."""
        others = {
            code: {each: words for each, words in table.items() if each != key}
            for code, table in self.translations.items()
        }
        return self.replace(**{key: text}, translations=others)

    def replace(self, **changes: Any) -> "Level":
        return dataclasses.replace(self, **changes)

    def with_settings(self, **settings: Any) -> "Level":
        return self.replace(settings=self.settings.updated(settings))

    def same_as(self, other: "Level") -> bool:
        words = [(each.settings, each.name, each.about, each.view) for each in (self, other)]
        return words[0] == words[1] and self.same_world(other)

    def same_world(self, other: "Level") -> bool:
        """Whether every cell does the same in both, whatever its symbol."""
        if (self.maps.shape, self.change_steps, self.rules) != (other.maps.shape, other.change_steps, other.rules):
            return False
        if self.maps is other.maps and self.legend is other.legend:
            return True
        numbers = {tile: number for number, tile in enumerate([*self.tiles, *other.tiles])}
        mine, theirs = (np.array([numbers[tile] for tile in each.tiles], np.uint16) for each in (self, other))
        # After an edit the legends agree as far as both go, and only the few cells that differ need looking up.
        shared = min(len(mine), len(theirs))
        cells = self.maps != other.maps if np.array_equal(mine[:shared], theirs[:shared]) else ...
        return np.array_equal(mine[self.maps[cells]], theirs[other.maps[cells]])
