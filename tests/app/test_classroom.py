from pathlib import Path
from unittest import mock

import pygame
import pytest

from gridsim.app.actions import documents
from gridsim.draw import fonts
from gridsim.draw.theme import DARK
from gridsim.files.gallery import LEVEL_IDS, built_in
from gridsim.files.opening import load_level
from tests.app.driver import texts_cut_short


def test_the_language_follows_the_system_switches_live_and_is_remembered(open_app, monkeypatch):
    monkeypatch.setattr(pygame.system, "get_pref_locales", lambda: [{"language": "fr"}, {"language": "zh"}])
    app = open_app()
    assert "学习率" in app.text and "Welcome" not in app.text
    app.click("menu", "menu:language", "menu:en")
    assert "Learning rate" in app.text and "Learning rate" in open_app().text
    assert "学习率" in open_app(language="zh").text


def test_chinese_names_and_paths_in_an_english_window(app):
    Path("第一课").mkdir()
    app.click("settings", "tab:world")
    app.type("我的迷宫", into="name")
    app.press("ctrl+s")
    app.type("第一课/迷宫")
    assert load_level("第一课/迷宫.toml").name == "我的迷宫" and "我的迷宫" in app.text


def test_theme_and_scale_are_remembered(open_app):
    open_app().click("menu", "menu:theme", "menu", "menu:size", "menu:scale:1.25")
    again = open_app(size=(1600, 1000))
    assert (again.ui.canvas.theme, again.ui.canvas.scale) == (DARK, 1.25)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_present_has_no_text_under_24_pixels_at_1080p_and_obeys_a_clicker(open_app, language):
    app = open_app(size=(1920, 1080), language=language)
    app.present((1920, 1080))
    app.press("page down", "page down", "page up")
    with mock.patch.object(fonts, "rendered", wraps=fonts.rendered) as rendered:
        app.press("e")
        assert app.text
    assert min(call.args[1] for call in rendered.call_args_list) >= 24
    app.press("f5")
    assert app.session.report.running
    app.press("escape")
    assert not app.state.appearance.presenting


def test_a_maze_is_drawn_and_run_from_the_keyboard_alone(app):
    app.press("ctrl+n")
    app.post(pygame.TEXTINPUT, text="3")
    app.press("tab")
    app.type("4")
    app.press(
        "return",
        "right",
        "shift+down",
        "6",
        "right",
        "right",
        "return",
        "4",
        "up",
        "return",
        "2",
        "left",
        "return",
        "delete",
    )
    assert app.map == ".#.S/.#.X/...G"
    app.press("escape", "u")
    app.until(lambda: "Learned: at step" in app.text)
    app.press("ctrl+e", "down", "return")
    assert "Size in pixels" in app.text


@pytest.mark.parametrize("language", ["en", "zh"])
def test_no_text_is_cut_short_on_any_built_in_level_at_1280_by_720(open_app, language):
    app = open_app(size=(1280, 720), language=language)
    with texts_cut_short() as cut:
        for level_id in LEVEL_IDS:
            documents.open_level(app.state, level_id)
            app.settle()
            app.press("right", "e")
            app.until(lambda: not app.session.report.running)
            app.click("settings", "tab:world", "tab:table", "tab:step", "workspace:plan")
            app.choose("method", "policy-iteration")
            app.click("step", app.snapshot.cell(int(app.snapshot.world.standable[-1])), "workspace:learn")
    abouts = " ".join(built_in(level_id).words("about") for level_id in LEVEL_IDS).replace(" ", "")
    assert {text for text in cut if text.replace(" ", "") not in abouts} == set()  # the rest of those is a click away
