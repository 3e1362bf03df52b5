"""From text, laid out in any of the usual ways, to rows of cells. Nothing here knows what a symbol means."""

import csv
import itertools
import re
import textwrap
from collections.abc import Sequence
from typing import NamedTuple

from gridsim.errors import GridsimError
from gridsim.files.imports.sketch import Row
from gridsim.i18n import _
from gridsim.world.schema import MAX_SIDE

_SEPARATORS = "\t;,|"
_MOST_TITLE_LINES = 8
_LONGEST_NUMBER = 32
_INNERMOST_LIST = re.compile(r"[\[({]([^\[\](){}]*)[\])}]")
_STRING_OR_COMMENT = re.compile(r""""[^"\n]*"|'[^'\n]*'|(#.*|//.*)""")
_ITEM = re.compile(r""""([^"\n]*)"|'([^'\n]*)'|([^\s,;]+)""")


class Line(NamedTuple):
    number: int
    text: str


def too_large() -> GridsimError:
    return GridsimError(_("This maze is larger than {most} × {most}, which is the limit.").format(most=MAX_SIDE))


def lines_of(text: str) -> list[Line]:
    """Those with something on them. An empty spreadsheet row, or the fence around pasted code, is nothing."""
    if text.count("\n") > 40 * MAX_SIDE:
        raise too_large()
    lines = (Line(number, line.replace("\xa0", " ")) for number, line in enumerate(text.split("\n"), 1))
    lines_with_cells = [
        line for line in lines if line.text.strip(f' "{_SEPARATORS}\x1a\0') and not line.text.startswith("```")
    ]
    if len(lines_with_cells) > MAX_SIDE + 2 * _MOST_TITLE_LINES:
        raise too_large()
    return lines_with_cells


def rows_of(text: str) -> list[Row]:
    if text.count(",") > 2 * (MAX_SIDE + 2) ** 2:
        raise too_large()
    if re.search(r"""[\[({][\s,;]*(#.*\n\s*)?([\[({]\s*[\d"'\[]|b?["'])""", text[:4000]):
        return _from_lists(text)
    lines = _without_titles(lines_of(text))
    if not lines:
        raise GridsimError(_("There is no maze in it: it is empty."))
    if max(len(line.text) for line in lines) > _LONGEST_NUMBER * MAX_SIDE:
        raise too_large()
    middle = lines[len(lines) // 2].text
    separator = next(
        (each for each in _SEPARATORS if each in middle and any(each in line.text.strip(f" {each}") for line in lines)),
        None,
    )
    if separator:
        return _from_table(lines, separator, text)
    lines = _with_rows_of_spaces(lines, text)
    return _from_characters([Line(number, line.rstrip(f" {_SEPARATORS}").replace('"', "")) for number, line in lines])


def _with_rows_of_spaces(lines: list[Line], text: str) -> list[Line]:
    """A line of just spaces, as wide as all the others, is a row of floor."""
    width, numbered = (
        len(lines[0].text),
        enumerate(text.split("\n")[lines[0].number : lines[-1].number], lines[0].number + 1),
    )
    if any(len(line.text) != width for line in lines) or all(line.text[0] != " " != line.text[-1] for line in lines):
        return lines
    return sorted([*lines, *(Line(number, line) for number, line in numbered if line == " " * width)])


def _from_lists(text: str) -> list[Row]:
    """A Python, JSON or NumPy list, which is read and never run."""
    if text.count("[") > 4 * MAX_SIDE:
        raise too_large()
    code = (
        _STRING_OR_COMMENT.sub(lambda found: " " * len(found[0]) if found[1] else found[0], text)
        if re.search("[#/]", text)
        else text
    )
    lists: list[tuple[int, str, list[re.Match[str]]]] = []
    line, read_to, bracket = 1, 0, ""
    for found in itertools.islice(_INNERMOST_LIST.finditer(code), MAX_SIDE + 1):
        line, read_to = line + code.count("\n", read_to, found.start()), found.start()
        items = [*itertools.islice(_ITEM.finditer(found[1]), MAX_SIDE + 1)]
        if len(items) > MAX_SIDE or len(lists) == MAX_SIDE:
            raise too_large()
        if items and (not lists or found[0][0] == bracket):  # not a `start = (0, 0)` after the maze
            lists.append((line, found[1], items))
            bracket = found[0][0]
    of_strings = [each for each in lists if any(len(item[1] or item[2] or "") > 1 for item in each[2])]
    if not lists or len(of_strings) > 1:
        raise GridsimError(_("It should hold one list of rows, with its brackets closed."))
    if not of_strings:
        return [Row(line, [item[1] or item[2] or item[3] or " " for item in items]) for line, _inside, items in lists]
    line, inside, items = of_strings[0]
    return _from_characters(
        [Line(line + inside.count("\n", 0, item.start()), item[1] or item[2] or "") for item in items if not item[3]]
    )


def _from_table(lines: list[Line], separator: str, text: str) -> list[Row]:
    if max(line.text.count(separator) for line in lines) > 2 * MAX_SIDE:
        raise too_large()
    try:
        table = {
            line.number: [
                cell.strip() for cell in next(csv.reader([line.text], delimiter=separator, skipinitialspace=True))
            ]
            for line in lines
        }
    except csv.Error as error:
        raise GridsimError(_("This is not a table that can be read: {cause}.").format(cause=error)) from None
    rows = _without_numbering([Row(*each) for each in table.items()])
    # Spreadsheets add empty columns at the sides.
    first = min(next((col for col, cell in enumerate(row.cells) if cell), len(row.cells)) for row in rows)
    last = max(col for row in rows for col, cell in [(0, "?"), *enumerate(row.cells)] if cell)
    if any(cell in ("0", ".", "0.0") for row in rows for cell in row.cells):
        return [Row(line, _trimmed(cells[first:])) for line, cells in rows]
    # Only the walls were filled in. An empty cell is floor, and so is an empty row between two others.
    filled = dict(rows)
    if sum(map(bool, rows[0].cells)) < 0.75 * (last + 1 - first):  # no wall around it, so its empty sides count
        first, last = 0, max(len(row.cells) for row in rows) - 1
    numbered = enumerate(text.split("\n")[rows[0].line - 1 : rows[-1].line], rows[0].line)
    kept = [number for number, line in numbered if number in filled or separator in line]
    return [
        Row(number, [cell or " " for cell in [*filled.get(number, []), *[""] * (last + 1)][first : last + 1]])
        for number in kept
    ]


def _trimmed(cells: Sequence[str]) -> list[str]:
    return [*itertools.dropwhile(lambda cell: not cell, cells[::-1])][::-1]


def _without_numbering(rows: list[Row]) -> list[Row]:
    """pandas writes 0, 1, 2... above a table and down its side."""
    top = _trimmed(rows[0].cells)
    counting = [str(number) for number in range(max(len(top), len(rows)))]
    if len(rows) > 1 and (top == ["", *counting[: len(top) - 1]] or _counts_columns(top, rows[1:])):
        rows, numbered = rows[1:], top[0] == ""
    else:
        numbered = len(rows) > 4
    return (
        [Row(line, cells[1:]) for line, cells in rows]
        if numbered and [row.cells[0] for row in rows] == counting[: len(rows)]
        else rows
    )


def _counts_columns(top: list[str], rest: list[Row]) -> bool:
    counts = len(top) > 2 and any(top == [str(number + first) for number in range(len(top))] for first in (0, 1))
    return counts and (len(top) > 4 or all(cell in ("0", "1", "") for row in rest for cell in row.cells))


def _from_characters(lines: list[Line]) -> list[Row]:
    if not lines:
        raise GridsimError(_("There is no maze in it: it is empty."))
    if all(re.fullmatch(r"[\d\s.e+-]*\d[\d\s.e+-]*", line.text[:80]) for line in lines[:3]):
        spaced = any(" " in line.text.strip() for line in lines)
        return [Row(number, line.split(maxsplit=MAX_SIDE) if spaced else line.strip()) for number, line in lines]
    texts = textwrap.dedent("\n".join(line.text.rstrip() for line in lines)).split("\n")
    walled = all(text.startswith("#") for text in texts[1:-1]) and " " not in texts[0][::2]
    if all(not text[1::2].strip() and (walled or " " not in text[::2]) for text in texts):  # a space after each cell
        texts = [text[::2] for text in texts]
    width = max(map(len, texts))
    if width > MAX_SIDE:
        raise too_large()
    # Where a space is floor, editors strip the floor off the ends of lines.
    spaces_are_floor = any(" " in text for text in texts) or not any(re.search("[.Ff]", text) for text in texts)
    return [
        Row(line.number, text.ljust(width) if spaces_are_floor else text)
        for line, text in zip(lines, texts, strict=True)
    ]


def _without_titles(lines: list[Line]) -> list[Line]:
    for _end in ("head", "foot"):
        for _line in range(_MOST_TITLE_LINES):
            if len(lines) > 1 and _is_a_title(lines[0].text, [line.text for line in lines[1:]]):
                lines = lines[1:]
        lines = lines[::-1]
    return lines


def _is_a_title(line: str, rest: list[str]) -> bool:
    """Words, or the maze's size. A row with one strange symbol is still a row, so that the symbol is reported."""
    body = rest[len(rest) // 3 :][: len(rest) // 2 + 1]
    sample, characters = (
        " ".join(text[:200] for text in body).casefold(),
        re.sub(rf'[\s"{_SEPARATORS}]', "", line[:400]).casefold(),
    )
    if size := re.fullmatch(r"\s*(\d{1,4})\s*[x×,;\s]\s*(\d{1,4})[\s,;]*", line):
        return str(len(rest)) in size.groups() and len(re.findall(r"\d", rest[0])) != 2
    if _is_a_row(line, rest[0], usual=_words(f"{sample} 0 1")):
        return False
    if re.fullmatch("[sfhg]+|[#.sgeabx*]+|[%.pgo]+", characters) and len(line.rstrip()) == len(rest[0].rstrip()):
        return False
    numeric = sum(map(str.isdigit, sample)) > sum(map(str.isalpha, sample)) + sample.count("#")
    known = {
        *sample,
        *"#.",
        *("0123456789" if numeric else "sg" if re.search(r"[^\W\d]{2}", line[:400]) else "sgeabpfhx"),
    }
    strange = [character for character in characters if character not in known]
    letters = {character for character in strange if character.isalnum()}
    if numeric and len(letters) >= 3:  # the names of columns
        return True
    return bool(letters) and (
        len(strange) * 2 >= len(characters) or (len(letters) >= 2 and len(line.rstrip()) != len(body[0].rstrip()))
    )


def _is_a_row(line: str, beside: str, usual: list[str]) -> bool:
    """Whether it has the shape of the row `beside` it, and enough of the `usual` symbols to be a row with a fault."""
    if separator := next((each for each in _SEPARATORS if each in beside.strip(f" {each}")), None):
        cells, others = ([cell.strip(' "') for cell in text.casefold().split(separator)] for text in (line, beside))
        if len(_trimmed(cells)) >= len(_trimmed(others)) and any(cell in usual or cell.isdecimal() for cell in cells):
            return True
    words, width = _words(line), len(_words(beside))
    known = sum(word in usual for word in words)
    as_wide = len(words) == width or len(line) > 400
    return len(words) > 2 and known * 2 > len(words) and (as_wide or (len(words) > width and known >= width - 1))


def _words(text: str) -> list[str]:
    return re.findall(rf'[^\s"{_SEPARATORS}]+', text[:400].casefold())
