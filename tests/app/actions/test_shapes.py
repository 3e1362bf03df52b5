import pytest

from gridsim.world.schema import Tile

EMPTY = "S..../...../....G"


@pytest.mark.parametrize(
    ("shape", "drawn"),
    [("rectangle", "SXXX./.XXX./.XXXG"), ("outline", "SXXX./.X.X./.XXXG"), ("fill", "SXXXX/XXXXX/XXXXG")],
)
def test_a_shape_with_any_brush_is_one_undo(room, shape, drawn):
    room.click("pit", "more", f"menu:{shape}")
    room.drag((0, 1), (1, 4), (2, 3))
    assert room.map == drawn
    room.press("ctrl+z")
    assert room.map == EMPTY


def test_a_fill_stops_at_walls(room):
    room.drag((0, 2), (2, 2))
    room.press("6", "shift+f")
    room.click((1, 0))
    assert room.map == "SX#../XX#../XX#.G"


def test_shapes_from_the_keyboard(room):
    room.press("shift+o", "return", "right", "return", "down", "down", "right", "right", "return")
    assert room.map == "S###./.#.#./.###G"
    room.press("ctrl+z", "shift+b", "return", "left", "escape")
    assert room.map == EMPTY
    room.press("return", "up", "return")
    assert room.map == "S..../..#../..#.G"


def test_the_eyedropper(room):
    room.click("inspect", (1, 1))
    room.type("3", into="cell-reward")
    room.click("wall")
    room.drag((1, 1), holding="alt")
    room.click((1, 2), "pit", (0, 3), "more", "menu:pick", (0, 3), (0, 4))
    assert room.level.tile_at((1, 2)) == Tile(reward=3) and room.map.startswith("S..XX")


@pytest.mark.parametrize(
    ("key", "added", "removed"),
    [
        ("up", "...../S..../...../....G", "...../....G"),
        ("down", "S..../...../....G/.....", "S..../....."),
        ("left", ".S..../....../.....G", "..../..../...G"),
        ("right", "S...../....../....G.", "S.../..../...."),
    ],
)
def test_a_row_or_a_column_at_any_edge(room, key, added, removed):
    room.press(f"ctrl+{key}")
    assert room.map == added
    room.press("ctrl+z", f"ctrl+shift+{key}")
    assert room.map == removed


def test_what_was_learned_moves_with_its_cell(room):
    room.learn(300)
    before = room.snapshot
    room.click("more", "menu:edges", "menu:add-top", "menu:add-left")
    assert room.snapshot.q[room.snapshot.state((3, 4))].tolist() == before.q[before.state((2, 3))].tolist()
