"""The answer key for a world, and how a learned table measures up to it."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from gridsim.errors import GridsimError
from gridsim.planning.evaluation import evaluate, value_from
from gridsim.planning.graphs import reached, reversed_graph, search
from gridsim.planning.model import END_NODE, Model, action_values, links, mean_over, model_of, with_random_actions
from gridsim.planning.optimum import optimise
from gridsim.planning.paths import GreedyPath, policy_path
from gridsim.world.level import Level
from gridsim.world.policies import drawn_policy, every_action
from gridsim.world.tables import ActionSets, as_mask, as_sets, best_of
from gridsim.world.transitions import REACHES_GOAL, Floats, Mask, States, World, build_world, require_a_start

# Where moves slip, a policy this close to the optimum counts as optimal.
SLIPPERY_MARGIN = 0.01
# Above this many cells, the exact value of a policy on slippery ground takes seconds and a gigabyte.
_QUICK_TO_EVALUATE = 250_000


@dataclass(frozen=True, eq=False)
class Solution:
    world: World
    model: Model
    gamma: float
    q: Floats
    values: Floats
    """[state]. At γ = 1 a value may be infinite, or NaN for undefined."""
    policy: ActionSets
    """A policy that has these values."""
    followed: ActionSets | None = None
    """The policy to show, if these are the values of one that was asked for, and not the optimal ones."""

    @property
    def start_value(self) -> float:
        return mean_over(self.values, self.world.starts)

    @property
    def quick_to_evaluate(self) -> bool:
        return self.model.certain or len(self.world.standable) <= _QUICK_TO_EVALUATE

    @cached_property
    def table(self) -> Floats:
        """[state, action], to show: `q`, or for a policy that is followed, the state's value for each action."""
        return self.q if self.followed is None else self.values[:, None].repeat(self.q.shape[1], axis=1)

    @cached_property
    def best(self) -> ActionSets:
        """The actions whose Q-values are the highest, to rounding error."""
        top = best_of(self.q)
        margin = (1e-12 if self.model.certain else 1e-9) * np.abs(np.where(np.isfinite(top), top, 0))
        return as_sets(self.q >= (top - margin)[:, None]) | np.where(np.isnan(self.values), self.policy, 0)

    @cached_property
    def soonest(self) -> ActionSets:
        """Of the best actions, one that ends the episode soonest. At γ = 1, waiting at a wall can be a best one."""
        best = as_mask(self.best, self.q.shape[1])
        best[~np.isfinite(self.values)] = False
        _order, onward = search(reversed_graph(links(self.model, best)), np.array([self.model.nodes + END_NODE]))
        towards_the_end = as_sets(best & (self.model.leads_to == onward[: len(best), None]))
        fallback = np.where(np.bitwise_count(self.policy) == 1, self.policy, self.best)
        return np.where(towards_the_end, towards_the_end, fallback)

    @cached_property
    def arrows(self) -> ActionSets:
        """What to show as the right answer: every best action, except at γ = 1, where waiting ties with arriving."""
        if self.followed is not None:
            return self.followed
        return self.soonest if self.gamma == 1 and self.values.max() > 0 else self.best

    @cached_property
    def path(self) -> GreedyPath:
        return policy_path(self.world, self.soonest if self.followed is None else self.followed)

    @cached_property
    def reachable(self) -> Mask:
        """[state]: some way of acting gets the agent there, to make a move."""
        every_way = links(self.model, np.ones(self.q.shape, bool))
        return np.asarray(reached(every_way, self.world.starts)[: len(self.q)] & ~self.model.inert)

    @cached_property
    def matters(self) -> Mask:
        """[state]: the agent can get there, and some move from there is not a best one."""
        return np.asarray(self.reachable & (np.bitwise_count(self.best) < self.q.shape[1]))

    @cached_property
    def key(self) -> ActionSets:
        """The arrows that count as right. Where the agent can never be, any does."""
        return np.where(self.reachable, self.best, np.uint8(255))

    @cached_property
    def has_an_aim(self) -> bool:
        """A goal or a reward can be reached, and it matters how the agent moves. If not, no policy deserves praise."""
        world = self.world
        rewarding = (world.events & REACHES_GOAL > 0) | (world.reward > 0)
        return bool(rewarding[self.reachable].any() and self.matters.any())

    def best_return(self, starts: States) -> float:
        """The optimal policy's undiscounted reward per episode."""
        return value_from(self.model, self.soonest if self.model.certain else self.policy, 1.0, starts)

    def value_of(self, policy: ActionSets) -> float:
        """From the start, with ties shared evenly."""
        return value_from(self.model, policy, self.gamma, self.world.starts)

    def is_optimal(self, policy: ActionSets) -> bool:
        optimum = self.start_value
        if not (math.isfinite(optimum) and len(self.world.starts)):
            return False
        if not self.model.certain:
            return self.value_of(policy) >= optimum - SLIPPERY_MARGIN * abs(optimum) - 1e-12 * (optimum == 0)
        # Comparing moves is sharper than comparing values: far from the goal, a detour barely changes the value.
        wrong = policy & ~self.best > 0
        if wrong[self.world.starts].any():
            return False
        if wrong[reached(links(self.model, as_mask(policy, self.q.shape[1])), self.world.starts)[: len(wrong)]].any():
            return False
        return self.gamma < 1 or math.isclose(self.value_of(policy), optimum, rel_tol=1e-9, abs_tol=1e-12)

    def error_of(self, values: Floats) -> float:
        """The root mean square of their distance from these, over the states where the agent can stand."""
        errors = (values - self.values)[self.world.standable]
        return math.sqrt(float(np.square(errors).sum()) / max(len(errors), 1))

    def share_right(self, policy: ActionSets) -> float:
        """Of the arrows that matter."""
        return float(np.mean(policy[self.matters] & ~self.best[self.matters] == 0)) if self.matters.any() else 1.0


def solve(world: World, gamma: float, check_cancelled: Callable[[], None] = lambda: None) -> Solution:
    model = model_of(world)
    goals = (as_sets(world.events & REACHES_GOAL > 0) > 0) & ~model.inert
    q, policy = optimise(model, gamma, goals, check_cancelled)
    values = q[np.arange(len(q)), np.bitwise_count(policy - 1)]
    return Solution(world, model, gamma, q, values, policy)


def solve_policy(world: World, gamma: float, policy: ActionSets, epsilon: float = 0.0) -> Solution:
    """The values of following a policy, but for a chance ε of any action."""
    model = model_of(world)
    values = evaluate(with_random_actions(model, epsilon), policy, gamma)
    return Solution(world, model, gamma, action_values(model, values, gamma), values[: len(policy)], policy, policy)


def solve_random(world: World, gamma: float) -> Solution:
    """The values of taking every action equally often. Its arrows are the best moves under those values."""
    return replace(
        solve_policy(world, gamma, np.full(world.space.size, every_action(world.actions), np.uint8)), followed=None
    )


def solve_for(policy: str, level: Level, stage: int = 0, epsilon: float = 0.0) -> Solution:
    """The values of the "optimal", the "random" or the "drawn" policy, on one of the level's maps."""
    world, gamma = build_world(level, stage), level.settings.gamma
    require_a_start(world)
    match policy:
        case "optimal":
            best = solve(world, gamma)
            return solve_policy(world, gamma, best.arrows, epsilon) if epsilon else best
        case "random":
            return solve_random(world, gamma)
        case "drawn":
            return solve_policy(world, gamma, drawn_policy(level), epsilon)
    raise GridsimError(f'policy is {policy!r}, but it must be "optimal", "random" or "drawn".')
