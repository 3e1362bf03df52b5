"""The three methods, against the books and against a plain implementation over Gymnasium's table of outcomes."""

from unittest import mock

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import gridsim
from gridsim.planning import plan as plan_module
from gridsim.planning import sweeps
from gridsim.planning.plan import Plan
from gridsim.world.moves import outcomes
from gridsim.world.policies import action_chances, drawn_policy
from gridsim.world.schema import Planning
from gridsim.world.transitions import build_world
from tests.worlds import level, levels

METHODS = ("value-iteration", "policy-iteration", "evaluation")


@pytest.mark.parametrize(
    ("count", "top_row"),
    [(1, [0, -1, -1, -1]), (2, [0, -1.75, -2, -2]), (3, [0, -2.4375, -2.9375, -3]), (10, [0, -6.138, -8.352, -8.967])],
)
def test_sutton_and_barto_figure_4_1(count, top_row):
    planned = gridsim.plan("corners-4x4", "evaluation", sweeps=count)
    assert planned.values[0] == pytest.approx(top_row, abs=5e-4)
    assert (planned.sweeps, len(planned.changes), planned.converged) == (count, count, False)


@pytest.mark.parametrize(("in_place", "count"), [(False, 173), (True, 114)])
def test_in_place_needs_fewer_sweeps(in_place, count):
    planned = gridsim.plan("corners-4x4", "evaluation", theta=1e-4, in_place=in_place)
    assert (planned.sweeps, planned.converged) == (count, True)
    assert planned.changes[-1] < 1e-4 <= planned.changes[-2]
    assert gridsim.plan("corners-4x4", "evaluation", theta=1e-4, in_place=in_place, sweeps=count).converged


@pytest.mark.parametrize(
    ("count", "values"),
    [(3, "0 .5184 .7848 1  0 0 .4284 -1  0 0 0 0"), (5, ".508 .716 .841 1  .269 0 .553 -1  0 .222 .370 .132")],
)
def test_berkeleys_value_iteration(count, values):
    expected = [*map(float, values.split())]
    assert gridsim.plan("book-grid", sweeps=count).values.ravel() == pytest.approx(expected, abs=5e-4)


def test_hands_on_rl_frozen_lake():
    assert gridsim.plan("frozen-lake", "policy-iteration", gamma=0.9, theta=1e-5).rounds == [25, 58]
    assert gridsim.plan("frozen-lake", gamma=0.9, theta=1e-5).sweeps == 61


def test_hands_on_rl_cliff():
    tiles = 'C = {reward = -100, then = "end"}/G = {then = "end"}'
    cliff = level("............/" * 3 + "SCCCCCCCCCCG", "step_reward = -1", tiles, "gamma = 0.9")
    by_policy, by_value = (gridsim.plan(cliff, method, theta=1e-3) for method in METHODS[1::-1])
    assert (by_policy.rounds, by_value.sweeps) == ([60, 72, 44, 12, 1], 15)
    assert [by_policy.values[3, 0], by_value.values[3, 0]] == pytest.approx([-7.458] * 2, abs=5e-4)
    assert by_policy.policy[0, 0].tolist() == [0, 0.5, 0.5, 0]


def test_where_the_4x3_policy_changes_with_the_step_reward():
    def policy(reward):
        return gridsim.plan("aima-4x3", step_reward=reward, theta=1e-10).policy.tolist()

    changes = [-1.6497, -1.5643, -0.7311, -0.4526, -0.0850, -0.0448, -0.0274, -0.0221]
    sides = [policy(reward + side) for reward in changes for side in (-1e-4, 1e-4)]
    assert all(below != above for below, above in zip(sides[::2], sides[1::2], strict=True))
    assert sides[1:-1:2] == sides[2::2]


def plainly(level, method, in_place, epsilon, count):
    world, gamma = build_world(level), level.settings.gamma
    values, pi = np.zeros(world.space.size), action_chances(drawn_policy(level), world.actions)
    for _ in range(count):
        read = values if in_place else values.copy()
        for s in np.flatnonzero(~world.wall & ~world.terminal).tolist():
            q = [
                sum(p * (r + gamma * read[to] * (not end)) for p, to, r, end in outcomes(world, s, a))
                for a in range(world.actions)
            ]
            values[s] = (1 - epsilon) * (pi[s] @ q if method == "evaluation" else max(q)) + epsilon * np.mean(q)
    return values


@given(levels(), st.sampled_from(METHODS[::2]), st.booleans(), st.sampled_from([0, 0.3]))
def test_a_sweep_is_the_sum_over_outcomes(level, method, in_place, epsilon):
    assume(len(build_world(level).starts))
    planned = gridsim.plan(level, method, in_place=in_place, epsilon=epsilon, sweeps=3, theta=1e-300)
    expected = plainly(level, method, in_place, epsilon, 3)
    assert planned.plan.last.V[: len(expected)] == pytest.approx(expected, abs=1e-9)


@given(levels(3), st.sampled_from(METHODS), st.booleans(), st.sampled_from([None, 1, 3]))
def test_they_end_at_the_exact_values(level, method, in_place, eval_sweeps):
    assume(len(build_world(level).starts))
    planned = gridsim.plan(level, method, in_place=in_place, eval_sweeps=eval_sweeps, gamma=0.6)
    exact = gridsim.solve(level, gamma=0.6, policy="drawn" if method == "evaluation" else "optimal")
    assert planned.converged and planned.values == pytest.approx(exact.values, abs=1e-5)
    assert sum(planned.rounds) == planned.sweeps
    assert method != "policy-iteration" or max(planned.rounds) <= (eval_sweeps or planned.sweeps)


@given(levels(3))
def test_epsilon_is_mixed_into_the_drawn_policy_alike_by_solve_and_plan(level):
    assume(len(build_world(level).starts))
    planned = gridsim.plan(level, "evaluation", epsilon=0.4, gamma=0.6)
    exact = gridsim.solve(level, policy="drawn", epsilon=0.4, gamma=0.6)
    assert planned.values == pytest.approx(exact.values, abs=1e-5) and planned.q == pytest.approx(exact.q, abs=1e-5)


@given(levels(), st.sampled_from([sweeps.policy_sweep, sweeps.optimal_sweep]), st.booleans())
def test_plain_python_and_machine_code_agree_to_the_bit(level, sweep, in_place):
    mdp, policy = sweeps.mdp_of(build_world(level), 0.9, 0.1), drawn_policy(level)
    start = np.random.default_rng(0).normal(size=mdp.model.nodes)
    sweep.prepare(mdp, policy, start, start)
    compiled, plain = (sweeps.swept(each, mdp, policy, start, in_place=in_place) for each in (sweep, sweep._function))
    assert (compiled[0].tobytes(), compiled[1]) == (plain[0].tobytes(), plain[1])


@pytest.mark.parametrize(("gamma", "reason"), [(1, "never settle"), (0.9999, "still move by")])
def test_values_that_do_not_settle_end_at_the_cap_with_the_reason(gamma, reason):
    with mock.patch.object(plan_module, "MOST_SWEEPS", 200):
        planned = gridsim.plan(level("S.G", policy="< < ."), "policy-iteration", gamma=gamma)
    assert (planned.sweeps, planned.converged) == (200, False) and reason in planned.reason


def test_an_iterate_that_was_not_kept_is_worked_out_again():
    lake, how = gridsim.load_level("frozen-lake"), Planning("policy-iteration", eval_sweeps=7, theta=1e-3)
    whole, thinned = Plan(lake, how, rewindable=True), Plan(lake, how)
    whole.finish(), thinned.finish()
    assert len(thinned._kept) <= 3 < len(whole._kept) == len(whole.entries)
    for number in range(0, len(whole.entries), 5):
        np.testing.assert_equal(tuple(thinned.iterate(number)), tuple(whole.iterate(number)))
