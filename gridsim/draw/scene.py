"""What a board shows."""

from dataclasses import dataclass
from typing import Literal

from gridsim.draw.theme import Colour
from gridsim.learning.greedy import GreedyPath
from gridsim.learning.history import Counts
from gridsim.learning.tables import ActionSets
from gridsim.world.level import Level
from gridsim.world.transitions import Floats

Fill = Literal["q", "values", "visits"] | None


@dataclass(frozen=True)
class Overlays:
    fill: Fill = "q"
    """What colours the cells. They share the cell, so only one shows at a time."""
    arrows: bool = True
    path: bool = False
    key: bool = False
    """Arrows that are not a best move are marked."""
    captions: bool = True
    """Values and visits are written as well as coloured."""


@dataclass(frozen=True)
class Scene:
    level: Level
    stage: int
    q: Floats
    """[state, action]"""
    visits: Counts
    overlays: Overlays
    limit: float
    """The end of the colour scale."""
    path: GreedyPath | None = None
    best: ActionSets | None = None
    """The answer key, once it is known."""
    arrows: ActionSets | None = None
    """In place of the arrows that `q` and `visits` would give."""
    path_colour: Colour | None = None
