from unittest import mock

import pytest

from gridsim.app.actions import documents
from gridsim.draw.board import BoardPainter
from gridsim.draw.cells import VisibleCells
from gridsim.files.gallery import LEVEL_IDS
from tests.app.driver import texts_cut_short


def shows_numbers(app):
    drawn = []
    with mock.patch.object(VisibleCells, "draw", lambda cells, *rest: drawn.append(cells.has_numbers)):
        app.ui.keep_while_shown("board", BoardPainter).__init__()
        assert app.text
    return any(drawn)


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080)])
def test_numbers_show_wherever_the_ordinary_window_shows_them(open_app, size):
    ordinary, numbered = open_app(size=size), set()
    for level_id in LEVEL_IDS:
        documents.open_level(ordinary.state, level_id)
        ordinary.settle()
        numbered |= {level_id} if shows_numbers(ordinary) else set()
    app = open_app()
    app.present(size)
    for level_id in numbered:
        documents.open_level(app.state, level_id)
        app.settle()
        assert shows_numbers(app), level_id
    assert "cliff" in numbered


def test_the_cliff_fills_the_width(open_app):
    app = open_app("cliff")
    app.present((1280, 720))
    assert app.viewport.shown.width > 0.85 * 1280


def test_a_stray_click_draws_nothing_until_a_brush_is_picked(app):
    before = app.map
    app.present((1280, 720))
    app.click((0, 0))
    app.drag((0, 3), (1, 1), button=3)
    app.press("y", "y")
    app.click((0, 0))
    assert app.map == before
    app.choose("brush", "pit")
    app.click((0, 0))
    app.choose("brush", "nothing")
    app.click((0, 1))
    assert app.map == "X" + before[1:]


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_whole_lecture_with_nothing_cut_short(open_app, language):
    app = open_app("coin-loop", language=language)
    app.present((1280, 720))
    app.press("e")
    app.until(lambda: "remedy:0" in app.ui.regions)
    app.click("dismiss")
    with texts_cut_short() as cut:
        app.choose("view", "key")
        app.choose("algorithm", "sarsa")
        assert app.state.view.overlays.key and app.level.words("name") in app.text and "SARSA" in app.text
        app.click("workspace:plan", "step", ("gamma", 0.01), (0, 0))
        assert app.level.settings.gamma == 0
        app.click("workspace:compare")
        app.press("page down")
        assert app.state.comparison.report.runs[1].snapshot.progress.steps == 1 and app.text
        app.press("f5")
    assert app.state.comparison.report.running and app.state.appearance.presenting
    assert cut == set()
