"""The built-in levels."""

import functools
from importlib import resources

from gridsim.files.level_file import parse_level
from gridsim.world.level import Level

LEVEL_IDS = ("welcome", "corridor", "morvan", "cliff", "labyrinth")


@functools.cache
def built_in(level_id: str) -> Level:
    return parse_level(resources.files("gridsim.levels").joinpath(f"{level_id}.toml").read_text("utf-8"))
