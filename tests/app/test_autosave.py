from concurrent.futures import ThreadPoolExecutor

import numpy as np
import platformdirs
import pygame
import pytest

from gridsim.app import autosave
from gridsim.files.recovery import RecoveryFolder
from tests.app.driver import Driver

OFFER = "Take up where you left off?"


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    for name in ("LEVEL_SECONDS", "RUN_SECONDS", "_REST_PER_WORK"):
        monkeypatch.setattr(autosave, name, 0)


def let_it_keep(app):
    for _ in range(3):
        app.until(lambda: not app.window.autosave.busy)


def crashed():
    app = Driver()
    app.learn(200)
    app.click((0, 6))
    let_it_keep(app)
    app.window.close()  # without having been asked to
    return app


def test_after_a_crash_the_drawing_and_the_run_are_offered_back_once(open_app):
    lost, app = crashed(), Driver()
    assert OFFER in app.text
    app.click("answer:restore")
    assert app.map == lost.map and np.array_equal(app.snapshot.q, lost.snapshot.q)
    app.post(pygame.QUIT)
    app.click("answer:discard")
    app.window.close()
    assert OFFER not in open_app().text


def test_not_now_keeps_it_for_the_next_start(open_app):
    crashed()
    app = Driver()
    app.click("answer:later")
    app.post(pygame.QUIT)
    app.window.close()
    assert OFFER in open_app().text


def test_a_damaged_run_still_gives_the_drawing_back(open_app):
    lost = crashed()
    next(platformdirs.user_state_path("gridsim").glob("*/*/work.run")).write_bytes(b"junk")
    app = open_app()
    app.click("answer:restore")
    assert app.map == lost.map and "but not the run" in app.text


def test_two_windows_leave_each_other_alone(open_app):
    first = open_app()
    first.click((0, 6))
    let_it_keep(first)
    second = open_app()
    assert OFFER not in second.text
    second.click((0, 5))
    let_it_keep(second)
    assert (
        len({path.read_text("utf-8") for path in platformdirs.user_state_path("gridsim").glob("*/*/level.toml")}) == 2
    )


def test_with_nowhere_to_write_it_says_so_and_carries_on(open_app):
    platformdirs.user_state_path("gridsim").parent.write_text("a file where the folder should be")
    app = open_app()
    app.click((0, 6))
    app.until(lambda: "not being kept against a crash" in app.text)
    assert app.level.tile_at((0, 6)).wall


def test_size_and_overlays_are_remembered_and_damaged_preferences_are_survived(open_app):
    app = Driver(size=(1024, 660))
    app.choose("view", "visits", "path")
    app.post(pygame.QUIT)
    app.window.close()
    again = open_app(size=None)
    assert (again.window.frame.size, again.state.view.overlays) == ((1024, 660), app.state.view.overlays)
    (platformdirs.user_config_path("gridsim") / "preferences.json").write_text("{")
    assert "usual preferences" in open_app().text


def test_a_level_and_a_run_that_are_first_kept_at_the_same_moment_share_one_lock():
    for _ in range(30):
        folder = RecoveryFolder()
        with ThreadPoolExecutor(4) as threads:
            assert [claim.exception() for claim in [threads.submit(folder.claim) for _ in range(4)]] == [None] * 4
        folder.discard()
