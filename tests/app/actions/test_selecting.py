import pygame
import pytest

DRAWN = "S#X../.#.../....G"


@pytest.fixture
def selected(room):
    room.drag((0, 1), (1, 1))
    room.click("pit", (0, 2), "more", "menu:select")
    room.drag((0, 1), (1, 2))
    assert room.map == DRAWN
    return room


@pytest.mark.parametrize(
    ("keys", "result"),
    [
        ("right", "S.#X./..#../....G"),
        ("right right down", "S..../...#X/...#."),
        ("shift+h", "SX#../..#../....G"),
        ("shift+v", "S#.../.#X../....G"),
        ("delete", "S..../...../....G"),
        ("ctrl+x", "S..../...../....G"),
        ("ctrl+c ctrl+v", "S#X../.##X./..#.G"),
    ],
)
def test_each_change_is_one_undo(selected, keys, result):
    selected.press(*keys.split())
    assert selected.map == result
    selected.press("ctrl+z")
    assert selected.map == DRAWN


def test_a_drag_moves_it_and_moving_on_uncovers_what_it_lay_on(selected):
    selected.drag((0, 1), (0, 2), (1, 3))
    assert selected.map == "S..../...#X/...#."
    selected.press("up")
    assert selected.map == "S..#X/...#./....G"


def test_a_drag_with_ctrl_leaves_a_copy(selected):
    selected.drag((0, 1), (0, 3), holding="ctrl")
    assert selected.map == "S#X#X/.#.#./....G"


def test_selecting_from_the_keyboard(selected):
    selected.press("escape", "return", "shift+right", "ctrl+c", "return", "down", "down", "ctrl+v")
    assert pygame.scrap.get_text().split() == ["S", "#"] and selected.map == "S#X../.#.../.S#.G"


def test_a_copy_goes_into_another_level(selected):
    selected.press("ctrl+c")
    selected.click("levels", "level:cliff", "answer:discard")
    selected.press("ctrl+v")
    assert selected.map.startswith(".#X.")
