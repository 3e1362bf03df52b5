import numpy as np
import pytest

from gridsim.agents import ALGORITHMS
from gridsim.explain.equations import explain
from gridsim.runs.run import Run
from tests.student.agents import RIGHT, write_agent


def finished(app):
    comparison = app.state.comparison
    app.until(lambda: comparison.experiment.share_done == 1 and not comparison.runner.busy)
    return comparison


@pytest.fixture
def cliff(open_app):
    app = open_app("cliff")
    app.click("workspace:compare")
    return app


@pytest.mark.parametrize("algorithm", ALGORITHMS, ids=lambda each: each.name)
def test_each_algorithm_steps_rewinds_and_explains_itself(open_app, algorithm):
    app = open_app("corridor")
    app.click("algorithm", f"menu:{algorithm.name}")
    own = {each.name for other in ALGORITHMS for each in other.parameters}
    assert own & {key.split(":")[0] for key in app.ui.regions} == {each.name for each in algorithm.parameters}
    app.press("right", "h")
    app.until(lambda: app.snapshot.progress.episodes == 1 and not app.session.runner.busy)
    reached = app.snapshot
    assert explain(reached).future in app.text and reached.q.any()
    assert bool(reached.highlights) == (
        algorithm.name not in ("q-learning", "sarsa", "expected-sarsa", "double-q", "td-0", "linear-q")
    )
    app.press("left", "right")
    assert np.array_equal(app.snapshot.q, reached.q)


def test_the_cliff_opens_with_its_comparison_ready(cliff):
    finished(cliff)
    assert "mean of 200 runs" in cliff.text and "SARSA" in cliff.text


def test_the_race_keeps_in_step_and_a_racer_opens_in_learn(cliff):
    comparison = finished(cliff)
    cliff.press("t", "space")
    cliff.until(lambda: comparison.report.runs[0].snapshot.progress.steps > 1000)
    cliff.press("space")
    first, second = (run.snapshot for run in comparison.report.runs)
    cliff.click("racer:1:open")
    straight = Run(cliff.level)
    straight.advance(first.progress.steps)
    assert not cliff.state.comparing and straight.level.settings.algorithm == "sarsa"
    assert np.array_equal(cliff.snapshot.q, straight.q) and np.array_equal(second.q, straight.q)
    cliff.click("undo")
    assert (cliff.snapshot.progress.steps, cliff.level.settings.algorithm) == (0, "q-learning")


def test_a_changed_setting_redoes_the_experiment(cliff):
    cliff.click("add-agent", "racer:2:settings")
    cliff.type("0", into="racer-epsilon")
    cliff.press("escape")
    assert finished(cliff).experiment.curve(2, "reward")[0][-1] == -13
    cliff.click("racer:0:remove", "measure:total")
    assert [each.algorithm for each in finished(cliff).experiment.agents] == ["sarsa", "expected-sarsa"]


def test_an_agents_schedule_is_chosen_by_name_and_its_settings_stay_open(cliff):
    cliff.click("racer:1:settings")
    assert "racer-epsilon_min" not in cliff.ui.regions
    cliff.click("racer-epsilon-schedule", "menu:line")
    cliff.type("50", into="racer-epsilon_episodes")
    expected = {"algorithm": "sarsa", "epsilon_episodes": 50, "epsilon_min": 0.01}
    assert cliff.state.comparison.plan.agents == ({"algorithm": "q-learning"}, expected)
    assert "ε 0.1 constant ε" in cliff.text and "ε 0.1 → 0.01 in 50 episodes" in cliff.text
    cliff.click("racer-alpha-schedule")
    cliff.press("escape")
    cliff.click("racer-epsilon-schedule", "menu:constant")
    assert cliff.state.comparison.agents[1] == cliff.level.settings.updated({"algorithm": "sarsa"})
    cliff.click("racer-alpha-schedule")
    cliff.press("b")
    assert not cliff.state.layers.popover


def test_dqn_gets_fewer_runs_unless_a_number_is_typed(cliff):
    comparison = cliff.state.comparison
    cliff.type("1", into="plan-episodes")
    for algorithm, runs in (("dqn", 20), ("sarsa", 200)):
        cliff.click("racer:1", f"menu:{algorithm}")
        assert comparison.plan.runs == comparison.experiment.plan.runs == runs
    cliff.type("30", into="plan-runs")
    cliff.click("racer:1", "menu:dqn")
    assert comparison.experiment.plan.runs == 30


def test_a_sweep(cliff):
    cliff.click("sweep", "menu:epsilon")
    cliff.type("0.3, 0", into="swept-values")
    assert [each.epsilon for each in finished(cliff).experiment.agents] == [0, 0.3, 0, 0.3]
    assert "against ε" in cliff.text


def test_cancel(cliff):
    cliff.type("100000", into="plan-runs")
    cliff.click("cancel-experiment")
    assert cliff.state.comparison.experiment.wait(60) and "Run again" in cliff.text


def test_compare_says_why_it_is_off_for_an_own_agent(open_app):
    app = open_app(agent=write_agent(RIGHT))
    app.click("workspace:compare")
    assert "Compare is off for your own agent" in app.text
