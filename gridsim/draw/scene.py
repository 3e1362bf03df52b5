"""What a board shows."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from gridsim.draw import colours
from gridsim.draw.overlays import ColourScale, Overlays
from gridsim.draw.theme import Colour
from gridsim.planning.paths import GreedyPath
from gridsim.runs.excerpt import Excerpt
from gridsim.runs.snapshot import Snapshot
from gridsim.world.edits import as_seen
from gridsim.world.items import held
from gridsim.world.level import Level
from gridsim.world.tables import ActionSets
from gridsim.world.transitions import Counts, Floats, States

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
    turned: States | None = None
    """The states whose arrows have just changed."""
    collected: int = 0
    """The set of items whose part of the tables is shown. `level` is as it looks with them collected."""
    excerpt: Excerpt | None = None
    """Newer numbers than `q` and `visits` have, for some of the cells."""

    def grid(self, per_state: NDArray[Any]) -> NDArray[Any]:
        """[row, col, ...]"""
        return self.level.space.as_grid(per_state, self.collected)

    def q_in(self, window: tuple[slice, slice]) -> Floats:
        """[row, col, action]"""
        return excerpt.q if (excerpt := self._excerpt_of(window)) else self.grid(self.q)[window]

    def visits_in(self, window: tuple[slice, slice]) -> Counts:
        excerpt = self._excerpt_of(window)
        return excerpt.visits if excerpt and excerpt.visits is not None else self.grid(self.visits)[window]

    def _excerpt_of(self, window: tuple[slice, slice]) -> Excerpt | None:
        return self.excerpt if self.excerpt and self.excerpt.area == (window, self.collected) else None

    def __eq__(self, other: object) -> bool:
        """Levels and tables never change, so the same ones give the same picture."""
        return isinstance(other, Scene) and all(
            mine is theirs or (isinstance(mine, int | str | Overlays | ColourScale) and mine == theirs)
            for mine, theirs in zip(vars(self).values(), vars(other).values(), strict=True)
        )

    def with_truth(self, solution: "Solution") -> "Scene":
        """The exact values and their arrows in place of the learned ones."""
        scale = self.scale if self.overlays.fill == "visits" else colours.value_scale(solution.table, self.level)
        return replace(self, q=solution.table, scale=scale, path=solution.path, key=None, arrows=solution.arrows)


def suited(overlays: Overlays, snapshot: Snapshot) -> Overlays:
    """An agent that has no Q-values shows its values in their place, and its arrows are not its own to get wrong."""
    if snapshot.agent.has_q:
        return overlays
    return replace(overlays, fill="values" if overlays.fill == "q" else overlays.fill, key=False)


def scene_from(
    snapshot: Snapshot, overlays: Overlays, scale: ColourScale | None = None, solution: "Solution | None" = None
) -> Scene:
    if scale is None:
        visits = overlays.fill == "visits"
        scale = colours.visit_scale(snapshot.visits) if visits else colours.value_scale(snapshot.q, snapshot.level)
    path = snapshot.path if overlays.path else None
    key, best = (solution.key, solution.arrows) if solution else (None, None)
    return Scene(
        as_seen(snapshot.level, held(snapshot.level.items, snapshot.collected)),
        snapshot.stage,
        snapshot.q,
        snapshot.visits,
        suited(overlays, snapshot),
        scale,
        path,
        key,
        best,
        snapshot.followed,
        collected=snapshot.collected,
    )


def bare_scene(level: Level, stage: int = 0) -> Scene:
    """The map, with nothing learned on it."""
    shape = level.space.cells, 4
    return Scene(level, stage, np.zeros(shape), np.zeros(shape, np.int64), Overlays(None, False), ColourScale(-1, 1))
