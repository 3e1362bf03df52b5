"""The choices of what a board shows. It needs no pygame, so the window's state can hold them."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

Fill = Literal["q", "values", "visits"] | None

# The parts of a step, in the order that they are shown.
CHOOSE, MOVE, UPDATE = 1, 2, 3
# A step's animation, on a clock from 0: the agent glides, and then the reward and the flash fade.
ARRIVES, FADES = 1.0, 3.0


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
    decimals: int | None = None
    """Of the values that are written. None gives each as many as suit its size."""


class ColourScale(NamedTuple):
    """Orange at `low`, the floor's colour halfway, and blue at `high`."""

    low: float
    high: float
