"""Mazes as text, in any of the layouts that people use."""

import itertools
import re

from gridsim.errors import GridsimError
from gridsim.files.imports.cells import rows_of, rows_of_characters
from gridsim.files.imports.conventions import read_as, read_drawing, recognise
from gridsim.files.imports.grid import Row, grid_of_rows, too_large
from gridsim.files.imports.lines import Line, lines_of
from gridsim.files.imports.lists import holds_a_list, rows_in_list
from gridsim.files.imports.maze import Legend, ParsedMaze
from gridsim.files.imports.thin_walls import ACROSS, DOWN, POST, is_ruled_table, rows_of_thin_walls
from gridsim.i18n import _
from gridsim.world.edits import check_size
from gridsim.world.schema import MAX_SIDE

_MOVING_AI: Legend = {**dict.fromkeys(".GS", "floor"), **dict.fromkeys("@OTW", "wall")}
_HEADER = re.compile(r"\s*(type|height|width|map)\b[\s:=,;]*(\w*)[\s,;]*", re.IGNORECASE)


def read_text(text: str) -> ParsedMaze:
    if text.count(",") > 2 * (MAX_SIDE + 2) ** 2:
        raise too_large()
    if holds_a_list(text):
        rows = rows_in_list(text)
        lines = [Line(line, cells) for line, cells in rows if isinstance(cells, str)]
        maze = (_thin_walls(lines) or _recognised(rows_of_characters(lines))) if lines else _recognised(rows)
    elif re.search(r"^\s*height\W+\d", text[:2000], re.IGNORECASE | re.MULTILINE):
        return _moving_ai(text)
    else:
        maze = _thin_walls(lines_of(text, separators="\t;,")) or _recognised(rows_of(text))
        _check_for_a_second_maze(maze)
    return maze


def _recognised(rows: list[Row]) -> ParsedMaze:
    return recognise(grid_of_rows(rows), characters=all(isinstance(row.cells, str) for row in rows))


def _thin_walls(lines: list[Line]) -> ParsedMaze | None:
    if not (rows := rows_of_thin_walls(lines)):
        return None
    if is_ruled_table(rows):
        return _recognised([Row(line, cells[1::2]) for line, cells in rows[1::2]])
    return read_drawing(grid_of_rows(rows), dict.fromkeys([POST, ACROSS, DOWN], "wall"), _("Maze with thin walls"))


def _check_for_a_second_maze(maze: ParsedMaze) -> None:
    after_gaps = [below for above, below in itertools.pairwise(maze.grid.lines) if below > above + 1]
    marks = [
        sum(maze.counts[symbol] for symbol, meaning in maze.usual.items() if meaning == mark)
        for mark in ("start", "goal")
    ]
    if min(marks) > 1 and 0 < len(after_gaps) < (maze.shape[0] - 1) / 2:
        message = _("Line {line}: this looks like a second maze. Keep one to a file.")
        raise GridsimError(message.format(line=after_gaps[0]))


def _moving_ai(text: str) -> ParsedMaze:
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
    return read_as(grid_of_rows(rows), _MOVING_AI, _("MovingAI map"))
