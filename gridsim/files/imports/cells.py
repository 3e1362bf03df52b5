"""From text, laid out in any of the usual ways, to rows of cells. Nothing here knows what a symbol means."""

import csv
import re
import textwrap

from gridsim.errors import GridsimError
from gridsim.files.imports.grid import Row, no_maze, too_large
from gridsim.files.imports.headers import without_numbering, without_titles, without_trailing_blanks
from gridsim.files.imports.lines import SEPARATORS, Line, lines_of
from gridsim.files.imports.symbols import NONE, number_in, spelled
from gridsim.i18n import _
from gridsim.world.schema import MAX_SIDE

_LONGEST_NUMBER = 32


def rows_of(text: str) -> list[Row]:
    lines = without_titles(lines_of(text))
    if not lines:
        raise no_maze()
    if max(len(line.text) for line in lines) > _LONGEST_NUMBER * MAX_SIDE:
        raise too_large()
    middle = lines[len(lines) // 2].text
    separator = next(
        (each for each in SEPARATORS if each in middle and any(each in line.text.strip(f" {each}") for line in lines)),
        None,
    )
    if separator:
        return _from_table(lines, separator, text)
    lines = _with_rows_of_spaces(lines, text)
    return rows_of_characters([Line(number, line.rstrip(f" {SEPARATORS}").replace('"', "")) for number, line in lines])


def _with_rows_of_spaces(lines: list[Line], text: str) -> list[Line]:
    """A line of just spaces, as wide as all the others, is a row of floor."""
    width = len(lines[0].text)
    if any(len(line.text) != width for line in lines) or all(line.text[0] != " " != line.text[-1] for line in lines):
        return lines
    between = _lines_from(text, lines[0].number + 1, lines[-1].number)
    return sorted([*lines, *(line for line in between if line.text == " " * width)])


def _lines_from(text: str, first: int, last: int) -> list[Line]:
    """The lines numbered `first` to `last`, blank ones too."""
    return [Line(*each) for each in enumerate(text.split("\n")[first - 1 : last], first)]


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
        return [Row(line, without_trailing_blanks(cells[first:])) for line, cells in rows]
    # Only the walls were filled in. An empty cell is floor, and so is an empty row between two others.
    filled = dict(rows)
    if sum(map(bool, rows[0].cells)) < 0.75 * (last + 1 - first):  # no wall around it, so its empty sides count
        first, last = 0, max(len(row.cells) for row in rows) - 1
    numbered = _lines_from(text, rows[0].line, rows[-1].line)
    kept = [number for number, line in numbered if number in filled or separator in line]
    return [
        Row(number, [cell or " " for cell in [*filled.get(number, []), *[""] * (last + 1)][first : last + 1]])
        for number in kept
    ]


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
    """Whether spaces separate numbers and perhaps a few marks. In `111 1` they do not: there they are floor."""
    sample = [line.text.split(maxsplit=40)[:40] for line in lines[:: 1 + len(lines) // 20]]
    words = [word for row in sample for word in row]
    numbers = [word for word in words if number_in(word) is not None or spelled(word) == NONE]
    if not numbers or max(map(len, sample)) < 2 or ("111" in words and set("".join(numbers)) == {"1"}):
        return False
    is_even = len({len(row) for row in sample}) == 1 and all(len(word) == 1 or word in numbers for word in words)
    return is_even or len(numbers) > 0.8 * len(words)


def _are_paired(texts: list[str]) -> bool:
    """Whether each cell is two characters wide, which looks square in a terminal."""
    pairs = {text[at : at + 2].ljust(2) for text in texts for at in range(0, min(len(text), 2 * MAX_SIDE), 2)}
    return all(pair[0] == pair[1] or (" " in pair and "█" not in pair) for pair in pairs)
