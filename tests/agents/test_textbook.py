"""The learning results that the books report."""

import numpy as np
import pytest

import gridsim
from gridsim.agents import ALGORITHMS
from gridsim.agents.prediction import PredictionAgent


@pytest.mark.parametrize("algorithm", [each.name for each in ALGORITHMS if each.agent is not PredictionAgent])
def test_every_algorithm_learns_a_small_maze(algorithm):
    options = {"alpha": 0.1, "epsilon": 0.2, "random_starts": True, "until_optimal": True, "steps": 200_000}
    assert all(gridsim.train("morvan", algorithm=algorithm, seed=seed, **options).optimal for seed in range(3))


def test_the_cliff():
    results = gridsim.compare("cliff", algorithm=["q-learning", "sarsa", "expected-sarsa"], runs=200).results
    q_learning, sarsa, expected = (result.mean_return[400:].mean() for result in results)
    assert (q_learning, sarsa) == (pytest.approx(-50, abs=3), pytest.approx(-27, abs=2))
    assert expected > sarsa + 2
    paths = [gridsim.train("cliff", algorithm="sarsa", seed=seed).path for seed in range(20)]
    assert sum((2, 6) in path for path in paths) <= 1 and (2, 6) in gridsim.train("cliff").path


def test_the_windy_gridworld():
    assert np.mean([gridsim.train("windy", steps=8000, seed=seed).episodes for seed in range(50)]) == pytest.approx(
        160, abs=6
    )


def test_planning_shortens_the_dyna_maze():
    results = gridsim.compare("dyna-maze", planning_steps=[0, 5, 50], runs=100, episodes=50).results
    assert [np.argmax(result.mean_steps < 25) + 1 for result in results] == pytest.approx([25, 5, 3], rel=0.2)


def test_dyna_q_plus_recovers_sooner_from_a_blocked_way():
    plain, plus = gridsim.compare("blocking-maze", algorithm=["dyna-q", "dyna-q-plus"], runs=50, steps=3000).results
    since_the_change = [
        result.mean_total_reward[-1] - result.mean_total_reward[result.step == 1000][0] for result in (plain, plus)
    ]
    assert since_the_change[1] > 2 * since_the_change[0]


@pytest.mark.parametrize(("algorithm", "found"), [("dyna-q", range(3)), ("dyna-q-plus", range(18, 21))])
def test_only_dyna_q_plus_finds_the_shortcut(algorithm, found):
    runs = [gridsim.train("shortcut-maze", algorithm=algorithm, steps=6000, seed=seed) for seed in range(20)]
    assert sum(run.lengths[-20:].min() < 16 for run in runs) in found


def test_double_q_is_not_fooled_by_noise():
    results = gridsim.compare("noisy-3x3", algorithm=["q-learning", "double-q"], runs=200, episodes=1000).results
    assert [result.mean_estimate[-1] for result in results] == pytest.approx([19, 0.4], abs=0.8)
