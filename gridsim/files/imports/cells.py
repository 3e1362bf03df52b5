"""From text, laid out in any of the usual ways, to rows of cells. Nothing here knows what a symbol means."""

import csv
import itertools
import re
import textwrap
from collections.abc import Sequence
from typing import NamedTuple

from gridsim.errors import GridsimError
from gridsim.files.imports.grid import Row, no_maze, too_large
from gridsim.files.imports.symbols import NONE, number_in, spelled
from gridsim.i18n import _
from gridsim.world.schema import MAX_SIDE

_SEPARATORS = "\t;,|"
_MOST_TITLE_LINES = 8
_LONGEST_NUMBER = 32


class Line(NamedTuple):
    number: int
    text: str


def lines_of(text: str, separators: str = _SEPARATORS) -> list[Line]:
    """Those with something on them. An empty spreadsheet row, or the fence around pasted code, is nothing."""
    if text.count("\n") > 40 * MAX_SIDE:
        raise too_large()
    lines = (Line(number, line.replace("\xa0", " ")) for number, line in enumerate(text.split("\n"), 1))
    lines_with_cells = [
        line for line in lines if line.text.strip(f' "{separators}\x1a\0') and not line.text.startswith("```")
    ]
    if len(lines_with_cells) > MAX_SIDE + 2 * _MOST_TITLE_LINES:
        raise too_large()
    return lines_with_cells


def rows_of(text: str) -> list[Row]:
    lines = _without_titles(lines_of(text))
    if not lines:
        raise no_maze()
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
    return rows_of_characters([Line(number, line.rstrip(f" {_SEPARATORS}").replace('"', "")) for number, line in lines])


def _with_rows_of_spaces(lines: list[Line], text: str) -> list[Line]:
    """A line of just spaces, as wide as all the others, is a row of floor."""
    width, numbered = (
        len(lines[0].text),
        enumerate(text.split("\n")[lines[0].number : lines[-1].number], lines[0].number + 1),
    )
    if any(len(line.text) != width for line in lines) or all(line.text[0] != " " != line.text[-1] for line in lines):
        return lines
    return sorted([*lines, *(Line(number, line) for number, line in numbered if line == " " * width)])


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
    rows = without_numbering([Row(*each) for each in table.items()])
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


def without_numbering(rows: list[Row]) -> list[Row]:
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


def rows_of_characters(lines: list[Line]) -> list[Row]:
    if not lines:
        raise no_maze()
    if _are_spaced_numbers(lines):
        return [Row(number, line.split(maxsplit=MAX_SIDE)) for number, line in lines]
    if all(line.text.strip().isdecimal() for line in lines):
        return [Row(number, line.strip()) for number, line in lines]
    texts = textwrap.dedent("\n".join(line.text.rstrip() for line in lines)).split("\n")
    walled = all(text.startswith("#") for text in texts[1:-1]) and " " not in texts[0][::2]
    if all(not text[1::2].strip() and (walled or " " not in text[::2]) for text in texts):  # a space after each cell
        texts = [text[::2] for text in texts]
    width = max(map(len, texts))
    if "█" in texts[0] and _are_paired(texts):
        texts = ["".join(text[at : at + 2].strip()[:1] or " " for at in range(0, len(text), 2)) for text in texts]
        width = max(map(len, texts))
    if width > MAX_SIDE:
        raise too_large()
    # Where a space is floor, editors strip the floor off the ends of lines.
    spaces_are_floor = any(" " in text for text in texts) or not any(re.search("[.Ff]", text) for text in texts)
    return [
        Row(line.number, text.ljust(width) if spaces_are_floor else text)
        for line, text in zip(lines, texts, strict=True)
    ]


def _are_spaced_numbers(lines: list[Line]) -> bool:
    """Perhaps with a few marks among them. `111 1` is no such line: there the spaces are floor."""
    sample = [line.text.split(maxsplit=40)[:40] for line in lines[:: 1 + len(lines) // 20]]
    words = [word for row in sample for word in row]
    numbers = [word for word in words if number_in(word) is not None or spelled(word) == NONE]
    if not numbers or max(map(len, sample)) < 2 or ("111" in words and set("".join(numbers)) == {"1"}):
        return False
    is_even = len({len(row) for row in sample}) == 1 and all(len(word) == 1 or word in numbers for word in words)
    return is_even or len(numbers) > 0.8 * len(words)


def _are_paired(texts: list[str]) -> bool:
    """Two blocks make a square cell in a terminal."""
    pairs = {text[at : at + 2].ljust(2) for text in texts for at in range(0, min(len(text), 2 * MAX_SIDE), 2)}
    return all(pair[0] == pair[1] or (" " in pair and "█" not in pair) for pair in pairs)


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
    if _is_a_row(line, rest[0], usual=_words(f"{sample} 0 1 none nan")):
        return False
    is_in_a_table = any(each in rest[0] for each in _SEPARATORS)
    if len(line.rstrip()) == len(rest[0].rstrip()) and not is_in_a_table and " " not in line.strip():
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
