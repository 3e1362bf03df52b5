"""What is on show, and how."""

from dataclasses import dataclass, field
from typing import Literal

from gridsim.app.state.demonstration import Demonstration
from gridsim.app.state.planning import Planning
from gridsim.draw.overlays import ColourScale, Overlays
from gridsim.files.preferences import Page

Source = Literal["learned", "optimal", "planning"]
"""Whose values the board shows."""


@dataclass
class Camera:
    """In pixels."""

    cell_size: float | None = None
    """None fits the whole map."""
    centre: tuple[float, float] = (0, 0)
    """The (row, col) in the middle."""
    frame: tuple[int, int, int, int] = (0, 0, 1, 1)
    scale: float = 1.0
    """Pixels to a point."""


@dataclass
class Appearance:
    dark: bool = False
    scale: float = 1.0
    presenting: bool = False
    shows_frame_times: bool = False


@dataclass
class View:
    overlays: Overlays = field(default_factory=Overlays)
    source: Source = "learned"
    planning: Planning | None = None
    demonstration: Demonstration | None = None
    camera: Camera = field(default_factory=Camera)
    colour_scale: ColourScale = field(default=ColourScale(-1, 1))
    page: Page = "step"
    """Of the side panel."""
    side_panel: bool = True
    large_charts: bool = False
    chart: Literal["reward", "steps"] = "reward"
    dismissed: frozenset[str] = frozenset()
    """The names of hints and advice."""
    tour_stop: int | None = None

    def show(self, source: Source) -> None:
        self.source, self.planning, self.demonstration = source, None, None
