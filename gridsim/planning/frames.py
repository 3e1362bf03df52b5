"""One moment of a plan, with all that is needed to show it."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from gridsim.planning.methods import Iterate
from gridsim.planning.model import mean_over, node_values
from gridsim.planning.plan import Plan
from gridsim.planning.solution import solve_policy
from gridsim.planning.sweeps import q_read_in_place
from gridsim.world.policies import every_action
from gridsim.world.tables import ActionSets, near_best_sets
from gridsim.world.transitions import Floats, States


class Position(NamedTuple):
    iterate: int = 0
    cells: int | None = None
    """If the sweep that leads to that iterate is only partly shown, how many of its backups are."""


@dataclass(frozen=True, eq=False)
class Frame:
    plan: Plan
    position: Position
    before: Iterate
    now: Iterate
    V: Floats
    """[node]: the values on show."""
    q: Floats
    """[state, action]: what each state's latest backup made of its actions."""
    arrows: ActionSets
    exact: bool = False
    """These are the exact values of the level's policy, and no iterate."""

    @property
    def is_improvement(self) -> bool:
        return self.now.improvements > self.before.improvements

    @cached_property
    def value_table(self) -> Floats:
        """[state, action]: the state's value for each of its actions."""
        return self.V[: len(self.q), None].repeat(self.q.shape[1], axis=1)

    @cached_property
    def turned(self) -> States:
        """The states whose actions an improvement has just changed."""
        states = self.plan.mdp.states
        return np.extract(self.now.policy[states] != self.before.policy[states], states)

    @property
    def latest_state(self) -> int | None:
        """The one that was just backed up, when going a cell at a time."""
        return None if self.position.cells is None else int(self.plan.mdp.states[self.position.cells - 1])

    @property
    def start_value(self) -> float:
        return mean_over(self.V, self.plan.world.starts)

    def values_read_by(self, state: int) -> Floats:
        """[node]: those that this state's backup in the latest sweep reads."""
        if not self.plan.how.in_place or self.now.V is self.before.V:
            return self.before.V
        return _partly(self.plan, self.before.V, self.now.V, int(np.searchsorted(self.plan.mdp.states, state)))


def frame_at(plan: Plan, position: Position) -> Frame:
    """The plan must have come that far."""
    before, now = plan.iterate(max(position.iterate - 1, 0)), plan.iterate(position.iterate)
    V, q, states = now.V, _q_read(plan, before, now), plan.mdp.states
    if now.sweeps == before.sweeps or (position.cells or math.inf) >= len(states) + 1:
        position = Position(position.iterate)
    if position.cells is not None:
        V, waiting = _partly(plan, before.V, now.V, position.cells), states[position.cells :]
        q[waiting] = _q_read(plan, plan.iterate(max(position.iterate - 2, 0)), before)[waiting]
    arrows = now.policy
    if plan.how.method == "value-iteration":
        arrows = near_best_sets(q)
        arrows[arrows == every_action(plan.world.actions)] = 0
    return Frame(plan, position, before, now, V, q, arrows)


def latest_frame(plan: Plan) -> Frame:
    return frame_at(plan, Position(len(plan.entries) - 1))


def exact_frame(plan: Plan) -> Frame:
    policy = plan.iterate(0).policy
    solution = solve_policy(plan.world, plan.mdp.gamma, policy, plan.how.epsilon)
    now = Iterate(node_values(plan.mdp.model, solution.values), policy)
    return Frame(plan, Position(), now, now, now.V, solution.q, policy, exact=True)


def _q_read(plan: Plan, before: Iterate, now: Iterate) -> Floats:
    if not now.sweeps:
        return np.zeros(plan.world.reward.shape)
    in_place = plan.how.in_place and now.sweeps > before.sweeps
    return q_read_in_place(plan.mdp, before.V, now.V) if in_place else plan.q_values(before.V)


def _partly(plan: Plan, old: Floats, new: Floats, cells: int) -> Floats:
    """The first so many states of a sweep have their new values, and the rest their old."""
    values, done = old[: plan.world.space.size].copy(), plan.mdp.states[:cells]
    values[done] = new[done]
    return node_values(plan.mdp.model, values)
