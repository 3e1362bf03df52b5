"""The built-in levels, and the ids of the built-in lessons."""

import functools
from importlib import resources

from gridsim.files.level_file import parse_level
from gridsim.i18n import N_
from gridsim.world.level import Level

# In teaching order.
GROUPS = {
    N_("Start here"): ("welcome", "corridor", "morvan", "cliff", "portals", "labyrinth"),
    N_("When it goes wrong"): ("never-explore", "near-and-far", "coin-loop"),
    N_("Values and planning"): ("corners-4x4", "gridworld-5x5", "zhao-5x5", "random-walk", "random-walk-19"),
    N_("Things to collect"): ("key-and-door", "worth-the-detour", "six-coins"),
    N_("Worlds of chance"): (
        "aima-4x3",
        "book-grid",
        "bridge",
        "discount-grid",
        "frozen-lake",
        "frozen-lake-8x8",
        "four-rooms",
    ),
    N_("Other algorithms, and worlds that change"): (
        "windy",
        "noisy-3x3",
        "dyna-maze",
        "blocking-maze",
        "shortcut-maze",
        "big-room",
    ),
}
OWN_SOURCE = N_("Made for gridsim")
LEVEL_IDS = tuple(level_id for group in GROUPS.values() for level_id in group)
LESSON_IDS = (
    "tour",
    "q-values",
    "exploring",
    "rewards",
    "planning",
    "td-vs-mc",
    "q-vs-sarsa",
    "states",
    "without-a-table",
)


@functools.cache
def built_in(level_id: str) -> Level:
    return parse_level(resources.files("gridsim.levels").joinpath(f"{level_id}.toml").read_text("utf-8"))
