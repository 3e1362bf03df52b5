"""The built-in level that matches each Gymnasium environment."""

import math
import re
from collections.abc import Mapping
from typing import Any, NamedTuple

import msgspec
import numpy as np

from gridsim.files.gallery import built_in
from gridsim.files.opening import as_level
from gridsim.world.level import Level

DEFAULT_LEVEL = "welcome"


class GymWorld(NamedTuple):
    """An environment that a person's code asks for, and the level that it is given."""

    asked: str
    """The environment's id."""
    level: Level
    labels: tuple[int, ...] = ()
    """Its numbers for up, right, down and left, and for any others, if those are not gridsim's."""
    exact: bool = True
    """Otherwise gridsim has no such world, and the level only takes its place."""


def gym_world_for(asked: str, options: Mapping[str, Any]) -> GymWorld:
    name = asked.lower()
    if "frozen" in name:
        large = "8x8" in name or options.get("map_name") == "8x8"
        level = built_in("frozen-lake-8x8" if large else "frozen-lake")
        if options.get("desc") is not None:
            level = _redrawn(level, options["desc"])
        level = _slipping(level, options.get("is_slippery", True), options.get("success_rate", 1 / 3))
        gym_world = GymWorld(asked, level.with_settings(max_steps=200 if "8x8" in name else 100), (3, 2, 1, 0))
    elif "cliff" in name:
        gym_world = GymWorld(asked, _slipping(built_in("cliff"), options.get("is_slippery", "slippery" in name), 1 / 3))
    elif "windy" in name:
        gym_world = GymWorld(asked, built_in("windy"))
    elif re.fullmatch(r"(gridsim:)?gridworld-v0", name):
        gym_world = GymWorld(asked, as_level(options.get("level", DEFAULT_LEVEL)))
    else:
        gym_world = GymWorld(asked, built_in(DEFAULT_LEVEL), (1, 2, 0, 3, 4, 5) if "taxi" in name else (), exact=False)
    limit = options.get("max_episode_steps") or gym_world.level.settings.max_steps
    return gym_world._replace(
        level=gym_world.level.with_settings(random_starts=False, max_steps=int(limit) if limit and limit > 0 else None)
    )


def random_lake(size: int = 8, p: float = 0.8, seed: int | None = None) -> list[str]:
    """Gymnasium's `generate_random_map`. It is the same map each time, as their code is run more than once."""
    rng = np.random.default_rng(seed or 0)
    cells = np.where(rng.random((size, size)) < p, "F", "H")
    downs = rng.permutation(2 * size - 2) % 2
    cells[downs.cumsum(), (1 - downs).cumsum()] = "F"
    cells[0, 0], cells[-1, -1] = "S", "G"
    return ["".join(row) for row in cells]


def _slipping(level: Level, slippery: object, success: float) -> Level:
    slip = 1 - success if slippery else 0.0
    if math.isclose(slip, level.rules.slip):
        return level
    return level.reworded("about", "").replace(rules=msgspec.structs.replace(level.rules, slip=slip))


def _redrawn(lake: Level, desc: Any) -> Level:
    numbers = {symbol: number for number, symbol in enumerate(lake.legend)}
    rows = np.asarray(desc, dtype="c").astype(str).tolist()
    maps = np.array([[[numbers.get(symbol, numbers["."]) for symbol in row] for row in rows]], np.uint16)
    return lake.reworded("about", "").replace(maps=maps, document="")
