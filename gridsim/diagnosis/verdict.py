"""How a run measures up to the exact solution."""

import math
from typing import NamedTuple

import numpy as np

from gridsim.diagnosis.context import Hint, HintContext, WorldFacts
from gridsim.diagnosis.hints import hints_for
from gridsim.planning.evaluation import evaluate
from gridsim.planning.model import action_values, mean_over, with_random_actions
from gridsim.planning.paths import GreedyPath
from gridsim.planning.solution import Solution
from gridsim.runs.snapshot import Snapshot
from gridsim.world.level import Level
from gridsim.world.tables import ActionSets, greedy_sets
from gridsim.world.transitions import World

# Valuing a policy that explores takes two exact solutions, which on a larger map would hold up every verdict.
_MOST_CELLS_FOR_SAFETY = 10_000


class Verdict(NamedTuple):
    level: Level
    world: World
    lineage: object
    steps: int
    path: GreedyPath
    best_path: GreedyPath
    has_an_aim: bool
    reached_a_goal: bool
    optimal: bool | None
    """None where it would take too long to find out, or the agent is not looking for the best policy."""
    learned: bool
    """It is optimal, and has stayed so."""
    safe: bool
    """Its route is longer than the best one, and earns more than that would while it explores."""
    key: ActionSets
    """The arrows that count as right."""
    share_right: float
    best_return: float
    hints: list[Hint]
    truth: Solution
    """The exact values that it is trying to learn."""
    error: float

    def is_about(self, snapshot: Snapshot) -> bool:
        """Whether it is of this run in this level, though it may be a moment old."""
        same = self.level is snapshot.level and self.world is snapshot.world and self.lineage is snapshot.lineage
        return same and self.steps <= snapshot.progress.steps


def is_worth_praise(solution: Solution, arrows: ActionSets) -> bool:
    return solution.has_an_aim and solution.is_optimal(arrows)


def judge(snapshot: Snapshot, facts: WorldFacts) -> Verdict:
    solution, arrows = facts.solution, snapshot.policy
    truth = facts.truth(snapshot.followed)
    optimal = is_worth_praise(solution, arrows) if solution.quick_to_evaluate and truth is solution else None
    context = HintContext(snapshot, facts, arrows, bool(optimal))
    safe_key = _safe_key(context) if optimal is False else None
    key = solution.key if safe_key is None else solution.key | safe_key
    return Verdict(
        level=snapshot.level,
        world=snapshot.world,
        lineage=snapshot.lineage,
        steps=snapshot.progress.steps,
        path=snapshot.path,
        best_path=solution.path,
        has_an_aim=solution.has_an_aim,
        reached_a_goal=context.reached_a_goal,
        optimal=optimal,
        learned=context.learned,
        safe=safe_key is not None,
        key=key,
        share_right=solution.share_right(arrows),
        best_return=math.nan if optimal is None else context.best_return,
        hints=hints_for(context) if safe_key is None else [],
        truth=truth,
        error=truth.error_of(snapshot.values),
    )


def _safe_key(context: HintContext) -> ActionSets | None:
    """For an agent that is right to keep clear of a hazard: its route, and the best arrows for one that explores."""
    snapshot, solution, epsilon = context.snapshot, context.solution, context.snapshot.rates["epsilon"]
    path, model = snapshot.path, solution.model
    if not (snapshot.agent.on_policy and epsilon and path.outcome == "goal" and context.world_facts.has_hazards):
        return None
    if len(snapshot.world.standable) > _MOST_CELLS_FOR_SAFETY:
        return None
    exploring = with_random_actions(model, epsilon)
    own, best = (evaluate(exploring, policy, solution.gamma) for policy in (context.arrows, solution.soonest))
    if not mean_over(own, model.starts) > mean_over(best, model.starts):
        return None
    key = greedy_sets(action_values(model, own, solution.gamma))
    key[path.states] |= context.arrows[path.states]
    return np.asarray(key)
