"""What commands print: strict JSON, a picture of a policy, and hints."""

import math
import sys
import unicodedata
from typing import TYPE_CHECKING, Any

import msgspec
import numpy as np

from gridsim.explain.hints import BUILT_IN_ONLY, REMEDIES, hint_words
from gridsim.files.tables import as_options
from gridsim.planning.paths import GreedyPath
from gridsim.runs.snapshot import Snapshot
from gridsim.world.level import Level
from gridsim.world.tables import ActionSets, as_mask
from gridsim.world.transitions import ARROWS, Floats, World

if TYPE_CHECKING:
    from gridsim.planning.solution import Solution

_LARGEST_PRINTED = 100
_WIDEST_TABLE = 16


def print_json(answer: dict[str, Any]) -> None:
    """A number that is not finite becomes null."""
    sys.stdout.buffer.write(msgspec.json.encode(answer) + b"\n")


def as_grid(world: World, per_state: Floats, collected: int = 0) -> list[list[Any]]:
    """[row][col], with None for a wall."""
    walls, values = (world.space.as_grid(each, collected).tolist() for each in (world.wall, per_state))
    return [
        [None if wall else value for wall, value in zip(*rows, strict=True)] for rows in zip(walls, values, strict=True)
    ]


def q_tables(level: Level, world: World, q: Floats | None) -> dict[str, Any]:
    """`q` is the table with nothing collected."""
    by_items = None if q is None else [as_grid(world, q, collected) for collected in range(world.space.sets)]
    return {"q": by_items and by_items[0], "items": [item._asdict() for item in level.items], "q_by_items": by_items}


def as_cells(world: World, path: GreedyPath) -> list[tuple[int, int]]:
    return [world.space.decode(state) for state in path.states]


def printable(text: str) -> str:
    """A level's own text, with nothing in it that a terminal would obey."""
    return "".join(" " if unicodedata.category(character) == "Cc" else character for character in text)


def heading(level: Level, recognised: str) -> str:
    return printable(level.name) + (f" ({recognised})" if recognised else "")


def bounds(start_value: float) -> dict[str, object]:
    """Why a value is null."""
    if math.isnan(start_value):
        return {"unbounded": None, "undefined": True}
    return {"unbounded": int(math.copysign(1, start_value)) if math.isinf(start_value) else 0, "undefined": False}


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


def hints_on(
    snapshot: Snapshot, solution: "Solution", optimal: bool, *, own_agent: bool = False
) -> list[dict[str, str]]:
    """Each with its `name`, `title`, `text` and `remedy`, and the `options` that apply the remedy, if any can."""
    from gridsim.diagnosis.context import HintContext, WorldFacts
    from gridsim.diagnosis.hints import hints_for

    context, reported = HintContext(snapshot, WorldFacts(solution), snapshot.policy, optimal), []
    for hint in hints_for(context):
        if hint.name == "rarely-there" or (own_agent and hint.remedy in BUILT_IN_ONLY):  # the first is about rings
            continue
        title, text = hint_words(hint)
        cured = hint.cure() if hint.cure else None
        options = (
            as_options(cured.settings, context.level.settings) if cured and cured.same_world(context.level) else []
        )
        remedy = REMEDIES[hint.remedy]
        reported.append(
            {"name": hint.name, "title": title, "text": text, "remedy": remedy, "options": " ".join(options)}
        )
    return reported


def print_hints(hints: list[dict[str, str]]) -> None:
    for hint in hints:
        print(
            "\nHint: {title}. {text}\n{remedy}".format_map(hint) + (f": {hint['options']}" if hint["options"] else ".")
        )
