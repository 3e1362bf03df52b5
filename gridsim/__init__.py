"""Draw a maze and watch an agent learn it by Q-learning. See docs/python.md."""

import importlib.util
import os

from gridsim.api import Compared, Planned, Solved, Trained, compare, plan, solve, train
from gridsim.errors import GridsimError
from gridsim.files.opening import level_from_text, load_level
from gridsim.student.checking import Checked, check
from gridsim.tutorial import Maze, QLearningTable
from gridsim.world.level import Level

__all__ = [
    "Checked",
    "Compared",
    "GridsimError",
    "Level",
    "Maze",
    "Planned",
    "QLearningTable",
    "Solved",
    "Trained",
    "check",
    "compare",
    "level_from_text",
    "load_level",
    "plan",
    "solve",
    "train",
]

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

if importlib.util.find_spec("gymnasium"):
    import gymnasium

    gymnasium.register("GridWorld-v0", "gridsim.env:GridWorldEnv")
