import dataclasses
import weakref

import numpy as np
import pygame
import pytest

from gridsim.app import autosave
from gridsim.app.scenes import scene_of
from gridsim.draw.cell_colours import flat_picture
from gridsim.draw.theme import theme_for
from gridsim.files.level_writer import save_level
from gridsim.runs.run import Run
from gridsim.world import edits
from tests.app.driver import Driver


@pytest.fixture
def room(tmp_path):
    save_level(edits.blank(300, 280), tmp_path / "room.toml")
    return str(tmp_path / "room.toml")


@pytest.mark.parametrize("zoom", [0, 12])
def test_between_snapshots_the_board_shows_newer_values_and_on_pausing_the_snapshot_alone(open_app, room, zoom):
    app = open_app(room)
    if zoom:
        app.wheel((3, 3), zoom)
    app.press("t", "space")

    def looks_newer():
        scene, theme = scene_of(app.state), theme_for(dark=False)
        without = dataclasses.replace(scene, excerpt=None)
        return (
            len({pygame.image.tobytes(flat_picture(app.viewport, each, theme), "RGB") for each in (scene, without)}) > 1
        )

    app.until(looks_newer)
    app.press("space")
    assert scene_of(app.state).excerpt is None


def test_a_large_run_is_kept_against_a_crash_while_it_runs(open_app, room, monkeypatch):
    monkeypatch.setattr(autosave, "RUN_SECONDS", 0)
    monkeypatch.setattr(autosave, "_REST_PER_WORK", 0)
    lost = Driver(room)
    lost.press("t", "space")
    lost.until(lambda: lost.snapshot.progress.steps > 2000)
    for _ in range(2):
        begun = lost.window.autosave._writing.get("run")
        lost.until(lambda: lost.window.autosave._writing.get("run") is not begun)  # noqa: B023
    assert lost.session.report.running
    lost.window.close()

    app = open_app()
    app.click("answer:restore")
    app.press("left")
    straight = Run(app.level)
    straight.advance(app.snapshot.progress.steps)
    assert straight.steps >= 2000 and np.array_equal(app.snapshot.q, straight.q)


def test_the_answer_key_is_let_go_for_another_world_and_comes_back_for_it(open_app, tmp_path):
    save_level(edits.blank(510, 500), tmp_path / "hall.toml")
    app = open_app(str(tmp_path / "hall.toml"))
    app.until(lambda: app.session.verdict)
    app.press("right")
    first = weakref.ref(app.session.solution)
    app.drag((100, 100), (100, 200))
    app.press("right")
    app.until(lambda: app.session.verdict)
    assert first() is None and app.session.solution.world.wall.any()
    app.press("left", "left")
    app.until(lambda: app.session.verdict and not app.session.solution.world.wall.any())


def test_a_new_large_room_has_a_discount_that_suits_it_and_z_zooms_in_on_the_agent(app):
    app.press("ctrl+n")
    app.post(pygame.TEXTINPUT, text="200")
    app.press("tab")
    app.type("200")
    assert app.level.shape == (200, 200) and app.level.settings.gamma**398 > 0.01
    app.press(*"zzzzzz")
    assert app.viewport.size > 30 and app.viewport.frame.collidepoint(app.where((0, 0)))
