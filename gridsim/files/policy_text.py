"""A policy as rows of marks."""

import functools

import numpy as np

from gridsim.errors import GridsimError
from gridsim.files.map_text import BadRow, filled_lines, is_spaced, join_symbols
from gridsim.i18n import _
from gridsim.world.level import Level
from gridsim.world.policies import UNMARKED, marks_of
from gridsim.world.schema import Tile
from gridsim.world.tables import ActionSets
from gridsim.world.transitions import ARROWS, STAY, Mask

_ACTIONS = {mark: action for marks in ("^>v<o", ARROWS) for action, mark in enumerate(marks)}
_WRITTEN = {"<": 3, "^": 0, "v": 2, ">": 1, "o": STAY}


def parse_policy(text: str, level: Level) -> ActionSets:
    """[row, col]. A wall, or a cell that leaves no choice of move, may have the map's own symbol for its mark."""
    lines, (rows, cols) = filled_lines(text), level.shape
    if len(lines) != rows:
        message = _("The policy must be the same size as the map. Its rows number {given}, and the map's {rows}.")
        raise GridsimError(message.format(given=len(lines), rows=rows))
    spaced = cols == 1 or is_spaced(lines.values())
    symbols, tiles, policy = [*level.legend], level.tiles, []
    for row, (line_number, line) in enumerate(lines.items()):
        marks = line.split() if spaced else line
        if len(marks) != cols:
            message = _("Row {row} of the policy is {cells} wide, but the map is {cols} wide.")
            raise BadRow(line_number, message.format(row=row, cells=len(marks), cols=cols))
        sets = [_actions_of(mark) for mark in marks]
        for col, actions in enumerate(sets):
            if actions is None:
                kind = level.maps[0, row, col]
                if marks[col].lower() != symbols[kind].lower() or not _leaves_no_choice(tiles[kind]):
                    message = _("Unknown mark {mark} at row {row}, column {col}. The marks are ^ > v < o and a dot.")
                    raise BadRow(line_number, message.format(mark=f"{marks[col]!r:.20}", row=row, col=col))
            elif actions >> level.rules.actions:
                message = _("The mark o at row {row}, column {col} needs stay = true under [rules].")
                raise BadRow(line_number, message.format(row=row, col=col))
        policy.append([actions or UNMARKED for actions in sets])
    return np.array(policy, np.uint8)


def format_policy(level: Level, stale: Mask | None = None) -> str:
    """`stale` cells get a mark that no policy has, so that they differ from any other text."""
    marks = ["".join(mark for mark, action in _WRITTEN.items() if actions >> action & 1) for actions in range(32)]
    grid = marks_of(level) if stale is None else np.where(stale, np.uint8(len(marks)), marks_of(level))
    return join_symbols([".", *marks[1:], "?"], grid)


def stale_marks(before: Level, after: Level) -> Mask:
    """[row, col]: where a mark that repeats the map's symbol would no longer do so."""
    may_repeat = np.array([_leaves_no_choice(tile) for tile in before.tiles])[before.maps[0]]
    symbols = [np.array([*each.legend])[each.maps[0]] for each in (before, after)]
    return np.asarray(may_repeat & (symbols[0] != symbols[1]))


def _leaves_no_choice(tile: Tile) -> bool:
    return tile.wall or tile.then is not None


@functools.lru_cache(maxsize=256)
def _actions_of(mark: str) -> int | None:
    if mark == ".":
        return UNMARKED
    letters = set(mark.lower())
    return sum({1 << _ACTIONS[each] for each in letters}) if letters <= _ACTIONS.keys() else None
