import math

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from gridsim.planning.solution import solve
from gridsim.world.moves import outcomes
from gridsim.world.transitions import build_world
from tests.worlds import level, levels


def solved(gamma, *arguments, **keys):
    return solve(build_world(level(*arguments, **keys)), gamma)


def dense(world):
    """P[s, a, s′] and R[s, a], from the list of outcomes rather than from the solver's model."""
    chances, rewards = np.zeros((*world.reward.shape, len(world.slip))), np.zeros(world.reward.shape)
    for move in np.ndindex(world.reward.shape):
        for chance, arrived, reward, ended in outcomes(world, *move):
            rewards[move] += chance * reward
            chances[move][arrived] += 0 if ended else chance
    return chances, rewards


@settings(max_examples=150)
@given(levels(), st.sampled_from([0, 0.5, 0.9]))
def test_it_agrees_with_plain_value_iteration(level, gamma):
    world = build_world(level)
    assume(len(world.starts))
    (chances, rewards), q = dense(world), np.zeros(world.reward.shape)
    for _ in range(400):
        q = rewards + gamma * chances @ q.max(axis=1)
    assert solve(world, gamma).q == pytest.approx(q, abs=1e-9)


@settings(max_examples=150)
@given(levels(), st.integers(0, 2**32))
def test_the_value_of_any_policy_from_the_start_is_that_of_the_bellman_equations(level, seed):
    world = build_world(level)
    assume(len(world.starts))
    chosen = np.random.default_rng(seed).integers(world.actions, size=(2, world.space.size))
    pi = np.eye(world.actions)[chosen].mean(axis=0)
    chances, rewards = dense(world)
    system = np.eye(len(pi)) - 0.9 * np.einsum("sa,sat->st", pi, chances)
    expected = np.linalg.solve(system, (pi * rewards).sum(axis=1))[world.starts].mean()
    policy = np.bitwise_or(*(1 << chosen)).astype(np.uint8)
    assert solve(world, 0.9).value_of(policy) == pytest.approx(expected, abs=1e-9)


@settings(max_examples=300)
@given(levels())
def test_at_gamma_1_it_agrees_with_the_trend_of_ever_longer_horizons(level):
    world = build_world(level)
    assume(len(world.starts))
    values, (chances, rewards) = solve(world, 1).values, dense(world)
    # Policy iteration at a γ close to 1: finite values are nearly the same there, and unbounded ones are huge.
    gamma, states, near = 1 - 1e-8, np.arange(len(values)), np.zeros(len(values))
    for _ in range(40):
        policy = (rewards + gamma * chances @ near).argmax(axis=1)
        near = np.linalg.solve(np.eye(len(values)) - gamma * chances[states, policy], rewards[states, policy])
    finite = np.isfinite(values)
    assert values[finite] == pytest.approx(near[finite], rel=1e-3, abs=1e-3)
    assert np.all(near[values == np.inf] > 1e3) and np.all(near[values == -np.inf] < -1e3)


@given(levels(), st.randoms(use_true_random=False))
def test_a_policy_is_valued_with_its_ties_shared(level, random):
    world = build_world(level)
    assume(len(world.starts))
    (chances, rewards), actions = dense(world), world.reward.shape[1]
    policy = np.array([random.randrange(1, 2**actions) for _ in world.slip], np.uint8)
    weights = (
        np.array([[bits >> action & 1 for action in range(actions)] for bits in policy])
        / np.bitwise_count(policy)[:, None]
    )
    system = np.eye(len(policy)) - 0.9 * np.einsum("sa,sat->st", weights, chances)
    expected = np.linalg.solve(system, (weights * rewards).sum(axis=1))[world.starts].mean()
    assert solve(world, 0.9).value_of(policy) == pytest.approx(expected, abs=1e-9)


def test_a_walled_in_cell_at_gamma_1_loses_without_bound():
    assert solved(1, "SG#.", "step_reward = -1").values[[0, 3]].tolist() == [1, -math.inf]


@pytest.mark.parametrize(("gamma", "value"), [(0.99, 100), (0.999, 1000), (0.999999, 1e6), (1, math.inf)])
def test_a_reward_for_ever(gamma, value):
    assert solved(gamma, "S.", "step_reward = 1").start_value == pytest.approx(value, rel=1e-9)


@pytest.mark.parametrize(("coin", "value"), [(1.5, math.inf), (0.5, -math.inf), (1, math.nan)])
def test_a_loop_of_gains_and_losses_at_gamma_1(coin, value):
    start = solved(1, "SC", "step_reward = -1", f"C = {{reward = {coin}}}").start_value
    assert start == pytest.approx(value, nan_ok=True)


def test_a_loop_that_pays_nothing_beats_a_pit():
    assert solved(1, "S.X", "step_reward = 0/bump_reward = -1").start_value == 0


def test_with_free_steps_at_gamma_1_the_path_still_arrives_and_waiting_is_not_optimal():
    solution = solved(1, "S../.../..G", "step_reward = 0")
    assert (solution.start_value, solution.path.outcome, len(solution.path.landings)) == (1, "goal", 4)
    assert not solution.is_optimal(np.full(9, 1, np.uint8))
    assert solution.is_optimal(solution.arrows)


@pytest.mark.parametrize(("gamma", "step"), [(0.999, -0.001), (0.9, 0), (1, -1)])
def test_a_path_of_two_thousand_cells(gamma, step):
    solution = solved(gamma, f"S{'.' * 999}/{'#' * 999}./G{'.' * 999}", f"step_reward = {step}")
    assert solution.start_value == pytest.approx(
        step * sum(gamma**t for t in range(1999)) + gamma**1999, rel=1e-10, abs=0
    )
    assert len(solution.path.landings) == 2000


def test_a_policy_that_almost_never_gets_out_is_still_given_a_sane_value():
    solution = solved(1, "G" + "." * 200 + "S", 'step_reward = -1/slip = 0.1/slip_to = "others"')
    assert solution.value_of(np.full(202, 2, np.uint8)) < -1e11


def test_optimal_is_strict_where_moves_are_certain_and_within_1_percent_where_they_slip():
    detour = np.array([4, 2, 0, 2, 1, 1], np.uint8)  # down, right, up, right
    assert not solved(0.999, "S.G/...", "step_reward = 0").is_optimal(detour)
    assert solved(0.999, "S.G/...", "step_reward = 0/slip = 0.01").is_optimal(detour)


def test_a_dear_way_out_beats_losing_a_little_for_ever():
    assert solved(1, "S..X", "step_reward = -1e-7").start_value == pytest.approx(-1 - 2e-7)
