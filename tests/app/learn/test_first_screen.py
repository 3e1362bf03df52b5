import copy
from pathlib import Path

import pytest

from gridsim.app.layout import lay_out
from gridsim.app.runtime.rate_limiter import USUAL_SPEED
from gridsim.files.opening import load_level


@pytest.mark.parametrize("size", [(1280, 720), (1440, 900)])
def test_it_has_at_most_thirty_controls_and_the_board_has_over_half_of_it(open_app, size):
    app = open_app(size=size)
    app.press("e")
    app.until(lambda: "chart" in app.ui.regions)
    controls = [
        key for key, region in app.ui.regions.items() if (region.click or region.drag or region.text) and key != "board"
    ]
    card = app.ui.rects["board"].union(app.ui.rects["headline"])
    assert len(controls) <= 30 and card.w * card.h > size[0] * size[1] / 2


def test_what_was_opened_or_folded_is_remembered(open_app):
    open_app().click("charts", "settings", "tab:world")
    again = open_app()
    assert {"chart:steps", "slip-slider"} <= again.ui.regions.keys()
    again.click("side-panel")
    assert "tab:world" not in open_app().ui.regions


@pytest.mark.parametrize("size", [(1024, 640), (1920, 1080)])
def test_all_that_a_level_is_about_is_one_click_away(open_app, size):
    app = open_app("bridge", size=size)
    app.press("e")
    app.click("headline")
    assert app.level.about in app.text


def test_sliders_on_a_built_in_level_never_ask_about_saving(app):
    app.click(("alpha", 0.9), "settings", "tab:world", ("step_reward-slider", 0.3), ("slip-slider", 0.2))
    assert (app.level.settings.alpha, app.level.rules.slip) != (0.5, 0) and app.level.rules.step_reward < -0.5
    app.click("levels", "level:cliff")
    assert app.level.name == "Cliff Walking"


def test_the_picker_shows_a_dozen_levels_and_searches(open_app):
    app = open_app(size=(1280, 720))
    app.press("l")
    assert sum(key.startswith("level:") and each.visible == each.rect for key, each in app.ui.regions.items()) >= 12
    app.type("frozen 8")
    assert app.level.shape == (8, 8)


def test_a_level_keeps_its_view_and_speed_and_they_go_with_it(open_app):
    Path("mine.toml").write_text("map = 'S..G'")
    app = open_app("mine.toml")
    app.press("v", "p", "-")
    app.choose("view", "store-view")
    app.press("ctrl+s", "q", "p")
    assert (load_level("mine.toml").view.fill, load_level("mine.toml").view.speed) == ("values", 8)
    again = open_app("mine.toml")
    assert (again.state.view.overlays.fill, again.state.view.overlays.path, again.session.report.speed) == (
        "values",
        True,
        8,
    )
    again.click("levels", "level:corridor")
    assert (again.state.view.overlays.fill, again.session.report.speed) == ("q", USUAL_SPEED)


def test_on_a_large_maze_run_hurries_until_a_speed_is_set(open_app):
    app = open_app("labyrinth")
    app.press("space")
    app.until(lambda: app.session.report.speed > 10 * USUAL_SPEED)
    app.press("-")
    assert app.session.report.speed == 8


def test_sarsas_safe_path_is_not_called_wrong(open_app):
    app = open_app("cliff")
    app.click("settings")
    app.type("0.1", into="alpha-entry")
    app.click("algorithm", "menu:sarsa")
    app.press("k")
    app.learn(200_000)
    verdict, states = app.session.verdict, app.snapshot.path.states
    assert "It has a safe route" in app.text and "%" not in app.text
    assert all(verdict.key[state] >> app.snapshot.q[state].argmax() & 1 for state in states)


def test_laying_out_and_painting_change_no_state(app):
    def state():
        parts = app.state, app.session, app.session.document, app.state.view.camera, app.state.view, app.state.tools
        return [
            {
                name: (id(value), copy.copy(value) if isinstance(value, list) else None)
                for name, value in vars(part).items()
            }
            for part in parts
        ]

    app.learn(500)
    for keys in (["1"], ["shift+c"], ["k"], ["ctrl+o"], ["escape", "b"]):
        app.press(*keys)
        before = state()
        app.ui.begin_layout(app.ui.canvas)
        lay_out(app.ui, app.state)
        app.ui.display.repaint(app.ui.canvas)
        assert state() == before


def test_only_what_has_changed_is_painted(app):
    app.learn(500)
    painted, repaint = [], app.ui.display.repaint
    app.ui.display.repaint = lambda canvas: painted.extend(repaint(canvas))
    app.hover("reset")
    assert painted and all(app.ui.rects["reset"].inflate(8, 8).contains(rect) for rect in painted)


def test_a_large_maze_hurries_until_it_has_learned_and_a_harmless_wall_changes_nothing(open_app):
    app = open_app("cliff")
    app.press("space")
    app.until(lambda: "Learned: it reaches a goal in 13 steps" in app.text and app.session.report.speed == USUAL_SPEED)
    app.press("space")
    app.click((0, 6))
    assert "Learned: it reaches a goal in 13 steps" in app.text
