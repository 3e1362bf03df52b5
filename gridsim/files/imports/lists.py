"""Rows from a Python, NumPy, JSON or C list, alone or among other code. Nothing is run."""

import ast
import contextlib
import functools
import itertools
import re
import warnings
from typing import NamedTuple

from gridsim.errors import GridsimError
from gridsim.files.imports.grid import Row, too_large
from gridsim.i18n import _
from gridsim.world.schema import MAX_SIDE

_OPENING = re.compile(
    r"""[\[({][\s,;]{0,200}((#|//).{0,200}\n\s{0,200})?([\[({]\s*[-+.\w"'\[]|b?["'])|^ *\[[-\d].*\][ ,]*\n *\[""", re.M
)
_INNERMOST = re.compile(r"[\[({]([^\[\](){}]*)[\])}]")
_STRING_OR_COMMENT = re.compile(r""""[^"\n]*"|'[^'\n]*'|(#.*|//.*)""")
_ITEM = re.compile(r"""b?"[^"\n]*"|b?'[^'\n]*'|[^\s,;]+""")
_BETWEEN_ROWS = re.compile(r"[\s,;\\]*")
_BEFORE_ROWS, _AFTER_ROWS = re.compile(r"(^|[\[({])[\s,;]*\Z"), re.compile(r"[\s,;]*([\])}]|\Z)")


class _List(NamedTuple):
    line: int
    found: re.Match[str]
    items: list[str]


def holds_a_list(text: str) -> bool:
    return bool(_OPENING.search(text[:20_000]))


def rows_in_list(text: str) -> list[Row]:
    """The largest list of rows. A row that was one string is left as a string."""
    if text.count("[") > 4 * MAX_SIDE:
        raise too_large()
    code = _STRING_OR_COMMENT.sub(lambda found: "" if found[1] else found[0], text) if re.search("[#/]", text) else text
    tables = [rows for run in _runs_of_lists(code) if (rows := _rows(run, code))]
    tables.sort(key=lambda rows: sum(len(row.cells) for row in rows), reverse=True)
    if not tables or any(_could_be_a_maze(rows, tables[0]) for rows in tables[1:]):
        raise GridsimError(_("It should hold one list of rows, with its brackets closed."))
    if cut := next((row for row in tables[0] if not isinstance(row.cells, str) and "..." in row.cells), None):
        message = _("Line {line}: NumPy printed “...” in place of some cells. Save the array with numpy.save.")
        raise GridsimError(message.format(line=cut.line))
    return tables[0]


def _runs_of_lists(code: str) -> list[list[_List]]:
    """The innermost lists, grouped where nothing but commas parts them."""
    runs: list[list[_List]] = []
    line, read_to = 1, 0
    for count, found in enumerate(_INNERMOST.finditer(code)):
        line, read_to = line + code.count("\n", read_to, found.start()), found.start()
        items = [item[0] for item in itertools.islice(_ITEM.finditer(found[1]), MAX_SIDE + 1)]
        if not runs or not _BETWEEN_ROWS.fullmatch(code, runs[-1][-1].found.end(), found.start()):
            runs.append([])
        runs[-1].append(_List(line, found, items))
        if len(items) > MAX_SIDE or len(runs[-1]) > MAX_SIDE or count > 8 * MAX_SIDE:
            raise too_large()
    return runs


def _rows(run: list[_List], code: str) -> list[Row]:
    """The run's rows, or none if it is only part of a list, as after `[[0] * 5, `."""
    line, found, items = run[0]
    if len(run) == 1 and items and all(map(_is_string, items)) and len(_value(items[0])) > 1:
        lines = itertools.accumulate((gap.count("\n") for gap in _ITEM.split(found[1])), initial=line)
        return [Row(number, _value(item)) for number, item in zip(list(lines)[1:], items, strict=False)]
    before = code[max(found.start() - 400, 0) : found.start()]
    if not (_BEFORE_ROWS.search(before) and _AFTER_ROWS.match(code, run[-1].found.end())):
        return []
    if all(len(each.items) == 1 and _is_string(each.items[0]) for each in run):
        return [Row(each.line, _value(each.items[0])) for each in run]
    return [Row(each.line, [_value(item) for item in each.items]) for each in run if each.items]


def _could_be_a_maze(rows: list[Row], largest: list[Row]) -> bool:
    """Whether this smaller list could be a second maze, and not a list of moves, cells or names."""
    widths = {len(row.cells) for row in rows}
    if len(rows) < 2 or len(widths) > 1:
        return False
    return len(widths & {len(largest[0].cells)}) > 0 or (len(rows) > 2 and min(widths) > 2)


def _is_string(item: str) -> bool:
    return item[-1] in "'\""


@functools.lru_cache(maxsize=1024)
def _value(item: str) -> str:
    """A name, such as WALL, stays as it is and becomes a symbol."""
    if _is_string(item) and len(item) <= 16 * MAX_SIDE:
        with contextlib.suppress(ValueError, SyntaxError, RecursionError), warnings.catch_warnings(action="ignore"):
            value = ast.literal_eval(item)
            return value.decode("latin-1") if isinstance(value, bytes) else str(value)
    return item.removeprefix("np.")
