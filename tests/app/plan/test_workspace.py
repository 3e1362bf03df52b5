from pathlib import Path

import numpy as np
import pygame
import pytest

import gridsim
from gridsim.app.scenes import scene_of
from gridsim.planning.plan import MOST_SWEEPS


@pytest.fixture
def open_plan(open_app):
    def open_one(level, method=None):
        app = open_app(level)
        app.click("workspace:plan")
        if method:
            app.choose("method", method)
        return app

    return open_one


def values(app):
    return app.level.space.as_grid(scene_of(app.state).q.max(axis=1))


def test_y_opens_value_iteration_and_leaves_the_run_alone(open_app):
    app = open_app("corridor")
    app.press("y", "space")
    app.until(lambda: values(app).any())
    app.press("r", "right", "right")
    assert values(app)[0] == pytest.approx([0, 0, 0, 0.9, 1, 0])
    assert "After 2 sweeps: what each cell is worth with 2 moves left" in app.text
    app.press("y")
    assert not scene_of(app.state).q.any() and (app.state.tools.tool, app.snapshot.progress.steps) == ("wall", 0)


def test_run_back_reset_and_the_timeline_go_by_sweeps(open_plan):
    app, whole = open_plan("book-grid"), gridsim.plan("book-grid")
    app.click(("speed", 0.7), "run")
    app.until(lambda: not app.state.plan.playing)
    assert whole.reason in app.text and np.array_equal(values(app), whole.values)
    app.click("back")
    assert np.array_equal(values(app), gridsim.plan("book-grid", sweeps=whole.sweeps - 1).values)
    app.click(("chart", 0.5))
    assert app.state.plan.frame.now.sweeps == pytest.approx(whole.sweeps / 2, abs=1)
    app.click("reset")
    assert not values(app).any() and not app.ui.regions["back"].click


def test_a_cells_backup_is_spelt_out_for_any_action(open_plan):
    app = open_plan("book-grid")
    app.click("step", "step", "step", "step", (1, 2))
    assert all(words in app.text for words in ("up, the best 0.514", "0.8 × ( 0 + 0.9 × 0.785 )", "↑ 80%", "→ 10%"))
    app.click("backup:1")
    assert "goes right 0.8 × ( 0 + 0.9 × (−1) )" in app.text and "→ 80%" in app.text
    app.check_the_screen()


def test_a_cell_at_a_time_and_in_place(open_plan):
    app = open_plan("corners-4x4", "evaluation")
    app.choose("run-to", "by-cell:True")
    app.choose("run-to", "in-place:True")
    app.press("right", "right", "right", "left")
    assert values(app)[0].tolist() == [0, -1, -1.25, 0] and "Cell (0, 2)" in app.text and "2 of 14 states" in app.text
    app.press_at_once(*["right"] * 13)
    assert app.state.plan.frame.position == (2, 1)
    app.press("left")
    assert np.array_equal(values(app), gridsim.plan("corners-4x4", "evaluation", in_place=True, sweeps=1).values)


def test_policy_iteration_lights_the_arrows_that_an_improvement_turned(open_plan):
    app = open_plan("corners-4x4", "policy-iteration")
    app.click("settings")
    app.type("1", into="plan-eval_sweeps")
    app.press("right")
    assert "Round 1: evaluating" in app.text and not len(scene_of(app.state).turned)
    app.choose("run-to", "to-improvement")
    assert "4 ringed cells" in app.text and scene_of(app.state).turned.tolist() == [1, 4, 11, 14]
    app.press("end")
    assert "improving the policy turns no arrow" in app.text and values(app)[0].tolist() == [0, -1, -2, -3]


def test_the_board_follows_the_sliders_and_the_brush_and_stays_settled(open_plan):
    app = open_plan("aima-4x3")
    app.press("end")
    before = values(app).copy()
    app.drag(("gamma", 0.9), ("gamma", 0.5))
    app.click(("step_reward", 0.1), ("slip", 0), "wall", (2, 1))
    assert (app.level.settings.gamma, app.level.rules.slip, app.map[-3]) == (0.5, 0, "#")
    assert np.array_equal(values(app), gridsim.plan(app.level).values) and "Settled" in app.text
    app.press(*["ctrl+z"] * 4)
    assert np.array_equal(values(app), before)


def test_the_policy_brush_shows_exact_values_at_once(open_plan):
    app = open_plan("cliff")
    app.click("policy")
    app.drag((3, 0), (1, 0), (1, 11), (3, 11))
    assert values(app)[3, 0] == -15 and "The start is worth −15" in app.text
    app.drag((1, 3), (1, 4), button=3)
    assert app.level.policy[1, 2:6].tolist() == [2, 0, 0, 2] and "#" not in app.map
    app.press("ctrl+z", "right")
    assert values(app)[3, 0] == -1 and "what following the policy earns in 1 move" in app.text


def test_a_policy_that_never_ends_is_worth_minus_infinity_at_gamma_1(open_plan):
    app = open_plan("corners-4x4")
    app.click("policy")
    app.drag((1, 1), (1, 2), (1, 1))
    app.click("inspect", (1, 1))
    assert "a cell that it can start on is worth −∞" in app.text and "(−∞)" in app.text


def test_a_click_sets_the_arrow_of_the_nearest_side_and_the_keyboard_draws_too(open_app):
    app = open_app("corners-4x4")
    app.press("shift+a")
    app.click((1, 1.4))
    app.drag((0.6, 1), holding="shift")
    app.click((2, 2.4), (2, 2.4))
    app.press("return", "right", "return", "return", "down", "down", "down", "shift+left")
    assert app.state.workspace == "plan"
    assert app.level.policy.tolist() == [[0, 2, 0, 0], [0, 3, 0, 0], [0, 0, 0, 0], [0, 8, 0, 0]]


def test_the_policy_can_start_from_optimal_learned_or_random(open_app):
    app = open_app("cliff")
    app.press("e", "e", "shift+a")
    app.click("policy:optimal")
    assert values(app)[3, 0] == -13
    app.click("policy:learned")
    standable = app.snapshot.world.standable
    assert np.array_equal(scene_of(app.state).arrows[standable], app.snapshot.policy[standable])
    app.click("policy:random")
    assert values(app) == pytest.approx(gridsim.solve("cliff", policy="random").values)


def test_the_policy_can_be_made_random_before_the_run_hears_that_a_pinned_coin_has_gone(open_app):
    app = open_app("cliff")
    app.click("reward", (0, 2), "item:0")
    app.press("shift+a")
    assert app.state.collected_on_show == 1
    pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.K_z, mod=pygame.KMOD_LCTRL, unicode=""))
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        pygame.event.post(pygame.Event(kind, pos=app.where("policy:random"), button=1))
    app.settle()
    assert app.level.policy is None and not app.level.items


def test_the_policy_moves_with_the_map(open_plan):
    app = open_plan("random-walk")
    app.press("ctrl+up", "ctrl+shift+left")
    assert app.level.policy.tolist() == [[0] * 6, [10] * 5 + [0]] and values(app).shape == (2, 6)


def test_a_map_with_nowhere_to_stand_says_so(open_plan):
    Path("walls.toml").write_text("map = '##'")
    app = open_plan("walls.toml")
    assert "nowhere to stand" in app.text
    app.click("erase", (0, 0), "step")
    assert values(app).tolist() == [[-0.01, 0]]


def test_values_that_never_settle_can_be_paused_and_end_with_the_reason(open_plan):
    app = open_plan("coin-loop")
    app.click(("gamma", 1))
    app.press_at_once("end", "space")
    assert not app.state.plan.playing and app.state.plan.frame.now.sweeps < MOST_SWEEPS
    app.press("end")
    app.until(lambda: not app.state.plan.playing)
    assert "Gave up after 100,000 sweeps: at γ = 1" in app.text


def test_it_can_be_presented(open_plan):
    app = open_plan("book-grid")
    app.press("f11", "page down", "page down")
    app.click((0, 2))
    assert "right, the best 0.72" in app.text and "wall" not in app.ui.regions
