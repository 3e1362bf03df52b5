import numpy as np
import pytest
from scipy import stats

import gridsim
from gridsim.files.gallery import built_in
from gridsim.runs.experiment import Experiment
from gridsim.world.schema import Comparison


@pytest.mark.parametrize(
    ("level", "algorithm"), [("frozen-lake", "double-q"), ("blocking-maze", "dyna-q"), ("cliff", "q-lambda")]
)
def test_it_is_the_mean_of_single_runs_with_students_interval(level, algorithm):
    options = {"algorithm": algorithm, "episodes": 30, "initial_q": "random"}
    result = gridsim.compare(level, runs=13, seed=5, **options).results[0]
    runs = [gridsim.train(level, seed=seed, **options) for seed in range(5, 18)]
    returns = np.array([run.returns for run in runs])
    assert result.mean_return == pytest.approx(returns.mean(axis=0))
    assert result.mean_steps == pytest.approx(np.mean([run.lengths for run in runs], axis=0))
    assert result.margin_return == pytest.approx(stats.t.ppf(0.975, 12) * stats.sem(returns), abs=1e-6)


def test_the_number_of_cores_makes_no_difference():
    one, five = (gridsim.compare("aima-4x3", runs=95, episodes=40, cores=cores).results[0] for cores in (1, 5))
    assert one.mean_return.tobytes() == five.mean_return.tobytes()


def test_a_slow_agent_beside_a_quick_one_has_the_mean_of_its_own_runs():
    options = {"steps": 30, "hidden": 4, "batch": 2, "epsilon": 1}
    for result in gridsim.compare("corridor", algorithm=["dqn", "sarsa"], runs=12, **options).results:
        runs = [
            gridsim.train("corridor", algorithm=result.settings["algorithm"], seed=seed, **options)
            for seed in range(12)
        ]
        assert result.mean_total_reward[-1] == pytest.approx(np.mean([run.returns.sum() for run in runs]))


def test_total_reward_counts_the_episode_under_way():
    result = gridsim.compare("windy", runs=3, steps=1200).results[0]
    assert result.mean_total_reward.tolist() == (-result.step).tolist()


def test_cancelling_in_the_middle_of_a_long_run_is_no_problem(monkeypatch):
    def cancel(experiment, run, episodes):
        experiment.cancelled = True

    monkeypatch.setattr(Experiment, "_advance_to", cancel)
    level = built_in("corridor")
    experiment = Experiment(level, [level.settings], Comparison(runs=1, episodes=6000))
    assert experiment.wait(60) and experiment.problem is None and experiment.share_done == 0


def test_it_can_be_cancelled():
    level = built_in("labyrinth")
    experiment = Experiment(level, [level.settings], Comparison(runs=100_000, episodes=100_000))
    experiment.cancelled = True
    assert experiment.wait(60) and experiment.share_done < 1
