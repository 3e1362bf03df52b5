import numpy as np
import pytest

from gridsim.agents import ALGORITHMS
from gridsim.runs.run import Run
from tests.student.agents import RIGHT, write_agent


def finished(app):
    contest = app.bench.contest
    app.until(lambda: contest.experiment.share_done == 1 and not contest.race.busy)
    return contest


@pytest.fixture
def cliff(open_app):
    app = open_app("cliff")
    app.click("compare:True")
    return app


@pytest.mark.parametrize("algorithm", ALGORITHMS, ids=lambda each: each.name)
def test_each_algorithm_steps_rewinds_and_explains_itself(open_app, algorithm):
    app = open_app("corridor")
    app.click("algorithm", f"menu:{algorithm.name}")
    assert {"n", "lambda", "planning_steps", "kappa"} & app.ui.spots.keys() == set(algorithm.extras)
    app.press("right", "h")
    app.until(lambda: app.snapshot.progress.episodes == 1 and not app.bench.transport.worker.busy)
    reached = app.snapshot
    assert reached.telling.future in app.text and reached.q.any()
    assert bool(reached.touched) == (algorithm.name not in ("q-learning", "sarsa", "expected-sarsa", "double-q"))
    app.press("left", "right")
    assert np.array_equal(app.snapshot.q, reached.q)


def test_the_cliff_opens_with_its_comparison_ready(cliff):
    finished(cliff)
    assert "mean of 200 runs" in cliff.text and "SARSA" in cliff.text


def test_the_race_keeps_in_step_and_a_racer_opens_in_learn(cliff):
    race = finished(cliff).race
    cliff.press("t", "space")
    cliff.until(lambda: race.snapshots[0].progress.steps > 1000)
    cliff.press("space")
    cliff.until(lambda: not race.busy)
    first, second = race.snapshots
    cliff.click("racer:1:open")
    straight = Run(cliff.bench.level)
    straight.advance(first.progress.steps)
    assert not cliff.bench.comparing and straight.algorithm.name == "sarsa"
    assert np.array_equal(cliff.snapshot.q, straight.q) and np.array_equal(second.q, straight.q)
    cliff.click("undo")
    assert (cliff.snapshot.progress.steps, cliff.bench.level.settings.algorithm) == (0, "q-learning")


def test_a_changed_setting_redoes_the_experiment(cliff):
    cliff.click("add-agent", "racer:2:settings")
    cliff.type("0", into="racer-epsilon")
    cliff.press("escape")
    assert finished(cliff).experiment.curve(2, "reward")[0][-1] == -13
    cliff.click("racer:0:remove", "measure:total")
    assert [each.algorithm for each in finished(cliff).experiment.agents] == ["sarsa", "expected-sarsa"]


def test_a_sweep(cliff):
    cliff.click("sweep", "menu:epsilon")
    cliff.type("0.3, 0", into="swept-values")
    assert [each.epsilon for each in finished(cliff).experiment.agents] == [0, 0.3, 0, 0.3]
    assert "against ε" in cliff.text


def test_cancel(cliff):
    cliff.type("100000", into="plan-runs")
    cliff.click("cancel-experiment")
    assert cliff.bench.contest.experiment.wait(60) and "Run again" in cliff.text


def test_compare_says_why_it_is_off_for_an_own_agent(open_app):
    app = open_app(agent=write_agent(RIGHT))
    app.click("compare:True")
    assert "Compare is off for your own agent" in app.text
