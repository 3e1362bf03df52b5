"""What commands print for people: a level's name, its values, and a picture of a policy."""

import math
import unicodedata

import numpy as np

from gridsim.world.level import Level
from gridsim.world.tables import ActionSets, as_mask
from gridsim.world.transitions import ARROWS, Floats, World

_LARGEST_PRINTED = 100
_WIDEST_TABLE = 16


def printable(text: str) -> str:
    """A level's own text, with nothing in it that a terminal would obey."""
    return "".join(" " if unicodedata.category(character) == "Cc" else character for character in text)


def heading(level: Level, recognised: str) -> str:
    return printable(level.name) + (f" ({recognised})" if recognised else "")


def worth(value: float) -> str:
    if math.isnan(value):
        return "undefined (gains and losses both go on for ever)"
    return f"{value + 0.0:.6g}" if math.isfinite(value) else f"unbounded ({'+' if value > 0 else '−'}∞)"


def print_values(world: World, values: Floats) -> None:
    if world.space.cols <= _WIDEST_TABLE:
        cells = world.space.as_grid(np.where(world.wall, "#", np.char.mod("%.4g", values + 0.0)))
        print("\n".join(map(" ".join, np.char.rjust(cells, np.char.str_len(cells).max() + 1).tolist())) + "\n")


def print_start_value(world: World, value: float) -> None:
    start = "The start's value" if len(world.starts) == 1 else "The mean value of the cells that it can start on"
    print(f"{start} is {worth(value)}.")


def policy_picture(level: Level, stage: int, policy: ActionSets) -> str:
    if max(level.shape) > _LARGEST_PRINTED:
        return "(The map is too large to print. --json has every value.)"
    best = as_mask(policy, level.rules.actions)
    ties = best.sum(axis=1)
    arrows = np.where(ties == 1, np.array([*ARROWS])[best.argmax(axis=1)], np.where(ties == best.shape[1], "·", "+"))
    covers = [
        "#" if tile.wall else printable(symbol)[0] if tile.then or tile.once or tile.key or tile.door else ""
        for symbol, tile in level.legend.items()
    ]
    symbols = np.array(covers)[level.maps[stage]]
    rows = np.where(symbols == "", level.space.as_grid(arrows), symbols)
    return (
        "\n".join(" ".join(row) for row in rows.tolist())
        + "\n(+ is a tie, · is no preference)"
        + "\nThese are its moves with nothing collected." * bool(level.items)
    )
