"""Excel workbooks, drawn with values, fill colours or both."""

import contextlib
import io
import warnings
import zipfile
from dataclasses import replace
from typing import Any

import numpy as np
import openpyxl

from gridsim.errors import GridsimError
from gridsim.files.imports.conventions import read_drawing, recognise, unclear_walls, unless_inverted
from gridsim.files.imports.fills import fill_symbol, is_dark, is_highlight, theme_colours, usual_colours
from gridsim.files.imports.grid import Row, SymbolGrid, check_variety, grid_of_rows, no_maze, too_large
from gridsim.files.imports.headers import without_numbering
from gridsim.files.imports.maze import ParsedMaze
from gridsim.files.imports.plausibility import border_of
from gridsim.files.imports.sheet import Sheet, SheetCell, is_a_cover, maze_area
from gridsim.files.imports.symbols import SPACE, colour_in
from gridsim.i18n import _
from gridsim.world.schema import MAX_SIDE

MOST_UNPACKED_BYTES = 100 * 2**20
_MOST_CELLS = 4 * MAX_SIDE**2
_TITLE_ROWS = 8


def read_workbook(data: bytes) -> ParsedMaze:
    """The sheet that was showing when it was saved or, if that is empty or a cover, the first that is not."""
    try:
        _check_archive(data)
        with (
            warnings.catch_warnings(action="ignore"),
            contextlib.redirect_stdout(io.StringIO()),  # openpyxl prints a line about a style that is missing
            contextlib.closing(openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)) as book,
        ):
            theme = theme_colours(book.loaded_theme)
            pages = sorted(book.worksheets, key=lambda page: page is not book.active)
            loaded = ((page.title, _load(page, theme)) for page in pages)
            title, sheet = next(((name, each) for name, each in loaded if each and not is_a_cover(each)), ("", None))
    except GridsimError:
        raise
    except Exception as error:  # openpyxl, zipfile and the XML parser have no common exception
        raise GridsimError(_("The workbook is damaged: {cause}.").format(cause=f"{error!s:.200}")) from None
    if sheet is None:
        raise no_maze()
    maze = _recognised(_grid(maze_area(sheet)))
    return replace(maze, kind=_("{kind}, on the sheet “{name}”").format(kind=maze.kind, name=title))


def _check_archive(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if not any(name.startswith("xl/") and name.endswith(".xml") for name in archive.namelist()):
            raise not_xlsx()
        if sum(entry.file_size for entry in archive.infolist()) > MOST_UNPACKED_BYTES:
            raise GridsimError(_("The workbook unpacks to over {most} MB.").format(most=MOST_UNPACKED_BYTES >> 20))


def not_xlsx() -> GridsimError:
    return GridsimError(_("This is an archive, or a kind of workbook that cannot be read. Save it as .xlsx or CSV."))


def _load(page: Any, theme: list[str]) -> Sheet | None:
    """None if nothing is written or painted on it."""
    page.reset_dimensions()  # some programs state a wrong size
    kinds, rows, seen = {SheetCell(): 0}, {}, 0
    places_of: dict[tuple[str, int], int] = {}
    left, right = np.inf, 0
    for number, cells in enumerate(page.iter_rows(), 1):
        seen += len(cells) + 1
        if seen > _MOST_CELLS:
            raise too_large()
        if not cells:  # a damaged row number can leave out millions of rows
            continue
        row = np.zeros(len(cells), np.uint16)
        for col, cell in enumerate(cells):
            if (style := getattr(cell, "style_array", None)) is None:
                continue
            if (content := (repr(cell.value), id(style))) not in places_of:
                places_of[content] = kinds.setdefault(_kind_of(cell, theme), len(kinds))
            row[col] = places_of[content]
        check_variety(len(kinds))
        if len(used := np.flatnonzero(row)):
            rows[number], left, right = row, min(left, used[0]), max(right, used[-1] + 1)
        if right - left > MAX_SIDE or (len(used) and number - min(rows) > MAX_SIDE + _TITLE_ROWS):
            raise too_large()
    if not rows:
        return None
    top, first = min(rows), int(left)
    places = np.zeros((max(rows) - top + 1, right - first), np.uint16)
    for number, row in rows.items():
        places[number - top, : len(row[first:right])] = row[first:right]
    return Sheet(places, list(kinds))


def _kind_of(cell: Any, theme: list[str]) -> SheetCell:
    sides = (cell.border.top, cell.border.right, cell.border.bottom, cell.border.left)
    drawn = tuple(bool(side and side.style) for side in sides)
    text = "" if cell.value is None else str(cell.value).strip()
    return SheetCell(text, fill_symbol(cell.fill, theme), drawn if any(drawn) else ())


def _grid(sheet: Sheet) -> SymbolGrid:
    """A cell's symbol is its value, or its colour if it is empty or a dark fill is all that sets it apart."""
    on_light = {kind.text for kind in sheet.kinds if not is_dark(kind.fill)}
    texts = [
        kind.fill if not kind.text or (kind.text in on_light and is_dark(kind.fill)) else kind.text
        for kind in sheet.kinds
    ]
    rows = [Row(*each) for each in enumerate(np.array(texts, object)[sheet.cells].tolist())]
    if "0" in texts:  # where the floor is written out, an empty row is no row
        rows = [row for row in rows if any(row.cells)]
    return grid_of_rows(without_numbering(rows))._replace(lines=())


def _recognised(grid: SymbolGrid) -> ParsedMaze:
    painted = sum(count for symbol, count in grid.counts.items() if colour_in(symbol))
    written = grid.cells.size - painted - grid.counts.get(SPACE, 0)
    if not painted or written > max(painted, 4):
        return recognise(grid)
    colours = usual_colours(grid.counts)
    maze = read_drawing(grid, colours, _("Filled cells"))
    named = {meaning: symbol for symbol, meaning in colours.items()}
    wall, floor = named.get("wall"), named.get("floor", SPACE)
    if wall and is_highlight(wall) and border_of(grid.where({wall})).mean() < 0.85:
        maze = replace(maze, doubt=maze.doubt or unclear_walls(wall, floor))
    return unless_inverted(maze, wall, floor) if wall else maze
