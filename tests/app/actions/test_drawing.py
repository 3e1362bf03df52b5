import pygame

from gridsim.world.schema import Tile

EMPTY = "S..../...../....G"


def test_a_fast_drag_leaves_no_gap_and_is_one_undo(room):
    assert room.map == EMPTY
    room.drag((1, 0), (1, 3), (0, 3))
    assert room.map == "S..#./####./....G"
    room.press("ctrl+z")
    assert room.map == EMPTY
    room.click("redo")
    assert room.map == "S..#./####./....G"


def test_shift_draws_a_straight_line_however_the_mouse_wanders(room):
    room.drag((1, 0), (2, 1), (0, 2), (1, 4), holding="shift")
    assert room.map == "S..../#####/....G"


def test_a_wall_spares_the_start_and_a_right_drag_erases(room):
    room.drag((0, 2), (0, 0))
    assert room.map == "S##../...../....G"
    room.drag((0, 1), (0, 0), button=3)
    assert room.map == "..#../...../....G"
    assert "There is no start" in room.text


def test_the_start_and_the_goal_are_dragged_over_walls_without_harming_them(room):
    room.click((1, 1))
    room.drag((0, 0), (1, 1), (2, 1))
    room.drag((2, 4), (0, 4))
    assert room.map == "....G/.#.../.S..."


def test_the_start_tool_moves_the_start_unless_ctrl_is_held(room):
    room.click("start", (1, 1))
    room.drag((1, 2), holding="ctrl")
    room.click("pit", (0, 0), "goal", (0, 1))
    assert room.map == "XG.../.SS../....G"


def test_the_reward_brush(room):
    room.click("reward")
    assert "Pays on every visit" in room.text
    room.click("preset:prize", (0, 3), "reward")
    room.type("-2.5", into="brush-reward")
    room.click("brush-ends", (0, 4))
    assert room.level.tile_at((0, 3)) == Tile(reward=0.5, then="end")
    assert room.level.tile_at((0, 4)) == Tile(reward=-2.5)


def test_inspect_edits_one_cell(room):
    room.click("inspect", (1, 2))
    room.type("3", into="cell-reward")
    room.click("cell-then:end")
    assert room.level.tile_at((1, 2)) == Tile(reward=3, then="end")
    assert "Goal (1, 2)" in room.text


def test_hovering_previews_the_brush_and_changes_nothing(room):
    place = room.where((1.3, 1.3))
    before = room.ui.canvas.surface.get_at(place)
    room.hover((1, 1))
    assert room.ui.canvas.surface.get_at(place).r < before.r - 50
    assert room.map == EMPTY


def test_resize(room):
    room.click("more", "menu:edges", "menu:resize")
    room.type("2000", into="cols")
    assert "from 1 to 1024" in room.text
    room.type("6", into="cols")
    assert room.map == "S...../....../....G."


def test_zoom_pan_and_fit(open_app):
    app = open_app("labyrinth")
    fitted = app.viewport
    app.wheel((7, 12), 4)
    assert app.viewport.size > 2 * fitted.size
    place = app.where((7, 13))
    app.drag((7, 12), (7, 13), button=pygame.BUTTON_MIDDLE)
    assert app.viewport.cell_at(place) == (7, 12)
    app.press("f")
    assert app.viewport == fitted


def test_the_map_goes_through_the_clipboard(room):
    room.press("ctrl+c")
    assert pygame.scrap.get_text() == "S . . . .\n. . . . .\n. . . . G\n"
    pygame.scrap.put_text("S #\n. G")
    room.press("ctrl+v")
    assert room.map == "S#/.G"


def test_drawing_on_a_dense_screen(open_app):
    app = open_app("corridor", size=(2560, 1440), scale=2)
    app.click("pit", (0, 3))
    assert (app.ui.canvas.scale, app.map) == (2, "S..X.G")
