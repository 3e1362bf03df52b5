"""A rectangle of symbols, whatever kind of file it came from."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridsim.errors import GridsimError
from gridsim.files.imports.symbols import spelled
from gridsim.i18n import _
from gridsim.world.edits import check_size
from gridsim.world.level import MAX_TILE_KINDS, Grid
from gridsim.world.schema import MAX_SIDE, Cell
from gridsim.world.transitions import Mask

# A level needs a few kinds of tile besides.
_MOST_SYMBOLS = MAX_TILE_KINDS - 10


class Row(NamedTuple):
    line: int
    """In the file, from 1."""
    cells: Sequence[str]


class SymbolGrid(NamedTuple):
    cells: Grid
    """[row, col]: each cell's place in `counts`."""
    counts: Mapping[str, int]
    lines: Sequence[int] = ()
    """The line that each row is on, if the file has lines."""

    @property
    def commonest(self) -> str:
        return next(iter(self.counts))

    @property
    def capitals(self) -> set[str]:
        """Its symbols in upper case."""
        return {symbol.upper() for symbol in self.counts}

    def where(self, symbols: Collection[str]) -> Mask:
        return np.asarray(np.array([symbol in symbols for symbol in self.counts])[self.cells])

    def where_meaning(self, legend: Mapping[str, object], meaning: str) -> Mask:
        return self.where({symbol for symbol in legend if legend[symbol] == meaning})

    def first(self, symbols: Collection[str]) -> Cell:
        """The first cell, in reading order, that has one of the symbols."""
        row, col = np.argwhere(self.where(symbols))[0].tolist()
        return row, col

    def symbol_at(self, cell: Cell) -> str:
        return list(self.counts)[int(self.cells[cell])]


def too_large() -> GridsimError:
    return GridsimError(_("This maze is larger than {most} × {most}, which is the limit.").format(most=MAX_SIDE))


def no_maze() -> GridsimError:
    return GridsimError(_("There is no maze in it: it is empty."))


def grid_of_rows(rows: Sequence[Row]) -> SymbolGrid:
    if not rows:
        raise no_maze()
    check_size(len(rows), max(len(row.cells) for row in rows))
    width = len(rows[0].cells)
    numbers: dict[str, int] = {}
    cells = np.empty((len(rows), width), np.intp)
    for place, row in enumerate(rows):
        if len(row.cells) != width:
            message = _("Line {line} has {cells} cells, but line {first} has {width}.")
            raise GridsimError(message.format(line=row.line, cells=len(row.cells), first=rows[0].line, width=width))
        cells[place] = [numbers.setdefault(cell, len(numbers)) for cell in row.cells]
        check_variety(len(numbers))
    return grid_of_indices(cells, list(numbers), tuple(row.line for row in rows))


def grid_of_indices(cells: NDArray[Any], texts: Sequence[str], lines: Sequence[int] = ()) -> SymbolGrid:
    """Each cell is a place in `texts`. Texts that are spelled alike become one symbol."""
    symbols = [spelled(text) for text in texts]
    totals: Counter[str] = Counter()
    for symbol, count in zip(symbols, np.bincount(cells.ravel(), minlength=len(texts)).tolist(), strict=True):
        totals[symbol] += count
    counts = dict((+totals).most_common())
    places = {symbol: place for place, symbol in enumerate(counts)}
    renumbered = np.array([places.get(symbol, 0) for symbol in symbols], np.uint16)[cells]
    renumbered.flags.writeable = False
    return SymbolGrid(renumbered, MappingProxyType(counts), lines)


def check_variety(symbols: int) -> None:
    if symbols > _MOST_SYMBOLS:
        raise GridsimError(_("A level can have at most {most} kinds of tile.").format(most=MAX_TILE_KINDS))
