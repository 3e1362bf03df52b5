"""What a board shows."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal

from gridsim.draw import colours
from gridsim.draw.theme import Colour
from gridsim.planning.paths import GreedyPath
from gridsim.runs.snapshot import Snapshot
from gridsim.world.level import Level
from gridsim.world.tables import ActionSets
from gridsim.world.transitions import Counts, Floats

if TYPE_CHECKING:
    from gridsim.planning.solution import Solution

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

    def with_truth(self, solution: "Solution") -> "Scene":
        """The optimal values and arrows in place of the learned ones."""
        limit = self.limit if self.overlays.fill == "visits" else colours.value_limit(solution.q)
        return replace(self, q=solution.q, limit=limit, path=solution.path, best=None, arrows=solution.arrows)


def scene_from(
    snapshot: Snapshot, overlays: Overlays, limit: float | None = None, best: ActionSets | None = None
) -> Scene:
    limit = limit or (
        colours.visit_limit(snapshot.visits) if overlays.fill == "visits" else colours.value_limit(snapshot.q)
    )
    path = snapshot.path if overlays.path else None
    return Scene(snapshot.level, snapshot.stage, snapshot.q, snapshot.visits, overlays, limit, path, best)
