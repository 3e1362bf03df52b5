import numpy as np
import pytest

import gridsim
from gridsim.files.gallery import built_in
from gridsim.runs.run import Run
from gridsim.world.policies import with_arrows
from tests.worlds import level

UP, RIGHT, DOWN, LEFT = range(4)


def driven(agent, *actions):
    run = Run(level("S.G", "step_reward = 0", agent=f"gamma = 0.5/{agent}"))
    for action in actions:
        run.advance(1, action=action)
    return run.agent.values().tolist()


@pytest.mark.parametrize(
    ("agent", "values"),
    [
        # The errors are −1/2 at the first cell, −5/8 at the second, −13/32 at the first, and 5/16 at the second.
        ('algorithm = "td-0"', [0.546875, 0.84375, 0]),
        ('algorithm = "td-lambda"/lambda = 0', [0.546875, 0.84375, 0]),
        # The returns are 1/8, 1/4, 1/2 and 1, taken last first.
        ('algorithm = "mc-prediction"', [0.4375, 0.625, 0]),
        ('algorithm = "mc-prediction"/alpha = 1/alpha_power = 1', [0.3125, 0.625, 0]),
    ],
)
def test_an_episode_by_hand(agent, values):
    assert driven(f"{agent}/initial_q = 1", RIGHT, LEFT, RIGHT, RIGHT) == values


def test_td_lambda_shares_the_error_by_a_replacing_trace():
    assert driven('algorithm = "td-lambda"/lambda = 0.5', LEFT, RIGHT, RIGHT) == [0.125, 0.5, 0]


def test_monte_carlo_looks_past_a_cut():
    assert driven('algorithm = "mc-prediction"/initial_q = 4/max_steps = 1', RIGHT) == [3, 4, 0]


def test_monte_carlo_learns_an_endless_episode_in_pieces():
    endless = level("S", "step_reward = 1", agent='algorithm = "mc-prediction"/gamma = 0.5/max_steps = 1000000000')
    trained = gridsim.train(endless, steps=200_000)
    assert (trained.episodes, trained.values[0, 0]) == (0, pytest.approx(2))


def test_sutton_and_barto_example_6_2():
    assert gridsim.solve("random-walk", policy="drawn").values[0, 1:6] == pytest.approx(np.arange(1, 6) / 6)
    for algorithm, errors in {"td-0": {0.05: 0.036, 0.1: 0.056}, "mc-prediction": {0.01: 0.097, 0.04: 0.106}}.items():
        options = {"algorithm": algorithm, "alpha": [*errors], "runs": 150, "episodes": 100, "measure": "error"}
        for result, error in zip(gridsim.compare("random-walk", **options).results, errors.values(), strict=True):
            assert result.mean_error[-1] == pytest.approx(error, abs=2 * result.margin_error[-1])


def test_on_the_long_walk_a_lambda_between_0_and_1_does_best():
    walk = built_in("random-walk-19")
    assert gridsim.solve(walk, policy="drawn").values[0, 1:20] == pytest.approx(np.arange(-9, 10) / 10)
    results = gridsim.compare(walk, lambda_=[0, 0.8, 1], runs=40, episodes=10).results
    none, some, whole = (result.mean_error[-1] for result in results)
    assert some < min(none, whole)


def test_it_keeps_to_the_policy_whatever_epsilon_and_follows_a_new_one():
    run = Run(level("S", agent='algorithm = "td-0"/epsilon = 1', policy="<^"))
    run.advance(2000)
    assert run.visits[0] / 2000 == pytest.approx([0.5, 0, 0, 0.5], abs=0.04) and not run.visits[0, 1:3].any()
    run.edit(with_arrows(run.level, [(0, 0)], 1 << DOWN))
    run.advance(10)
    assert (run.visits[0, DOWN], [mark.kind for mark in run.marks]) == (10, ["settings"])


def test_changing_to_another_kind_of_agent_keeps_the_values():
    learned = gridsim.train("corridor", episodes=30)
    predicting = gridsim.train(learned, steps=0, algorithm="td-0")
    assert predicting.q is None and predicting.values.tolist() == learned.q.max(axis=2).tolist()
    assert gridsim.train(predicting, steps=0, algorithm="sarsa").q[..., LEFT].tolist() == learned.values.tolist()


def test_the_error_is_against_the_policys_values_or_the_optimal_ones():
    assert gridsim.train("random-walk", steps=0).error == pytest.approx((10 / 36 / 5) ** 0.5)
    assert gridsim.train("random-walk", steps=0, algorithm="q-learning").error == pytest.approx(0.5)


def test_compare_measures_the_error_that_train_gives():
    (result,) = gridsim.compare("blocking-maze", runs=1, episodes=40, measure="error").results
    trained = [gridsim.train("blocking-maze", episodes=episodes).error for episodes in (1, 40)]
    assert result.mean_error[[0, -1]].tolist() == trained
