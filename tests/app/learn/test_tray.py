from gridsim.app.scenes import scene_of
from gridsim.world.schema import Tile

RIGHT, LEFT = 1, 3


def best_move_on_the_way(app):
    scene = scene_of(app.state)
    return scene.grid(scene.q)[0, 2].argmax()


def test_the_board_shows_what_is_held_and_the_tray_pins_another_set(open_app):
    app = open_app("key-and-door")
    app.choose("view", "optimal")
    assert best_move_on_the_way(app) == LEFT and "21 cells × 2 sets = 42 states" in app.text
    app.press("d", "left", "left", "left", "up", "up", "o")
    seen = scene_of(app.state).level
    assert best_move_on_the_way(app) == RIGHT and not (seen.tile_at((0, 0)).key or seen.tile_at((1, 5)).door)
    app.click("item:0")
    assert best_move_on_the_way(app) == LEFT
    app.click("unpin")
    assert best_move_on_the_way(app) == RIGHT


def test_coins_keys_and_doors_are_drawn_and_learned(room):
    room.drag((0, 3), (2, 3))
    room.click("reward", (2, 2), "more", "menu:key-tile", "brush-key:blue", (0, 2), "more", "menu:door", (2, 3))
    tiles = [room.level.tile_at(cell) for cell in ((0, 2), (2, 2), (2, 3))]
    assert tiles == [Tile(key="blue"), Tile(reward=0.1, once=True), Tile(door="blue")]
    room.press("u")
    room.until(lambda: not room.session.report.running)
    assert room.snapshot.path.outcome == "goal"
    room.click("more", "menu:endless", (0, 4))
    assert room.level.tile_at((0, 4)) == Tile(reward=0.1)


def test_a_stroke_over_the_limit_is_refused_with_the_reason(open_app):
    app = open_app("labyrinth")
    before = app.level
    app.press("7", "shift+b")
    app.drag((1, 1), (9, 9))
    assert app.level is before and "has room for 11 coins and keys" in app.text


def test_plan_and_compare_work_with_items(open_app):
    app = open_app("key-and-door")
    app.click("workspace:compare")
    app.press("right")
    app.until(lambda: app.state.comparison.share_shown == 1)
    assert app.state.comparison.experiment.curve(0, "steps")[0][-1] < 20
    app.click("workspace:plan", "item:0")
    app.press("right")
    app.until(lambda: app.state.plan.frame and app.state.plan.frame.now.sweeps == 1)
    scene = scene_of(app.state)
    assert scene.collected == 1 and scene.grid(scene.q)[1, 6].max() == 1
