"""A selected rectangle of cells."""

from dataclasses import dataclass, replace
from typing import Literal

from gridsim.world import blocks
from gridsim.world.blocks import Block, Region
from gridsim.world.level import Level
from gridsim.world.schema import Cell


@dataclass(frozen=True)
class Selection:
    """Once it has been moved or pasted it floats: moving on uncovers what was under it."""

    region: Region
    level: Level
    """With the selection where it is now."""
    block: Block | None = None
    under: Level | None = None
    nudged: bool = False
    """Its last change was a move by keyboard, which a further one only carries on."""

    def lifted(self, *, leaving_a_copy: bool = False) -> "Selection":
        if self.block and not leaving_a_copy:
            return self
        under = self.level if leaving_a_copy else blocks.erase(self.level, self.region)
        return replace(self, block=blocks.copy(self.level, self.region), under=under)

    def moved_to(self, corner: Cell) -> "Selection":
        """As near to that as keeps it on the map."""
        lifted = self.lifted()
        assert lifted.block and lifted.under
        return floating(lifted.under, lifted.block, corner)

    def flipped(self, axis: Literal[0, 1]) -> "Selection":
        lifted = self.lifted()
        assert lifted.block and lifted.under
        return floating(lifted.under, blocks.flip(lifted.block, axis), self.region[:2])

    def erased(self) -> Level:
        return self.under or blocks.erase(self.level, self.region)


def floating(under: Level, block: Block, corner: Cell) -> Selection:
    rows, cols = min(block.region.rows, under.shape[0]), min(block.region.cols, under.shape[1])
    top, left = min(max(corner[0], 0), under.shape[0] - rows), min(max(corner[1], 0), under.shape[1] - cols)
    return Selection(Region(top, left, rows, cols), blocks.paste(under, block, (top, left)), block, under)
