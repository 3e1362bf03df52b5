import itertools
from pathlib import Path

import numpy as np
import pygame
import pytest

from gridsim.app.commands import COMMANDS
from gridsim.explain.captions import run_facts
from gridsim.runs.run import Run


def test_steps_episodes_and_top_speed_give_the_same_table_as_a_straight_run(app):
    app.press("right", "page down", "e")
    app.until(lambda: not app.session.report.running)
    assert app.snapshot.progress.episodes == 1
    app.learn(10_000)
    straight = Run(app.level)
    straight.advance(app.snapshot.progress.steps)
    assert np.array_equal(app.snapshot.q, straight.q)
    assert "Learned: it reaches a goal in 6 steps" in app.text
    app.click("headline")
    assert "Greedy path: 6 steps to a goal" in app.text
    app.press("escape")
    app.click("reset")
    assert (app.snapshot.progress.steps, app.snapshot.q.any()) == (0, False)


def test_a_step_in_three_parts_holds_back_the_update(open_app):
    Path("one.toml").write_text(
        "map = 'S'\n[rules]\nstep_reward = -3\n[agent]\ninitial_q = 2\ngamma = 0.5\nepsilon = 0"
    )
    app = open_app("one.toml")
    app.click("run-to", "menu:mode:parts")
    assert "tied best" in app.text and "reward −3" not in app.text
    app.click("step")
    assert "bumped and stayed, reward −3" in app.text and (app.snapshot.q == 2).all()
    app.click("step")
    assert "target −3 + 0.5 × 2 = −2 error −2 − 2 = −4 new Q 2 + 0.5 × (−4) = 0" in app.text
    assert app.snapshot.progress.steps == 1


def test_an_edit_keeps_what_was_learned_and_offers_to_relearn(app):
    app.learn(5000)
    learned = app.snapshot.q[0].copy()
    app.click((1, 3))
    assert np.array_equal(app.snapshot.q[0], learned)
    assert "It still believes the old maze" in app.text
    app.click("remedy:0")
    assert (app.snapshot.progress.steps, app.snapshot.world.wall[10]) == (0, True)
    assert "old maze" not in app.text


def test_drawing_reaches_the_running_agent(app):
    app.press("t", "space")
    app.click((0, 0))
    assert app.session.report.running and app.snapshot.world.wall[0]


def test_sliders_and_typed_values_are_live(app):
    app.press("right")
    app.drag(("alpha", 0.5), ("alpha", 1))
    app.click("settings")
    app.type("0.25", into="epsilon-entry")
    assert (app.snapshot.progress.alpha, app.snapshot.progress.epsilon, app.snapshot.progress.steps) == (1, 0.25, 1)
    assert "e_greedy" not in app.text
    app.type("7", into="gamma-entry")
    assert "it must be a number from 0 to 1" in app.text and app.level.settings.gamma == 0.9
    app.type("random", into="initial_q")
    assert app.level.settings.initial_q == "random"


def test_the_speed_slider_spans_two_seconds_a_step_to_top_speed(app):
    app.click(("speed", 0))
    assert "0.5 steps/s" in app.text
    app.press("+")
    assert "1 steps/s" in app.text
    app.click(("speed", 1))
    assert "Top speed" in app.text


def test_the_table_and_the_board_are_linked(open_app):
    app = open_app("labyrinth")
    app.click("settings", "tab:table", "row:28")
    assert app.state.tools.inspected == (1, 3)
    app.click("inspect", (13, 21))
    assert app.ui.regions["row:346"].visible
    assert "This step" in app.text


def test_the_chart_reads_out_an_episode(app):
    app.press("e")
    app.until(lambda: app.snapshot.progress.episodes == 1)
    app.click("charts", "chart:steps")
    app.hover("chart")
    assert f"Episode 1: {app.snapshot.progress.steps}" in app.text


@pytest.mark.parametrize(
    ("picture", "words"), [("##", "nowhere to stand"), ("G", "nowhere to stand"), ("S", "no goal"), ("..G", "no start")]
)
def test_an_odd_map_runs_or_says_why_not(open_app, picture, words):
    Path("odd.toml").write_text(f"map = '{picture}'")
    app = open_app("odd.toml")
    said = app.text
    app.press("right", "p")
    assert words in said + app.text


@pytest.mark.parametrize("size", [(1024, 640), (1280, 720), (1920, 1080)])
def test_controls_fit_the_window_without_overlap_and_have_tooltips(open_app, size):
    app = open_app("cliff", size=size)
    controls = [region for region in app.ui.regions.values() if region.focusable and region.key != "board"]
    assert all(app.ui.canvas.area.contains(region.visible) and region.tip for region in controls)
    overlaps = [
        (a.key, b.key)
        for a, b in itertools.combinations(controls, 2)
        if a.visible.inflate(-1, -1).colliderect(b.visible)
    ]
    assert overlaps == []


def test_no_two_commands_share_a_key_and_help_lists_them(app):
    keys = [key for command in COMMANDS.values() for key in command.shortcuts]
    assert len(keys) == len(set(keys))
    app.press("?")
    said = app.text
    app.wheel("scroll:help", -30)
    said += app.text
    assert all(command.shortcuts[0] in said for command in COMMANDS.values() if command.keys)


def test_paused_it_draws_no_frames(app):
    app.until(lambda: app.ui.layout_due == float("inf"))
    frames = list(app.window.frame_seconds)
    for _ in range(20):
        app.window.tick()
    assert list(app.window.frame_seconds) == frames


@pytest.mark.parametrize(("key", "steps"), [("space", None), ("right", None), ("r", 0)])
def test_a_key_straight_after_run_to_is_not_lost(open_app, key, steps):
    app = open_app("never-explore")
    for _ in range(10):
        app.press_at_once("u", key)
        assert not app.session.report.running and "Stopped at" not in app.text
        assert steps in (None, app.snapshot.progress.steps)


def test_tab_commits_and_moves_on_in_every_form(app):
    app.click("menu", "menu:new")
    for typed in ("3", "4"):
        app.post(pygame.TEXTINPUT, text=typed)
        app.press("tab")
    app.click("answer:ok", "settings", "tab:world", "bump_reward")
    for typed in ("-2", "3"):
        app.post(pygame.TEXTINPUT, text=typed)
        app.press("tab")
    app.press("shift+tab")
    rules = app.level.rules
    assert (app.level.shape, rules.bump_reward, rules.noise) == ((3, 4), -2, 3)
    assert app.ui.typing.key == "noise"


def test_present_shows_the_rates_in_force(open_app):
    Path("decay.toml").write_text("map = 'SG'\n[agent]\nepsilon = 0.8\nepsilon_decay = 0.5\nalpha_decay = 0.75")
    app = open_app("decay.toml")
    app.press("f11", "e")
    app.until(lambda: not app.session.report.running)
    assert "α 0.375 γ 0.99 ε 0.4" in app.text


def test_a_value_that_is_refused_is_named_as_its_label_names_it(app):
    app.click("settings", "tab:world")
    app.type("7", into="slip")
    assert "Chance of a slip is '7', but it must be" in app.text


def test_a_caption_says_that_the_settings_were_once_other(app):
    app.press("right", "right", "right")
    assert not any("other settings" in fact for fact in run_facts(app.snapshot))
    app.click("settings")
    app.type("0.25", into="alpha-entry")
    assert "with other settings until step 3" in run_facts(app.snapshot)


def test_with_several_starts_the_verdict_does_not_count_the_steps_from_one(open_app):
    app = open_app("corners-4x4")
    app.learn(20_000)
    assert "Learned: its arrows earn the most" in app.text and "1 step" not in app.text
