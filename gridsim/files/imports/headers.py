"""Titles, captions and row and column numbers, which surround a maze but are not part of it."""

import itertools
import re
from collections.abc import Sequence

from gridsim.files.imports.grid import Row
from gridsim.files.imports.lines import MOST_TITLE_LINES, SEPARATORS, Line


def without_titles(lines: list[Line]) -> list[Line]:
    for _end in ("head", "foot"):
        for _line in range(MOST_TITLE_LINES):
            if len(lines) > 1 and _is_a_title(lines[0].text, [line.text for line in lines[1:]]):
                lines = lines[1:]
        lines = lines[::-1]
    return lines


def without_numbering(rows: list[Row]) -> list[Row]:
    """Drops the 0, 1, 2... that pandas writes above a table and down its side."""
    top = without_trailing_blanks(rows[0].cells)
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


def without_trailing_blanks(cells: Sequence[str]) -> list[str]:
    return [*itertools.dropwhile(lambda cell: not cell, cells[::-1])][::-1]


def _counts_columns(top: list[str], rest: list[Row]) -> bool:
    counts = len(top) > 2 and any(top == [str(number + first) for number in range(len(top))] for first in (0, 1))
    return counts and (len(top) > 4 or all(cell in ("0", "1", "") for row in rest for cell in row.cells))


def _is_a_title(line: str, rest: list[str]) -> bool:
    """Whether the line is words or the maze's size. A row with one strange symbol is kept, so that it is reported."""
    body = rest[len(rest) // 3 :][: len(rest) // 2 + 1]
    sample, characters = (
        " ".join(text[:200] for text in body).casefold(),
        re.sub(rf'[\s"{SEPARATORS}]', "", line[:400]).casefold(),
    )
    if size := re.fullmatch(r"\s*(\d{1,4})\s*[x×,;\s]\s*(\d{1,4})[\s,;]*", line):
        return str(len(rest)) in size.groups() and len(re.findall(r"\d", rest[0])) != 2
    if _is_a_row(line, rest[0], usual=_words(f"{sample} 0 1 none nan")):
        return False
    is_in_a_table = any(each in rest[0] for each in SEPARATORS)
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
    if separator := next((each for each in SEPARATORS if each in beside.strip(f" {each}")), None):
        cells, others = ([cell.strip(' "') for cell in text.casefold().split(separator)] for text in (line, beside))
        if len(without_trailing_blanks(cells)) >= len(without_trailing_blanks(others)) and any(
            cell in usual or cell.isdecimal() for cell in cells
        ):
            return True
    words, width = _words(line), len(_words(beside))
    known = sum(word in usual for word in words)
    as_wide = len(words) == width or len(line) > 400
    return len(words) > 2 and known * 2 > len(words) and (as_wide or (len(words) > width and known >= width - 1))


def _words(text: str) -> list[str]:
    return re.findall(rf'[^\s"{SEPARATORS}]+', text[:400].casefold())
