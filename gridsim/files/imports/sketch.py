"""What every importer produces, and how that becomes a level."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from gridsim.errors import GridsimError
from gridsim.i18n import _
from gridsim.world.edits import check_size
from gridsim.world.level import BUILT_IN_TILES, Grid, Level
from gridsim.world.schema import Tile

_LEGEND = BUILT_IN_TILES | {"Q": Tile(reward=-1.0)}
FLOOR, WALL, START, GOAL, PIT, QUICKSAND = range(6)


class Row(NamedTuple):
    line: int
    """In the file, from 1."""
    cells: Sequence[str]


class Sketch(NamedTuple):
    grid: Grid
    kind: str
    """The format, in words."""


def translated(rows: Sequence[Row], meanings: Mapping[str, int], kind: str) -> Sketch:
    check_size(len(rows), len(rows[0].cells) if rows else 0)
    grid = np.empty((len(rows), len(rows[0].cells)), np.uint16)
    for number, (line, cells) in enumerate(rows):
        if len(cells) != grid.shape[1]:
            message = _("Line {line} has {cells} cells, but line {first} has {width}.")
            raise GridsimError(message.format(line=line, cells=len(cells), first=rows[0].line, width=grid.shape[1]))
        try:
            grid[number] = [meanings[cell] for cell in cells]
        except KeyError as unknown:
            place = {"line": line, "row": number, "col": cells.index(unknown.args[0]), "kind": kind}
            if not unknown.args[0].strip():
                raise GridsimError(
                    _("Line {line}: the cell at row {row}, column {col} is empty.").format_map(place)
                ) from None
            message = _("Line {line}: unknown symbol {symbol} at row {row}, column {col} ({kind}).")
            raise GridsimError(message.format(symbol=f"{unknown.args[0]!r:.20}", **place)) from None
    skips = np.diff([row.line for row in rows]) > 1
    if (grid == START).sum() > 1 and (grid == GOAL).sum() > 1 and 0 < skips.sum() < len(skips) / 2:
        raise GridsimError(
            _("Line {line}: this looks like a second maze. Keep one to a file.").format(
                line=rows[int(skips.argmax()) + 1].line
            )
        )
    return Sketch(grid, kind)


def finished(sketch: Sketch) -> tuple[Level, str]:
    """The level, with the default rules, and what was recognised."""
    from gridsim.world.routes import suited_to_its_path

    grid = sketch.grid.copy()
    if not np.isin(grid, (START, GOAL)).any() and len(gaps := _gaps(grid)) == 2:
        grid.flat[gaps] = START, GOAL
    recognised = _("{kind}, {rows}×{cols}").format(kind=sketch.kind, rows=grid.shape[0], cols=grid.shape[1])
    level = Level(grid[None], _LEGEND, source=recognised)
    return suited_to_its_path(level) if (grid == START).any() else level, recognised


def _gaps(grid: Grid) -> list[int]:
    """The first cell of each opening in the border, in reading order. A border that is mostly open has none."""
    if min(grid.shape) < 3:
        return []
    numbers = np.arange(grid.size).reshape(grid.shape)
    ring = np.concatenate([numbers[0, :-1], numbers[:-1, -1], numbers[-1, :0:-1], numbers[:0:-1, 0]])
    is_open = grid.flat[ring] != WALL
    if is_open.sum() > len(ring) / 3:
        return []
    ring, is_open = (np.roll(each, -is_open.argmin()) for each in (ring, is_open))
    stretches = np.split(ring, np.flatnonzero(np.diff(is_open)) + 1)
    return sorted(int(stretch.min()) for stretch in stretches[1::2])
