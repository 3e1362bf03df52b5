"""Mazes as text: which family one belongs to, and what its symbols mean there."""

import re

from gridsim.errors import GridsimError
from gridsim.files.imports.cells import lines_of, rows_of
from gridsim.files.imports.sketch import FLOOR, GOAL, PIT, QUICKSAND, START, WALL, Row, Sketch, translated
from gridsim.i18n import _
from gridsim.world.edits import check_size

_CODES = {0: FLOOR, 1: WALL, 2: START, 3: GOAL, 5: QUICKSAND}
_MOVING_AI = {**dict.fromkeys(".GS", FLOOR), **dict.fromkeys("@OTW", WALL)}
# Ghosts and capsules do nothing here.
_PACMAN = {"%": WALL, "P": START, ".": GOAL, **dict.fromkeys(" OG1234", FLOOR)}
_FROZEN_LAKE = {"S": START, "F": FLOOR, "H": PIT, "G": GOAL}
_PLAIN = {"#": WALL, "█": WALL, " ": FLOOR, ".": FLOOR}
_HEADER = re.compile(r"\s*(type|height|width|map)\b[\s:=,;]*(\w*)[\s,;]*", re.IGNORECASE)


def read_text(text: str) -> Sketch:
    if re.search(r"^\s*height\W+\d", text[:2000], re.IGNORECASE | re.MULTILINE):
        return _moving_ai(text)
    rows = rows_of(text)
    check_size(len(rows), max(len(row.cells) for row in rows))
    cells = {cell for row in rows for cell in row.cells}
    symbols = {cell.upper() for cell in cells}
    if "%" in symbols:
        return _read_as(rows, _PACMAN, _("Pacman layout"))
    numbers = {cell: number for cell in cells if (number := _as_number(cell)) is not None}
    if numbers and not symbols & {"#", ".", "F"}:
        return _table(rows, numbers)
    if symbols & {"F", "H"} and not symbols & {"#", "."}:
        return _read_as(rows, _FROZEN_LAKE, _("FrozenLake map"))
    if "*" in symbols and "." in symbols:
        return _read_as(rows, _PLAIN | {"S": START, "G": GOAL, "*": PIT}, _("MushroomRL grid"))
    start, goal = (
        "AB" if symbols & {"A", "B"} and "S" not in symbols else "SE" if "E" in symbols and "G" not in symbols else "SG"
    )
    # gridsim's own X is a pit, but where it goes all along the top it is more likely someone's wall.
    pits = {"X": PIT} if "." in symbols and {cell.upper() for cell in rows[0].cells} != {"X"} else {}
    return _read_as(rows, _PLAIN | pits | {start: START, goal: GOAL}, _("Text maze"))


def _read_as(rows: list[Row], meanings: dict[str, int], kind: str) -> Sketch:
    return translated(rows, meanings | {symbol.lower(): meaning for symbol, meaning in meanings.items()}, kind)


def _as_number(cell: str) -> float | None:
    try:
        return float(cell.replace(",", "."))
    except ValueError:
        return None


def _table(rows: list[Row], numbers: dict[str, float]) -> Sketch:
    meanings = {cell: _CODES[int(number)] for cell, number in numbers.items() if number in _CODES}
    kind = _("Table of 0 and 1") if set(numbers.values()) <= {0, 1} else _("Table of course codes")
    blank_is_floor = {} if 0 in numbers.values() else {" ": FLOOR}
    return _read_as(rows, meanings | blank_is_floor | {"S": START, "G": GOAL}, kind)


def _moving_ai(text: str) -> Sketch:
    lines = lines_of(text)
    header = {
        found[1].lower(): (place, found[2])
        for place, line in enumerate(lines[:12])
        if (found := _HEADER.fullmatch(line.text[:80]))
    }
    if not all(key in header and header[key][1].isdecimal() for key in ("height", "width")):
        raise GridsimError(_("A MovingAI map must give its height and its width."))
    height, width = (int(header[key][1]) for key in ("height", "width"))
    check_size(height, width)
    rows = [
        Row(number, line.strip(" \t,;"))
        for number, line in lines[max(place for place, _value in header.values()) + 1 :]
    ]
    if len(rows) != height or len(rows[0].cells) != width:
        message = _("The header says {rows} × {cols}, but the map below it is {found_rows} × {found_cols}.")
        raise GridsimError(
            message.format(rows=height, cols=width, found_rows=len(rows), found_cols=len(rows[0].cells) if rows else 0)
        )
    return _read_as(rows, _MOVING_AI, _("MovingAI map"))
