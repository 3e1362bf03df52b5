"""The numbered lines of a text that have something on them."""

from typing import NamedTuple

from gridsim.files.imports.grid import too_large
from gridsim.world.schema import MAX_SIDE

SEPARATORS = "\t;,|"
MOST_TITLE_LINES = 8


class Line(NamedTuple):
    number: int
    text: str


def lines_of(text: str, separators: str = SEPARATORS) -> list[Line]:
    """Leaves out blank lines, empty spreadsheet rows and the fences around pasted code."""
    if text.count("\n") > 40 * MAX_SIDE:
        raise too_large()
    lines = (Line(number, line.replace("\xa0", " ")) for number, line in enumerate(text.split("\n"), 1))
    lines_with_cells = [
        line for line in lines if line.text.strip(f' "{separators}\x1a\0') and not line.text.startswith("```")
    ]
    if len(lines_with_cells) > MAX_SIDE + 2 * MOST_TITLE_LINES:
        raise too_large()
    return lines_with_cells
