from pathlib import Path

import numpy as np
import pygame

from gridsim.lessons.lesson_file import load_lesson

TITLE = 'A "title" \\ 第一'


def add_scene(app, task=None, title="One", file="mine"):
    app.click("menu", "menu:add-scene")
    app.type(title)
    if task:
        app.choose("scene-task", task)
    app.click("answer:ok")
    app.type(file)


def test_scenes_from_each_workspace_open_as_the_window_was(open_app):
    app = open_app("book-grid")
    app.click(("alpha", 0.99))
    app.press("e", "d", "up", "up", "escape", "v")
    app.until(lambda: not app.session.report.running)
    learned = app.snapshot.q.copy()
    add_scene(app, "update")
    app.press("y", "right", "right")
    app.click((1, 2))
    add_scene(app, "backup")
    app.press("b")
    app.type("3", into="plan-runs")
    add_scene(app)

    app.drop("mine.toml")
    app.click("show-me")
    assert np.array_equal(app.snapshot.q, learned) and app.state.view.overlays.fill == "values"
    app.click("next", "show-me")
    assert "It is 0.428." in app.text
    app.click("next")
    assert app.state.comparing.plan.runs == 3 and 'level = "book-grid"' in Path("mine.toml").read_text("utf-8")


def test_a_drawn_level_goes_inline_and_what_was_typed_stays(room):
    typed = "# Mine\r\n[[scenes]]\r\nlevel = 'cliff'  # first\r\n"
    Path("mine.toml").write_bytes(typed.encode())
    room.click((1, 1), "reward", (0, 3))
    room.press("escape")
    add_scene(room, "states", TITLE)
    scene = load_lesson("mine.toml").scenes[1]
    assert scene.setup.level.same_world(room.level) and scene.words["title"] == TITLE
    assert Path("mine.toml").read_bytes().startswith(typed.encode())


def test_a_run_that_was_changed_on_the_way_is_said_to_be_left_out(app):
    app.press("right")
    app.click((0, 0), "menu", "menu:add-scene")
    assert "will begin with nothing learned" in app.text


def test_a_file_that_is_no_lesson_is_left_alone(app):
    Path("mine.toml").write_text("map = 'SG'")
    add_scene(app)
    assert Path("mine.toml").read_text() == "map = 'SG'" and "is not a lesson" in app.text


def test_the_text_can_be_read_while_it_is_typed_and_have_lines(app):
    app.click("menu", "menu:add-scene", "scene-text")
    app.until(lambda: app.ui.canvas.surface.get_at(app.where("scene-text")) == pygame.Color(app.ui.canvas.theme.card))
    app.post(pygame.TEXTINPUT, text="Words")
    app.post(pygame.KEYDOWN, key=pygame.K_RETURN, mod=0, unicode="\r")
    app.post(pygame.KEYUP, key=pygame.K_RETURN, mod=0, unicode="")
    app.post(pygame.TEXTINPUT, text="More")
    app.click("answer:ok")
    app.type("mine")
    app.click("lessons", f"lesson:{Path('mine.toml').absolute()}")
    assert app.state.lesson.scene.words["text"] == "Words\nMore"


def test_a_setting_that_was_emptied_stays_so(open_app):
    app = open_app("coin-loop")
    app.click("settings", "max_steps")
    app.press("backspace", "return")
    add_scene(app)
    assert load_lesson("mine.toml").scenes[0].setup.level.settings.max_steps is None
