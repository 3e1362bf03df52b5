"""Where on a worksheet the maze is, among titles and notes."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from gridsim.errors import GridsimError
from gridsim.files.imports.maze import WORDS
from gridsim.files.imports.plausibility import border_of
from gridsim.files.imports.symbols import NONE, number_in, spelled
from gridsim.i18n import _
from gridsim.world.level import Grid
from gridsim.world.transitions import Mask

_MARKS = (*WORDS, NONE.lower())


class SheetCell(NamedTuple):
    text: str = ""
    fill: str = ""
    borders: tuple[bool, ...] = ()


class Sheet(NamedTuple):
    cells: Grid
    """[row, col]: each cell's place in `kinds`, of which the first is an untouched cell."""
    kinds: list[SheetCell]

    def where(self, test: Callable[[SheetCell], object]) -> Mask:
        return np.asarray(np.array([bool(test(kind)) for kind in self.kinds])[self.cells])


def is_a_cover(sheet: Sheet) -> bool:
    """Whether it is a cover sheet: just a few lines of words, each different."""
    texts = [sheet.kinds[place].text for place in sheet.cells[sheet.cells > 0][:100]]
    return len(set(texts)) == len(texts) and sum(map(_is_a_word, texts)) * 2 >= len(texts)


def maze_area(sheet: Sheet) -> Sheet:
    sheet = _without_titles(_without_notes(sheet))
    inside = Sheet(sheet.cells[1:-1, 1:-1], sheet.kinds)
    borders = {sheet.kinds[place].borders for place in np.unique(inside.cells)}
    if len(borders) > 1 and sheet.where(lambda cell: cell.text or cell.fill).sum() <= 6:
        raise GridsimError(_("Walls drawn as cell borders cannot be read. Fill a cell for each wall."))
    return sheet


def _without_notes(sheet: Sheet) -> Sheet:
    """A closed block, set apart by empty rows and columns from some words, is the maze."""
    used = sheet.cells > 0
    cols = _fullest_stretch(used.sum(axis=0))
    block = _fullest_stretch(used[:, cols].sum(axis=1)), cols
    outside = used.copy()
    outside[block] = False
    has_notes = (outside & sheet.where(lambda cell: _is_a_word(cell.text) or cell.text.lower() in _MARKS)).any()
    if has_notes and outside.sum() < used[block].sum():
        inner = _without_titles(Sheet(sheet.cells[block], sheet.kinds))
        if min(inner.cells.shape) > 2 and border_of(inner.cells > 0).mean() > 0.8:
            return inner
    return sheet


def _fullest_stretch(counts: np.ndarray) -> slice:
    """The run of rows or columns, between empty ones, with the most cells in use."""
    ends = np.flatnonzero(np.diff(counts > 0, prepend=False, append=False)).reshape(-1, 2)
    return max((slice(*each) for each in ends.tolist()), key=lambda stretch: counts[stretch].sum())


def _without_titles(sheet: Sheet) -> Sheet:
    """A row above or below with words that are nowhere else, and nothing more, is a title or names the columns."""
    counts = np.bincount(sheet.cells.ravel(), minlength=len(sheet.kinds))

    def is_a_title(row: Grid) -> bool:
        cells = [(sheet.kinds[place], counts[place]) for place in np.unique(row[row > 0])]
        texts = [cell.text for cell, _count in cells if cell.text]
        if any(count > 1 for cell, count in cells if cell.text) or any(number_in(text) is not None for text in texts):
            return False
        if len(texts) == np.count_nonzero(row):
            return all(map(_is_a_word, texts)) or (len(texts) == len(row) > 3 and counts.max() > len(row))
        return any(" " in text for text in texts)  # on a painted banner

    cells = sheet.cells
    for _end in ("head", "foot"):
        while len(cells) > 1 and cells[1:].any() and is_a_title(cells[0]):
            cells = cells[1:]
        cells = cells[::-1]
    cols = np.flatnonzero(cells.any(axis=0))
    return Sheet(cells[:, cols[0] : cols[-1] + 1], sheet.kinds)


def _is_a_word(text: str) -> bool:
    return len(text.encode()) > 3 and any(map(str.isalpha, spelled(text))) and text.lower() not in _MARKS
