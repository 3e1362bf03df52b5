"""Walls drawn between cells, as `+--+` or micromouse's `o---o`. n cells become 2n + 1."""

import itertools
import re
from collections import Counter

from gridsim.errors import GridsimError
from gridsim.files.imports.grid import Row, too_large
from gridsim.files.imports.lines import Line
from gridsim.i18n import _
from gridsim.world.schema import MAX_SIDE

POST, ACROSS, DOWN = "+-|"
_BOX_DRAWING = str.maketrans(
    {**dict.fromkeys("─━═", ACROSS), **dict.fromkeys("│┃║", DOWN), **dict.fromkeys("┌┐└┘├┤┬┴┼╔╗╚╝╠╣╦╩╬╴╵╶╷", POST)}
)
_POSTS = "+oO.*"


def rows_of_thin_walls(lines: list[Line]) -> list[Row] | None:
    """None if the text is not drawn in this way."""
    lines = [Line(number, text.translate(_BOX_DRAWING).strip('"')) for number, text in lines]
    top = next((at for at, line in enumerate(lines[:12]) if _is_the_top_wall(line.text[:400].strip())), None)
    if top is None or not any(DOWN in line.text for line in lines):
        return None
    left = len(lines[top].text) - len(lines[top].text.lstrip())
    post = lines[top].text[left]
    _check_no_row_among(lines[:top], left)
    drawn = [Line(number, text[left:].rstrip(" \t,;")) for number, text in lines[top:]]
    if max(len(line.text) for line in drawn) > 8 * MAX_SIDE:
        raise too_large()
    on_posts = [at for at, line in enumerate(drawn) if line.text.startswith((post, DOWN)) and _has_posts(line, post)]
    if not on_posts:
        return None
    _check_no_row_among(drawn[on_posts[-1] + 1 :], 0)
    drawn, width = drawn[: on_posts[-1] + 1], max(drawn[at].text.rfind(post) for at in on_posts) + 1
    if len(on_posts) == 2 and (len(drawn) > 3 or drawn[0].text.count(post) == 2):  # a frame, a character to a cell
        return [Row(number, text.replace(post, POST).ljust(width)[:width]) for number, text in drawn]
    pitch = _pitch(drawn, on_posts, post, width)
    rows = [_wall_row(drawn[0], pitch, width)]
    for above, below in itertools.pairwise(on_posts):
        between = drawn[above + 1 : below] or [Line(drawn[above].number + 1, "")]
        rows += [_cell_row(between, pitch, width), _wall_row(drawn[below], pitch, width)]
    return rows


def is_ruled_table(rows: list[Row]) -> bool:
    """With a wall on every side of every cell, the lines only rule a table."""
    across = all(set(row.cells[1::2]) == {ACROSS} for row in rows[::2])
    return len(rows) > 3 and across and all(set(row.cells[::2]) == {DOWN} for row in rows[1::2])


def _check_no_row_among(outside: list[Line], left: int) -> None:
    if row := next((line for line in outside if line.text.startswith(DOWN, left)), None):
        raise GridsimError(_("Line {line}: this row is outside the maze's outer wall.").format(line=row.number))


def _is_the_top_wall(text: str) -> bool:
    """Posts and dashes, with perhaps a mark in a gap."""
    if not text or text[0] not in _POSTS or text.count(text[0]) < 2 or ACROSS not in text or DOWN in text:
        return False
    return sum(character not in f"{text[0]}{ACROSS} \t,;" for character in text) <= max(2, len(text) // 8)


def _has_posts(line: Line, post: str) -> bool:
    return line.text.startswith(post) or ACROSS * 2 in line.text or (post == POST and f" {POST} " in line.text)


def _pitch(drawn: list[Line], on_posts: list[int], post: str, width: int) -> int:
    """The characters from one post to the next."""
    posts = set(on_posts)
    columns = [
        [found.start() for found in re.finditer(rf"[|{post}]" if at in posts else r"\|", line.text[:width])]
        for at, line in enumerate(drawn)
    ]
    steps = Counter(right - left for at in on_posts for left, right in itertools.pairwise(columns[at]))
    pitch = min((step for step, count in steps.items() if count * 4 >= max(steps.values())), default=1)
    for at, (line, places) in enumerate(zip(drawn, columns, strict=True)):
        beyond = at not in posts and line.text[width:].strip().startswith(DOWN)
        if pitch < 2 or beyond or any(place % pitch for place in places):
            raise GridsimError(_("Line {line}: its walls do not line up with the others.").format(line=line.number))
    return pitch


def _wall_row(line: Line, pitch: int, width: int) -> Row:
    text, cells = line.text.ljust(width), []
    for left in range(0, width, pitch):
        side = text[left + 1 : left + pitch]
        cells += [POST, ACROSS if ACROSS in side else _mark(side)]
    return Row(line.number, cells[:-1])


def _cell_row(lines: list[Line], pitch: int, width: int) -> Row:
    """A cell may be several lines high."""
    texts, cells = [line.text.ljust(width) for line in lines], []
    for left in range(0, width, pitch):
        inside = "".join([text[left + 1 : left + pitch] for text in texts])
        cells += [_mark("".join([text[left] for text in texts])), _mark(inside)]
    return Row(lines[0].number, cells[:-1])


def _mark(text: str) -> str:
    """A mark repeated to fill its cell, such as `**`, is one mark."""
    mark = text.replace(" ", "")
    return mark[0] if len(set(mark)) == 1 and not mark.isdigit() else mark
