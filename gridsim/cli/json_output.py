"""What commands print under `--json`."""

import math
import sys
from typing import Any

import msgspec

from gridsim.planning.paths import GreedyPath
from gridsim.world.level import Level
from gridsim.world.transitions import Floats, World


def print_json(answer: dict[str, Any]) -> None:
    """A number that is not finite becomes null."""
    sys.stdout.buffer.writelines([msgspec.json.encode(answer), b"\n"])


def as_grid(world: World, per_state: Floats, collected: int = 0) -> list[msgspec.Raw]:
    """[row][col], with null for a wall. Each row is encoded at once, as millions of lists would be slow to keep."""
    walls, values = (world.space.as_grid(each, collected) for each in (world.wall, per_state))
    rows = (
        [None if wall else value for wall, value in zip(wall_row.tolist(), row.tolist(), strict=True)]
        for wall_row, row in zip(walls, values, strict=True)
    )
    return [msgspec.Raw(msgspec.json.encode(row)) for row in rows]


def q_tables(level: Level, world: World, q: Floats | None) -> dict[str, Any]:
    """`q` is the table with nothing collected."""
    by_items = None if q is None else [as_grid(world, q, collected) for collected in range(world.space.sets)]
    return {"q": by_items and by_items[0], "items": [item._asdict() for item in level.items], "q_by_items": by_items}


def as_cells(world: World, path: GreedyPath) -> list[tuple[int, int]]:
    return [world.space.decode(state) for state in path.states]


def bounds(start_value: float) -> dict[str, object]:
    """Why a value is null."""
    if math.isnan(start_value):
        return {"unbounded": None, "undefined": True}
    return {"unbounded": int(math.copysign(1, start_value)) if math.isinf(start_value) else 0, "undefined": False}
