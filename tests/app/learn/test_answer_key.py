from pathlib import Path

import numpy as np
import pygame
import pytest

import gridsim
from gridsim.app.actions import editing
from gridsim.app.scenes import scene_of
from gridsim.draw.overlays import FADES
from gridsim.world.schema import Tile


def has_colour(app, cell, colour):
    pixels = pygame.surfarray.array3d(app.ui.canvas.surface.subsurface(app.viewport.rect(cell)))
    return bool((pixels == pygame.Color(colour)[:3]).all(axis=2).any())


@pytest.mark.parametrize("seed", range(4))
def test_learned_means_that_it_has_stayed_so(open_app, seed):
    app = open_app("cliff")
    app.click("settings")
    app.type(str(seed), into="seed")
    app.click("run-to", "menu:until-learned")
    app.until(lambda: "Learned: at step" in app.text)
    steps = app.snapshot.progress.steps
    later = [gridsim.train("cliff", seed=seed, steps=each) for each in range(steps, 2 * steps, 97)]
    assert not app.session.report.running and all(each.optimal for each in later)


@pytest.mark.parametrize(("level", "words"), [("windy", "do not stay so"), ("room.toml", "there is none to learn")])
def test_what_is_not_learned_is_not_called_so(open_app, level, words):
    Path("room.toml").write_text("map = 'S..'")
    app = open_app(level)
    app.press("u")
    app.until(lambda: not app.session.report.running)
    assert words in app.text and "Learned:" not in app.text


def test_the_key_rings_a_wrong_arrow_and_not_a_right_one(open_app):
    app = open_app("never-explore")
    app.learn(500)
    app.choose("view", "key")
    app.until(lambda: app.session.playback.clock == FADES)
    assert has_colour(app, (0, 1), app.ui.canvas.theme.danger)
    app.click("remedy:0", "undo")
    assert app.level.settings.epsilon == 0
    app = open_app("corridor")
    app.learn(500)
    app.choose("view", "key")
    assert not has_colour(app, (0, 1), app.ui.canvas.theme.danger)


def test_true_values_follow_an_edit_and_are_never_stale(app):
    app.choose("view", "optimal")
    assert "The start is worth 0.4267" in app.text  # 0.9⁵ − 0.04 × (1 + 0.9 + … + 0.9⁴)
    solution = app.session.solution
    editing.retune(app.state, "gamma", 0.5)
    assert app.session.solution is not solution
    app.settle()
    assert "The start is worth −0.04625" in app.text
    assert scene_of(app.state).q[11].tolist() == pytest.approx([0.19, 1, 0.19, 0.19])


def test_reset_can_be_undone(app):
    app.learn(1000)
    before = app.snapshot
    app.press("r", "ctrl+z")
    assert app.snapshot.progress == before.progress and np.array_equal(app.snapshot.q, before.q)


def test_every_rule_can_be_drawn(room):
    room.click("more", "menu:cliff", (2, 2), "more", "menu:ice", (2, 3))
    room.click("more", "menu:wind", "brush-way:1", "brush-strength:2", (0, 4), "more", "menu:portal", (1, 3), (2, 1))
    assert [room.level.tile_at(cell) for cell in [(2, 2), (2, 3), (0, 4), (1, 3)]] == [
        Tile(reward=-1, then="restart"),
        Tile(slip=0.5),
        Tile(wind=(0, 2)),
        Tile(then="teleport", to=(2, 1)),
    ]


def test_inspect_edits_every_key(room):
    room.click("inspect", (1, 1), "cell-then:teleport", "cell-when:leave")
    room.type("9, 9", into="cell-to")
    assert "outside the map" in room.text
    for key, typed in {"to": "0 3", "reward": "2", "noise": "0,5", "slip": "0.1", "wind": "-1, 0"}.items():
        room.type(typed, into=f"cell-{key}")
    room.click("cell-start")
    expected = Tile(start=True, reward=2, noise=0.5, then="teleport", to=(0, 3), when="leave", slip=0.1, wind=(-1, 0))
    assert room.level.tile_at((1, 1)) == expected


def test_the_world_tab_and_a_slip_in_words(room):
    room.click("settings", "tab:world")
    room.type("<b>Mine</b>", into="name")
    room.type("1", into="slip")
    room.click("about")
    room.post(pygame.TEXTINPUT, text=" and more")
    room.click("tab:world")
    room.click("tab:step")
    room.press("right")
    assert "but slipped" in room.text and "<b>Mine</b>" in room.text
    room.click("settings", "tab:world", "stay")
    assert (room.snapshot.q.shape[1], room.level.about) == (5, "and more")


def test_a_level_that_changes_does_so_on_the_board_and_the_chart(open_app):
    app = open_app("shortcut-maze")
    assert has_colour(app, (3.1, 8), app.ui.canvas.theme.wall)
    app.learn(4000)
    assert app.ui.canvas.surface.get_at(app.where((3.3, 8.1))) != pygame.Color(app.ui.canvas.theme.wall)
    assert [mark[::2] for mark in app.snapshot.marks] == [(3000, "map")]


def test_random_maze(app):
    app.click("menu", "menu:new", "answer:random", "switch", "answer:ok")
    assert app.level.shape == (15, 25) and app.session.solution.path.outcome == "goal"
