"""Reading a `q_table`, in the shapes that people give it."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from gridsim.errors import GridsimError
from gridsim.world.schema import Cell

TERMINAL = "terminal"
State = Cell | str
Rows = dict[State, list[float]]
"""An entry that the table does not have yet is NaN."""

_CELL = re.compile(r"[(\[]\s*(\d+)\s*,\s*(\d+)\s*[)\]]")
_MISSING = float("nan")


class UnreadableTable(GridsimError):
    pass


def is_data_frame(table: object) -> bool:
    return hasattr(table, "iloc") and hasattr(table, "columns")


def read_rows(table: Any, actions: int, wanted: Iterable[State] | None = None) -> Rows:
    """The `wanted` rows, or all of them. Reading adds nothing to the table, even to a defaultdict."""
    if is_data_frame(table):
        table = dict(zip(table.index.tolist(), table.to_numpy().tolist(), strict=True))
    elif getattr(table, "ndim", 0) == 3:
        table = {(row, col): table[row, col] for row in range(table.shape[0]) for col in range(table.shape[1])}
    if not isinstance(table, Mapping):
        raise UnreadableTable(type(table).__name__)
    keys = table if wanted is None else (key for state in wanted for key in _spellings(state, actions) if key in table)
    rows: Rows = {}
    try:
        for key in keys:
            if (state := _state_of(key)) is not None:
                rows[state] = _numbers(table[key], actions)
            elif isinstance(key, tuple) and len(key) == 2 and (state := _state_of(key[0])) is not None:
                rows.setdefault(state, [_MISSING] * actions)[int(key[1])] = float(table[key])
            else:
                raise UnreadableTable(f"{key!r:.40}")
    except (TypeError, ValueError, IndexError):
        raise UnreadableTable(f"{key!r:.40}: {table[key]!r:.60}") from None
    return rows


def _spellings(state: State, actions: int) -> list[object]:
    names = [state, str(state)]
    return [*names, *((name, action) for name in names for action in range(actions))]


def _state_of(key: object) -> State | None:
    if isinstance(key, str):
        found = _CELL.fullmatch(key)
        return (int(found[1]), int(found[2])) if found else key if key == TERMINAL else None
    if isinstance(key, tuple) and len(key) == 2 and isinstance(key[0], int) and isinstance(key[1], int):
        return key
    return None


def _numbers(row: Any, actions: int) -> list[float]:
    if isinstance(row, Mapping):
        return [float(row.get(action, _MISSING)) for action in range(actions)]
    return [float(row[action]) for action in range(actions)]
