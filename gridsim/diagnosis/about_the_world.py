"""Hints that the solver proves before the agent has taken a step."""

import math

import numpy as np
from msgspec.structs import replace

from gridsim.diagnosis.context import Hint, HintContext
from gridsim.world import edits, routes
from gridsim.world.items import held
from gridsim.world.level import Level
from gridsim.world.transitions import ENDS

# A goal whose reward is discounted below this is lost among the other numbers.
_FAINTEST_PULL = 1e-6


def key_out_of_reach(context: HintContext) -> Hint | None:
    level, stage, solution = context.level, context.snapshot.stage, context.solution
    if not any(tile.door for tile in level.tiles):
        return None
    ever_collected = int(np.bitwise_or.reduce(solution.world.space.collected(np.flatnonzero(solution.reachable))))
    within_reach, tiles = {item.key for item in held(level.items, ever_collected)}, level.tiles_in_use(stage)
    if not (name := next((tile.door for tile in tiles if tile.door and tile.door not in within_reach), None)):
        return None
    if any(tile.key == name for tile in tiles):
        return Hint(
            "key-out-of-reach",
            "open-a-way",
            lambda: routes.with_a_way_to(level, stage, lambda tile: tile.key == name),
            {"key": name},
        )
    legend = {symbol: replace(tile, door=None) if tile.door == name else tile for symbol, tile in level.legend.items()}
    return Hint("no-key", "remove-the-door", lambda: level.replace(legend=legend), {"key": name})


def no_way_to_a_goal(context: HintContext) -> Hint | None:
    if context.world_facts.goal_moves.any():
        return None
    level, stage = context.level, context.snapshot.stage
    if np.array([tile.is_goal for tile in level.tiles])[level.maps[stage]].any():
        return Hint("walled-off", "open-a-way", lambda: routes.with_a_way_to(level, stage, lambda tile: tile.is_goal))
    if context.world_facts.pays_without_ending:  # a task that goes on for ever, by design
        return None
    return Hint("no-goal", "add-a-goal", lambda: routes.with_a_goal(level, stage))


def without_bound(context: HintContext) -> Hint | None:
    value = context.solution.start_value
    if math.isfinite(value):
        return None
    name = "undefined" if math.isnan(value) else "unbounded-gain" if value > 0 else "unbounded-loss"
    return Hint(name, "discount", context.retuned(gamma=0.99))


def short_sighted(context: HintContext) -> Hint | None:
    moves, gamma = context.world_facts.moves_to_goal, context.solution.gamma
    if (
        not moves
        or gamma ** (moves - 1) >= _FAINTEST_PULL
        or (context.optimal and context.snapshot.path.outcome == "goal")
    ):
        return None
    return Hint("short-sighted", "raise-gamma", lambda: routes.far_sighted(context.level, moves), {"moves": moves})


def best_to_jump(context: HintContext) -> Hint | None:
    moves = context.world_facts.moves_to_goal
    if not moves or not context.world_facts.best_plan_ends_in_a_pit or (context.solution.start_value >= 0):
        return None

    def dearer_pits() -> Level:
        """Dearer than the worst rewards on the way to the goal, twice over."""
        world, gamma = context.solution.world, context.solution.gamma
        walking = context.solution.reachable[:, None] & (world.events & ENDS == 0)
        worst_step = max(-float(world.reward.min(where=walking, initial=0)), 1e-9)
        horizon = min(4 * moves, 1 / (1 - gamma)) if gamma < 1 else 4 * moves
        cost = min(10.0 ** math.ceil(math.log10(2 * worst_step * horizon)), 1e12)
        legend = {
            symbol: replace(tile, reward=min(tile.reward or 0, -cost)) if tile.ends and not tile.is_goal else tile
            for symbol, tile in context.level.legend.items()
        }
        return context.level.replace(legend=legend)

    return Hint("jump", "dearer-pits", dearer_pits)


def best_to_circle(context: HintContext) -> Hint | None:
    solution, level = context.solution, context.level
    if (
        not context.world_facts.goal_moves.any()
        or solution.path.outcome not in ("loop", "leans")
        or not solution.start_value > 0
    ):
        return None
    if solution.path.outcome == "leans" and math.isfinite(context.best_return):
        return None
    if cell := context.paying_cell_in(solution.path):
        once = replace(level.tile_at(cell, context.snapshot.stage), then="end", to=None)
        return Hint("circle", "pay-once", lambda: edits.paint(level, [cell], once), {"cell": cell})
    rules = replace(level.rules, step_reward=min(level.rules.step_reward, 0), bump_reward=None)
    return Hint("paid-to-wander", "stop-paying", lambda: level.replace(rules=rules)) if rules != level.rules else None
