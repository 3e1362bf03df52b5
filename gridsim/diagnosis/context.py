"""The evidence that hints are drawn from."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np

from gridsim.planning.evaluation import value_from
from gridsim.planning.paths import GreedyPath
from gridsim.planning.solution import Solution, solve_policy
from gridsim.runs.grades import Grade, stays_learned
from gridsim.runs.snapshot import Snapshot
from gridsim.world.level import Level
from gridsim.world.routes import moves_to_goal
from gridsim.world.schema import Cell
from gridsim.world.tables import ActionSets
from gridsim.world.transitions import ENDS, NOISY, REACHES_GOAL, TILE_PAYS, Mask


class Hint(NamedTuple):
    """What was found. `explain/hints.py` has the words for it."""

    name: str
    remedy: str
    cure: Callable[[], Level] | None = None
    """The level with the remedy applied. Exploring and relearning act on the run, and have none."""
    facts: Mapping[str, float | Cell | str] = {}


@dataclass
class WorldFacts:
    """What follows from a solution alone, worked out once."""

    solution: Solution
    _best_returns: dict[bool, float] = field(default_factory=dict)
    _followed: Solution | None = None

    def truth(self, followed: ActionSets | None) -> Solution:
        """The exact values for an agent that keeps to this policy, or with None for one that seeks the best."""
        if followed is None:
            return self.solution
        if not (self._followed and np.array_equal(self._followed.policy, followed)):
            self._followed = solve_policy(self.solution.world, self.solution.gamma, followed)
        return self._followed

    def best_return(self, random_starts: bool) -> float:
        if random_starts not in self._best_returns:
            world = self.solution.world
            self._best_returns[random_starts] = self.solution.best_return(
                world.standable if random_starts else world.starts
            )
        return self._best_returns[random_starts]

    @cached_property
    def goal_moves(self) -> Mask:
        return np.asarray((self.solution.world.events & REACHES_GOAL > 0) & self.solution.reachable[:, None])

    @cached_property
    def moves_to_goal(self) -> int | None:
        return moves_to_goal(self.solution.world) if self.goal_moves.any() else None

    @cached_property
    def best_plan_ends_in_a_pit(self) -> bool:
        """More often than not."""
        solution, world = self.solution, self.solution.world
        if solution.path.outcome != "pit" or solution.model.certain:
            return solution.path.outcome == "pit"
        pits = solution.model._replace(reward=(world.events & (ENDS | REACHES_GOAL) == ENDS).astype(float))
        return value_from(pits, solution.policy, 1.0, world.starts) > 0.5

    @cached_property
    def random(self) -> bool:
        """The same move can turn out differently."""
        world, reachable = self.solution.world, self.solution.reachable
        return bool(world.slip[reachable].any() or (world.events[reachable] & NOISY).any())

    @cached_property
    def has_hazards(self) -> bool:
        """Some moves cost more than an ordinary step, so an agent that allows for its exploring may keep clear."""
        world, reachable = self.solution.world, self.solution.reachable
        return bool(((world.events & TILE_PAYS > 0) & (world.reward < 0))[reachable].any())

    @cached_property
    def pays_without_ending(self) -> bool:
        world, reachable = self.solution.world, self.solution.reachable
        return bool(((world.reward > 0) & (world.events & ENDS == 0))[reachable].any())


@dataclass
class HintContext:
    snapshot: Snapshot
    world_facts: WorldFacts
    arrows: ActionSets
    optimal: bool

    @cached_property
    def level(self) -> Level:
        """With the settings in force."""
        return self.snapshot.level.replace(settings=self.snapshot.settings)

    @property
    def best_return(self) -> float:
        return self.world_facts.best_return(self.level.settings.random_starts)

    @property
    def solution(self) -> Solution:
        return self.world_facts.solution

    @property
    def steps_since_change(self) -> int:
        return self.snapshot.progress.steps - self.snapshot.changed_at

    @cached_property
    def grades(self) -> list[Grade]:
        """Up to now. After a rewind there are later ones too."""
        return [grade for grade in self.snapshot.grades if grade.steps <= self.snapshot.progress.steps]

    @property
    def reached_a_goal(self) -> bool:
        return bool(self.snapshot.endings[self.snapshot.world.next_state[self.world_facts.goal_moves]].any())

    @property
    def learned(self) -> bool:
        """It is optimal, and has stayed so."""
        return self.optimal and stays_learned(self.grades, self.snapshot.changed_at)

    def retuned(self, **settings: object) -> Callable[[], Level]:
        return partial(self.level.with_settings, **settings)

    def paying_cell_in(self, path: GreedyPath) -> Cell | None:
        """A cell with a positive reward, in the circle that the path ends in."""
        if path.outcome not in ("loop", "leans"):
            return None
        first = path.states.index(path.states[-1])
        cells = map(self.snapshot.cell, path.landings[first:] + path.states[first:])
        tiles, grid = self.level.tiles, self.level.maps[self.snapshot.stage]
        pays_again = [(tile.reward or 0) > 0 and not (tile.once or tile.key) for tile in tiles]
        return next((cell for cell in cells if pays_again[grid[cell]]), None)
