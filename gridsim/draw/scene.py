"""What a board shows."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from gridsim.draw import colours
from gridsim.draw.overlays import ColourScale, Overlays
from gridsim.draw.theme import Colour
from gridsim.planning.paths import GreedyPath
from gridsim.runs.snapshot import Snapshot
from gridsim.world.level import Level
from gridsim.world.tables import ActionSets
from gridsim.world.transitions import Counts, Floats

if TYPE_CHECKING:
    from gridsim.planning.solution import Solution


@dataclass(frozen=True, eq=False)
class Scene:
    level: Level
    stage: int
    q: Floats
    """[state, action]"""
    visits: Counts
    overlays: Overlays
    scale: ColourScale
    path: GreedyPath | None = None
    key: ActionSets | None = None
    """The arrows that count as right, once they are known."""
    best_arrows: ActionSets | None = None
    """What the answer key shows where the agent's arrow is wrong or missing."""
    arrows: ActionSets | None = None
    """In place of the arrows that `q` and `visits` would give. Every value then shows, tried or not."""
    path_colour: Colour | None = None

    def __eq__(self, other: object) -> bool:
        """Levels and tables never change, so the same ones give the same picture."""
        return isinstance(other, Scene) and all(
            mine is theirs or (isinstance(mine, int | str | Overlays | ColourScale) and mine == theirs)
            for mine, theirs in zip(vars(self).values(), vars(other).values(), strict=True)
        )

    def with_truth(self, solution: "Solution") -> "Scene":
        """The optimal values and arrows in place of the learned ones."""
        scale = self.scale if self.overlays.fill == "visits" else colours.value_scale(solution.q, self.level)
        return replace(self, q=solution.q, scale=scale, path=solution.path, key=None, arrows=solution.arrows)


def scene_from(
    snapshot: Snapshot, overlays: Overlays, scale: ColourScale | None = None, solution: "Solution | None" = None
) -> Scene:
    if scale is None:
        visits = overlays.fill == "visits"
        scale = colours.visit_scale(snapshot.visits) if visits else colours.value_scale(snapshot.q, snapshot.level)
    path = snapshot.path if overlays.path else None
    key, best = (solution.key, solution.arrows) if solution else (None, None)
    return Scene(snapshot.level, snapshot.stage, snapshot.q, snapshot.visits, overlays, scale, path, key, best)


def bare_scene(level: Level, stage: int = 0) -> Scene:
    """The map, with nothing learned on it."""
    shape = level.space.size, 4
    return Scene(level, stage, np.zeros(shape), np.zeros(shape, np.int64), Overlays(None, False), ColourScale(-1, 1))
