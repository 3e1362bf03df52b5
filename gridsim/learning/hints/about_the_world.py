"""Hints that the solver proves before the agent has taken a step."""

import math

import numpy as np
from msgspec.structs import replace

from gridsim.learning.hints.case import Case, Hint
from gridsim.world import edits, routes
from gridsim.world.level import Level
from gridsim.world.transitions import ENDS

# A goal whose reward is discounted below this is lost among the other numbers.
_FAINTEST_PULL = 1e-6


def no_way_to_a_goal(case: Case) -> Hint | None:
    if case.finding.goal_moves.any():
        return None
    level, stage = case.level, case.snapshot.stage
    if np.array([tile.is_goal for tile in level.tiles])[level.maps[stage]].any():
        return Hint("walled-off", "open-a-way", lambda: routes.with_a_way_to_the_goal(level, stage))
    if case.finding.pays_without_ending:  # a task that goes on for ever, by design
        return None
    return Hint("no-goal", "add-a-goal", lambda: routes.with_a_goal(level, stage))


def without_bound(case: Case) -> Hint | None:
    value = case.solution.start_value
    if math.isfinite(value):
        return None
    name = "undefined" if math.isnan(value) else "unbounded-gain" if value > 0 else "unbounded-loss"
    return Hint(name, "discount", case.retuned(gamma=0.99))


def short_sighted(case: Case) -> Hint | None:
    moves, gamma = case.finding.moves_to_goal, case.solution.gamma
    if not moves or gamma ** (moves - 1) >= _FAINTEST_PULL or (case.optimal and case.snapshot.path.outcome == "goal"):
        return None
    return Hint("short-sighted", "raise-gamma", lambda: routes.far_sighted(case.level, moves), {"moves": moves})


def best_to_jump(case: Case) -> Hint | None:
    moves = case.finding.moves_to_goal
    if not moves or not case.finding.best_plan_ends_in_a_pit or (case.solution.start_value >= 0):
        return None

    def dearer_pits() -> Level:
        """Dearer than the worst rewards on the way to the goal, twice over."""
        world, gamma = case.solution.world, case.solution.gamma
        walking = case.solution.reachable[:, None] & (world.events & ENDS == 0)
        worst_step = max(-float(world.reward.min(where=walking, initial=0)), 1e-9)
        horizon = min(4 * moves, 1 / (1 - gamma)) if gamma < 1 else 4 * moves
        cost = min(10.0 ** math.ceil(math.log10(2 * worst_step * horizon)), 1e12)
        legend = {
            symbol: replace(tile, reward=min(tile.reward or 0, -cost)) if tile.ends and not tile.is_goal else tile
            for symbol, tile in case.level.legend.items()
        }
        return case.level.but(legend=legend)

    return Hint("jump", "dearer-pits", dearer_pits)


def best_to_circle(case: Case) -> Hint | None:
    solution, level = case.solution, case.level
    if (
        not case.finding.goal_moves.any()
        or solution.path.outcome not in ("loop", "leans")
        or not solution.start_value > 0
    ):
        return None
    if solution.path.outcome == "leans" and math.isfinite(case.best_return):
        return None
    if cell := case.paying_cell_in(solution.path):
        once = replace(level.tile_at(cell, case.snapshot.stage), then="end", to=None)
        return Hint("circle", "pay-once", lambda: edits.paint(level, [cell], once), {"cell": cell})
    rules = replace(level.rules, step_reward=min(level.rules.step_reward, 0), bump_reward=None)
    return Hint("paid-to-wander", "stop-paying", lambda: level.but(rules=rules)) if rules != level.rules else None
