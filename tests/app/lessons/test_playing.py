from pathlib import Path

import pygame
import pytest

from gridsim.app.actions import documents
from gridsim.files.gallery import LESSON_IDS
from gridsim.files.opening import load_level
from gridsim.files.preferences import load_preferences
from gridsim.lessons.progress import load_progress
from tests.app.driver import texts_cut_short


def number(app):
    return app.state.lesson.number


def test_the_tour_is_the_first_lesson_and_is_done_by_hand(app):
    app.click("lessons", "lesson:tour")
    app.press("right", "right", "up")
    app.click("drive:1", "drive:1")
    assert "show-me" in app.ui.regions
    app.click("drive:1")
    app.until(lambda: "You could see the flag" in app.text)
    app.click("next", "scene:4", (1, 3))
    app.until(lambda: "reaches a goal in 8 steps" in app.text)
    app.click("next")
    assert "2 of 4 tasks solved" in app.text
    app.click("answer:next")
    assert app.window.frame.title == "What a Q-value is - gridsim"


def test_a_wrong_answer_is_explained_and_the_right_one_is_revealed(open_app):
    app = open_app("q-values")
    app.click("scene:2")
    assert "0 + 0.5 × [ 0 + 0.9 × 0.5 − 0 ] = ?" in app.text and app.snapshot.q[3, 1] == 0
    app.type("0.45", into="guess")
    assert "That is the target" in app.text and "0.225" not in app.text
    app.type("half", into="guess")
    assert "is not a number" in app.text
    app.press("9")
    app.type("/40")
    assert "It is 0.225." in app.text and app.snapshot.q[3, 1] == 0.225
    assert load_progress().lessons["q-values"].results["The second trip"].wrong_tries == 1


def test_a_scene_locks_the_map_hides_the_key_and_has_only_its_own_controls(open_app):
    app = open_app("q-values")
    app.click("scene:5", (0, 2))
    app.drag((0, 5), button=3)
    app.press("k", "o", "y", "b", "2", "return", "return", "space", "r", "ctrl+right", "ctrl+z", "l")
    state = app.state
    assert (app.map, app.snapshot.progress.steps, state.workspace) == ("S....G", 25, "learn")
    assert not (state.view.overlays.key or state.view.source == "optimal" or state.layers.dialogs)
    app.click("show-me")
    app.press("space")
    app.until(lambda: app.snapshot.progress.steps > 25)


def test_a_power_and_an_arrow_key_are_answers(open_app):
    app = open_app("q-values")
    app.click("scene:5")
    app.type("0.9 ^ 4", into="guess")
    app.click("next")
    app.press("left")
    assert "Going left" in app.text
    app.press("up")
    assert "no move is worth more" in app.text


def test_a_slider_turns_an_arrow(open_app):
    app = open_app("rewards")
    app.click("scene:1", ("gamma", 0.99))
    app.until(lambda: "Try γ the other way" in app.text)
    app.click(("gamma", 0.3))
    app.until(lambda: "now to go left" in app.text)
    app.until(lambda: app.state.plan.frame.arrows[1] == 1 << 3)


def test_a_backup_is_swept_once_it_is_answered(open_app):
    app = open_app("planning")
    app.click("scene:2", (0, 2))
    assert "0.8" not in app.text
    app.type("0.8", into="guess")
    app.until(lambda: "right, the best 0.8" in app.text)


def test_trials_put_a_run_on_the_board(open_app):
    app = open_app("exploring")
    app.click("scene:2", "check")
    assert "0 of 10 agents" in app.text and app.snapshot.progress.steps == 3000
    app.click(("epsilon", 0.99), "check")
    assert "10 of 10 agents" in app.text and app.snapshot.path.states[-1] == 5


def test_the_curves_wait_for_a_guess(open_app):
    app = open_app("exploring")
    app.click("scene:3", "choice:1")
    assert "Another does better" in app.text and "experiment" not in app.ui.regions
    app.click("choice:0")
    app.until(lambda: "experiment" in app.ui.regions)


def test_the_clicker_goes_through_steps_answers_and_scenes(open_app):
    app = open_app("planning")
    app.press("f11", *["page down"] * 5)
    assert (number(app), app.state.plan.frame.now.sweeps) == (0, 5)
    app.press("page up")
    assert (number(app), app.state.plan.frame.now.sweeps) == (0, 4)
    app.press("right", "right", "page down")
    assert number(app) == 1 and "It is 0.81." in app.text
    app.press("page down", "page up", "page up")
    assert number(app) == 0


def test_quick_clicks_skip_scenes_and_a_held_one_does_not(open_app):
    app = open_app("q-values")
    app.click("show-me")
    app.press_at_once("page down", "page down", "page down")
    assert number(app) == 3
    for _repeat in range(5):
        app.post(pygame.KEYDOWN, key=pygame.K_PAGEDOWN, mod=0, unicode="")
    assert number(app) == 3 and "It is 0.75." in app.text


@pytest.mark.parametrize("way_out", ["leave-lesson", "escape"])
def test_leaving_gives_back_the_work_as_it_was(room, way_out):
    room.click((1, 1))
    room.press("right", "right", "v", "y")
    before = room.map, room.snapshot.q.tolist(), load_preferences().fill
    room.click("lessons", "lesson:q-values", "scene:6", "show-me")
    room.click(way_out) if way_out in room.ui.regions else room.press(way_out)
    assert (room.map, room.snapshot.q.tolist(), load_preferences().fill) == before and room.state.planning
    room.press("ctrl+z")
    assert "#" not in room.map


def test_work_that_is_put_aside_is_kept_against_a_crash_and_asked_about(room):
    room.click((1, 1), "lessons", "lesson:q-values", "show-me")
    kept = room.window.autosave._folder.level_path
    room.until(lambda: kept.exists() and not room.window.autosave.busy and load_level(kept).tile_at((1, 1)).wall)
    room.post(pygame.QUIT)
    assert "Save your changes?" in room.text and not room.state.closing and "#" in room.map


def test_progress_is_remembered_and_handed_in(open_app):
    first = open_app("q-values")
    first.click("show-me", "next")
    first.type(".5", into="guess")
    app = open_app()
    app.click("lessons")
    assert "2 of 8 tasks done" in app.text
    app.click("lesson:q-values")
    assert number(app) == 1
    app.click("progress")
    app.type("Li Hua", into="student")
    app.click("hand-in", "answer:ok")
    assert "1 of 8 tasks solved" in Path("q-values-Li-Hua.html").read_text("utf-8")
    app.click("answer:again", "answer:forget")
    assert number(app) == 0 and not load_progress().lessons["q-values"].results


def test_a_name_that_is_being_typed_when_the_lesson_ends_is_kept(open_app):
    app = open_app("tour")
    app.click("progress", "student")
    app.post(pygame.TEXTINPUT, text="Ada")
    documents.open_level(app.state, "cliff")  # as if it had been slow to open
    app.settle()
    app.press("return")
    assert not app.state.lesson and load_progress().student == "Ada"


def test_a_dropped_lesson_opens_and_a_broken_one_changes_nothing(app):
    Path("broken.toml").write_text("[[scenes]]\nlevel = 'cliff'\nstep = 3")
    Path("good.toml").write_text("[[scenes]]\nlevel = 'cliff'\nsteps = 3")
    app.drop("broken.toml")
    assert "Scene 1, step: " in app.text and not app.state.lesson
    app.drop("good.toml")
    assert app.snapshot.progress.steps == 3 and load_preferences().recent[0].endswith("good.toml")


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("lesson_id", LESSON_IDS)
def test_every_scene_fits_on_a_projector_before_and_after_it_is_shown(open_app, lesson_id, language):
    app = open_app(lesson_id, language=language)
    app.present((1280, 720))
    with texts_cut_short() as cut:
        for place, scene in enumerate(app.state.lesson.lesson.scenes):
            app.click(f"scene:{place}")
            for _moment in ("before", "after"):
                assert app.text and not [key for key in app.ui.regions if key.startswith("scrollbar")], scene.words[
                    "title"
                ]
                app.click(*["show-me"] * ("show-me" in app.ui.regions))
            assert "next" in app.ui.regions
    assert cut == set()
