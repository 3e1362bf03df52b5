"""What the Policy brush does between a press and its release."""

import itertools
from dataclasses import dataclass
from typing import ClassVar

from gridsim.world import edits
from gridsim.world.level import Level
from gridsim.world.policies import UNMARKED, marks_of, with_arrows
from gridsim.world.schema import Cell
from gridsim.world.transitions import OFFSETS


@dataclass
class PolicyStroke:
    """A click sets one cell's arrow. A drag points each cell that it leaves the way that it went."""

    level: Level
    first: Cell
    action: int | None
    """Where the press was in its cell. Without a pointer, each press takes the next action."""
    erasing: bool = False
    adding: bool = False
    """The arrow joins those that are there, or leaves them."""
    shape: ClassVar[str] = "pen"
    live: ClassVar[bool] = True

    def __post_init__(self) -> None:
        self.base_level, self._last, self._dragged = self.level, self.first, False
        if self.level.contains(self.first):
            self._mark(self.first, self._clicked(int(marks_of(self.level)[self.first])))

    def reach(self, cell: Cell) -> None:
        if cell != self._last and not self._dragged:
            self.level, self._dragged = self.level if self.erasing else self.base_level, True
        for here, there in itertools.pairwise(edits.line(self._last, cell)):
            if self.erasing:
                self._mark(there, UNMARKED)
            elif self.level.contains(here):
                kept = int(marks_of(self.level)[here]) * self.adding
                self._mark(here, kept | 1 << OFFSETS.index((there[0] - here[0], there[1] - here[1])))
        self._last = cell

    def _clicked(self, marks: int) -> int:
        if self.erasing:
            return UNMARKED
        if self.action is None:
            return (1 << marks.bit_length()) % (1 << self.level.rules.actions)
        arrow = 1 << self.action
        return marks ^ arrow if self.adding or marks == arrow else arrow

    def _mark(self, cell: Cell, actions: int) -> None:
        if self.level.contains(cell) and not (actions and self.level.tile_at(cell).wall):
            self.level = with_arrows(self.level, [cell], actions)
