"""How an exported figure is to look."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass
class FigureChoices:
    suffix: str = ".png"
    decimals: int | None = None
    grey: bool = False
    caption: bool = True
    strip: Sequence[int] = ()
    """The episodes or sweeps to show side by side."""
    width: int | None = None
    height: int | None = None
