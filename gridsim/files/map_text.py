"""A map as rows of symbols."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from gridsim.errors import GridsimError
from gridsim.i18n import _
from gridsim.world.edits import check_size
from gridsim.world.level import Grid, Level
from gridsim.world.schema import MAX_SIDE, Tile


class BadRow(GridsimError):
    """`line` counts the lines of the map's own text, from 0."""

    def __init__(self, line: int, message: str) -> None:
        super().__init__(message)
        self.line = line


def parse_map(text: str, legend: Mapping[str, Tile]) -> Grid:
    lines = filled_lines(text)
    if not lines:
        raise GridsimError(_("The map is empty."))
    if len(lines) > MAX_SIDE:
        check_size(len(lines), len(next(iter(lines.values())).split()))
    spaced = is_spaced(lines.values())
    numbers = _symbol_numbers(legend)
    rows: list[list[int]] = []
    for row, (line_number, line) in enumerate(lines.items()):
        symbols = line.split(maxsplit=MAX_SIDE) if spaced else line
        if len(symbols) > MAX_SIDE:
            message = _("Row {row} of the map has more than {most} cells, which is the limit.")
            raise BadRow(line_number, message.format(row=row, most=MAX_SIDE))
        if rows and len(symbols) != len(rows[0]):
            message = _("The map is ragged: row {row} is {cells} wide, but row 0 is {first} wide.")
            raise BadRow(line_number, message.format(row=row, cells=len(symbols), first=len(rows[0])))
        try:
            rows.append([numbers[symbol] for symbol in symbols])
        except KeyError as unknown:
            message = _("Unknown symbol {symbol} at row {row}, column {col}. Give it a meaning under [tiles].")
            symbol, col = f"{unknown.args[0]!r:.20}", symbols.index(unknown.args[0])
            raise BadRow(line_number, message.format(symbol=symbol, row=row, col=col)) from None
    return np.array(rows, np.uint16)


def format_map(level: Level, stage: int = 0) -> str:
    return join_symbols(list(level.legend), level.maps[stage])


def filled_lines(text: str) -> dict[int, str]:
    """By their numbers, from 0."""
    return {number: line.strip() for number, line in enumerate(text.split("\n")) if line.strip()}


def is_spaced(lines: Iterable[str]) -> bool:
    """If not, each character is a cell."""
    return any(len(line.split(maxsplit=1)) > 1 for line in lines)


def join_symbols(symbols: Sequence[str], grid: NDArray[np.uint8] | Grid) -> str:
    width = max(len(symbols[number]) for number in np.flatnonzero(np.bincount(grid.ravel())).tolist())
    padded = np.array([symbol.ljust(width) for symbol in symbols], object)
    return "".join(" ".join(row).rstrip() + "\n" for row in padded[grid].tolist())


def _symbol_numbers(legend: Mapping[str, Tile]) -> dict[str, int]:
    """A symbol in the other letter case means the same, unless it has a meaning of its own."""
    exact = {symbol: number for number, symbol in enumerate(legend)}
    return {case(symbol): number for symbol, number in exact.items() for case in (str.lower, str.upper)} | exact
