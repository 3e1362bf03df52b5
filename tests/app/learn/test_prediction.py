import pytest

import gridsim
from gridsim.app import charts
from gridsim.app.scenes import scene_of


def test_td_0_shows_its_own_equation_its_values_and_its_policy(open_app):
    app = open_app("random-walk")
    app.press("d", "right", "right", "right")
    assert "V(s) += α [ r + γ V(s′) − V(s) ]" in app.text and "new V 0.5 + 0.1 × 0.5 = 0.55" in app.text
    scene = scene_of(app.state)
    assert (scene.overlays.fill, scene.arrows[1], "epsilon" in app.ui.regions) == ("values", 0b1010, False)
    app.press("escape", "o")
    assert scene_of(app.state).q[1:6].max(axis=1) == pytest.approx([1 / 6, 2 / 6, 3 / 6, 4 / 6, 5 / 6])


@pytest.mark.parametrize("level", ["random-walk", "corridor"])
def test_the_error_chart_has_the_errors_that_train_gives(open_app, level):
    app = open_app(level)
    app.press(*"e" * 12)
    app.click("charts", "chart:error")
    last = app.snapshot.grades[-1]
    assert charts.run_chart(app.state, "error").lines[0].y[-1] == gridsim.train(level, steps=last.steps).error
    assert "Error against the exact values" in app.text


def test_changing_the_kind_of_agent_can_be_rewound(app):
    app.press("e")
    learned = app.snapshot.q
    app.press("right")
    app.choose("algorithm", "mc-prediction")
    app.press("right")
    assert "No value changes" in app.text
    app.press("left", "left")
    assert app.snapshot.agent.name == "q-learning" and (app.snapshot.q == learned).all()


def test_it_follows_arrows_that_are_drawn_in_learn(open_app):
    app = open_app("random-walk")
    app.choose("more", "policy")
    app.click("policy:optimal")
    app.press("e")
    assert (app.state.workspace, app.snapshot.progress.steps) == ("learn", 3)


def test_compare_opens_on_the_error(open_app):
    app = open_app("random-walk-19")
    app.click("workspace:compare")
    app.until(lambda: app.state.comparison.share_shown == 1)
    assert "Error against the exact values: mean of 100 runs" in app.text and "λ 0.8" in app.text


def test_a_schedule_is_chosen_by_name_and_shows_its_curve(app):
    app.click("settings")
    app.choose("epsilon-schedule", "line")
    app.type("3", into="epsilon_episodes")
    app.press("e", "e", "e")
    assert app.snapshot.progress.epsilon == 0.01 and "epsilon-schedule-curve" in app.ui.regions
    app.choose("epsilon-schedule", "constant")
    app.choose("alpha-schedule", "average")
    assert {"alpha": 1, "alpha_power": 1, "epsilon_episodes": None}.items() <= app.level.settings.items()


def test_this_step_gives_softmaxs_chances(app):
    app.click("settings", "exploration:softmax", "tab:step", "step")
    assert "↑ 25% → 25% ↓ 25% ← 25%" in app.text and "temperature" in app.ui.regions and "epsilon" not in app.ui.regions


@pytest.mark.parametrize(("key", "name"), [("u", "Until learned"), ("k", "Answer key"), ("q", "Q-values")])
def test_a_key_that_needs_q_values_says_why_it_is_off(open_app, key, name):
    app = open_app("random-walk")
    app.press(key)
    assert f"“{name}” is off: TD(0) learns the values of a given policy" in app.text
    assert app.snapshot.progress.steps == 0
