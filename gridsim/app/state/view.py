"""What is on show, and how."""

from dataclasses import dataclass, field
from typing import Literal

from gridsim.app.state.demonstration import Demonstration
from gridsim.draw.overlays import ColourScale, Overlays
from gridsim.files.preferences import Page
from gridsim.world.items import Item

Source = Literal["learned", "optimal"]
"""Whose values the board shows."""
ChartKind = Literal["reward", "steps", "error"]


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
    demonstration: Demonstration | None = None
    camera: Camera = field(default_factory=Camera)
    colour_scale: ColourScale = field(default=ColourScale(-1, 1))
    page: Page = "step"
    """Of the side panel."""
    side_panel: bool = True
    large_charts: bool = False
    chart: ChartKind | None = None
    """Until a person chooses, it is the one that suits the agent."""
    dismissed: frozenset[str] = frozenset()
    """The names of hints and advice."""
    pinned: frozenset[Item] | None = None
    """The items whose values the board shows, in place of those that the agent holds."""

    def show(self, source: Source) -> None:
        self.source, self.demonstration = source, None
