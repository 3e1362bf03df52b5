"""A run at one moment: all that a panel or a report may look at."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from gridsim.agents.agent import AgentInfo
from gridsim.agents.progress import Progress
from gridsim.agents.transition import Approximation, Highlight, StepRecord
from gridsim.planning.paths import GreedyPath, greedy_path, policy_path
from gridsim.runs.grades import Grade
from gridsim.runs.history import History
from gridsim.runs.outdated import Outdated
from gridsim.world.level import Level
from gridsim.world.schema import Cell
from gridsim.world.settings import Settings
from gridsim.world.tables import ActionSets, best_of, greedy_sets
from gridsim.world.transitions import Counts, Floats, World

MarkKind = Literal["map", "settings", "hand"]


class Mark(NamedTuple):
    """When something was changed under the agent."""

    steps: int
    episodes: int
    kind: MarkKind


@dataclass(frozen=True, eq=False)
class Snapshot:
    level: Level
    agent: AgentInfo
    world: World
    q: Floats
    visits: Counts
    endings: Counts
    progress: Progress
    last_step: StepRecord | None
    history: History
    marks: Sequence[Mark]
    grades: Sequence[Grade]
    lineage: object
    """The same for two snapshots of one run, unless it has branched between them."""
    outdated: Outdated
    highlights: Sequence[Highlight]
    followed: ActionSets | None = None
    """The agent's policy, if that does not come from its Q-values."""
    chances: Sequence[float] = ()
    """Those that each action had in the last step, under softmax."""
    approximation: Approximation | None = None
    diverged: bool = False

    @property
    def settings(self) -> Settings:
        """Those in force."""
        return self.agent.settings

    @property
    def stage(self) -> int:
        return self.level.stage_at(self.progress.steps)

    @property
    def changed_at(self) -> int:
        """The step of the last change."""
        return max((mark.steps for mark in self.marks), default=0)

    @property
    def rates(self) -> dict[str, float]:
        """α, γ and ε as they are now, after any decay. ε is 0 for an agent that has no use for it."""
        explores = any(each.name == "epsilon" for each in self.agent.parameters)
        decayed = {"alpha": self.progress.alpha, "epsilon": self.progress.epsilon * explores}
        return {
            key: self.settings[key] if key in self.agent.own_keys else decayed.get(key, self.settings[key])
            for key in ("alpha", "gamma", "epsilon")
        }

    @cached_property
    def values(self) -> Floats:
        return best_of(self.q)

    @cached_property
    def q_range(self) -> tuple[float, float]:
        return float(self.q.min()), float(self.q.max())

    @cached_property
    def policy(self) -> ActionSets:
        return greedy_sets(self.q) if self.followed is None else self.followed

    @cached_property
    def path(self) -> GreedyPath:
        if self.followed is not None:
            return policy_path(self.world, self.followed)
        return greedy_path(self.world, self.q, self.visits)

    def cell(self, state: int) -> Cell:
        return self.world.space.decode(state)

    @property
    def collected(self) -> int:
        """The set of items that the agent holds."""
        return self.world.space.collected(max(self.progress.state, 0))

    def state(self, cell: Cell, collected: int | None = None) -> int:
        """Unless a set is given, with what the agent holds."""
        return self.world.space.encode(cell, self.collected if collected is None else collected)
