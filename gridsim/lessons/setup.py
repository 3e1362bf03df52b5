"""How a scene begins: its level, its workspace, and what has been learned or planned by then."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from gridsim.runs.run import Run
from gridsim.runs.snapshot import Snapshot
from gridsim.runs.timeline import Timeline
from gridsim.world.level import Level
from gridsim.world.schema import Cell, Comparison, Planning
from gridsim.world.transitions import World, build_world

if TYPE_CHECKING:
    from gridsim.planning.frames import Frame
    from gridsim.planning.solution import Solution

Workspace = Literal["learn", "plan", "compare"]
MOST_STEPS = 200_000
"""That are taken before a scene opens."""


@dataclass(frozen=True)
class Setup:
    level: Level
    """With the scene's settings, view and comparison in it."""
    workspace: Workspace = "learn"
    episodes: int = 0
    steps: int = 0
    moves: tuple[int, ...] = ()
    """The agent learns for the episodes, then for the steps, and is then driven through these."""
    how: Planning = field(default_factory=Planning)
    sweeps: int | Literal["all"] = 0
    cell: Cell | None = None
    """The one that the scene is about."""
    holding: tuple[int, ...] | None = None
    """The items whose values are on show, by number."""

    @property
    def state(self) -> int:
        assert self.cell
        return self.level.space.encode(self.cell, sum(1 << item for item in set(self.holding or ())))

    @property
    def comparison(self) -> Comparison:
        return self.level.comparison or Comparison()

    @property
    def compared(self) -> list[Level]:
        """The level with the settings of each of Compare's agents."""
        return [self.level.with_settings(**changes) for changes in self.comparison.agents]

    @cached_property
    def opening(self) -> Snapshot:
        """The run as the scene opens."""
        return self.timeline().run.snapshot(frozen=False)

    @property
    def world(self) -> World:
        return build_world(self.level, self._stage_of(self.level))

    def solve(self, level: Level, policy: str = "optimal", epsilon: float = 0.0) -> "Solution":
        """The exact values for the scene's level, or for what has been made of it."""
        from gridsim.planning.solution import solve_for

        return solve_for(policy, level, self._stage_of(level), epsilon)

    def timeline(self) -> Timeline:
        timeline = Timeline(Run(self.level))
        timeline.advance(MOST_STEPS, self.episodes)
        timeline.advance(self.steps)
        drive(timeline, self.moves)
        return timeline

    def frame(self, further: int = 0) -> "Frame":
        """Of the plan as the scene opens, or that many sweeps on."""
        from gridsim.planning.frames import latest_frame
        from gridsim.planning.plan import Plan

        plan = Plan(self.level, self.how, self._stage_of(self.level), rewindable=True)
        while not plan.ending and (self.sweeps == "all" or len(plan.entries) <= self.sweeps + further):
            plan.advance()
        return latest_frame(plan)

    def reseeded(self, offset: int) -> "Setup":
        return replace(self, level=self.level.with_settings(seed=(self.level.settings.seed + offset) % 2**63))

    def _stage_of(self, level: Level) -> int:
        """Which of its maps is in force as the scene opens."""
        return level.stage_at(self.opening.progress.steps) if level.change_steps else 0


def drive(timeline: Timeline, moves: tuple[int, ...]) -> None:
    for action in moves:
        timeline.advance(1, action=action)
