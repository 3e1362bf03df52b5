import numpy as np
import pygame

from gridsim.explain import numbers


def picture(app, cell):
    app.window.tick()
    return pygame.image.tobytes(app.ui.canvas.surface.subsurface(app.viewport.rect(cell).inflate(-2, -2)), "RGB")


def test_an_update_lights_the_cells_that_it_moved_and_no_others(open_app):
    app = open_app("big-room")
    app.press("q")  # no colours or arrows, so that only the light can differ
    app.press("a")
    cells = [(row, col) for row in range(8) for col in range(8) if row + col > 1]
    before = {cell: picture(app, cell) for cell in cells}
    app.click("step")
    moved = app.snapshot.world.space.as_grid(app.snapshot.q).any(axis=2)
    assert {cell for cell in cells if picture(app, cell) != before[cell]} == {cell for cell in cells if moved[cell]}
    assert moved.sum() > 10 and f"it moved {moved.sum()} cells" in app.text


def test_the_pointer_shows_a_cells_features(open_app):
    app = open_app("big-room")
    plain = picture(app, (14, 12))
    app.hover((12, 12))
    assert "x(12, 12) is 1 for the 5 outlined, of 245" in app.text and picture(app, (14, 12)) != plain
    app.click("features:coordinates")
    app.hover((0, 29))
    assert "x(0, 29) = [−1, 1, 1]" in app.text
    app.check_the_screen()


def test_dqn_shows_its_batch_its_numbers_and_the_copy(open_app):
    app = open_app("zhao-5x5")
    app.choose("algorithm", "dqn")
    app.type("9", into="target_every")
    app.press(*["right"] * 8)
    assert "32 draws from 8 in memory" in app.text and "is 8 steps old" in app.text
    app.press("right")
    update = app.snapshot.last_step.update
    shown = app.text.split(" → ")[1].split()[0]
    assert shown == numbers.plain(round(app.snapshot.q[update.state, update.action], len(shown.split(".")[1])))
    assert "has just been copied" in app.text
    app.click("replay-on", "target_every-on", "step")
    assert "from one move" in app.text and "Q⁻" not in app.text
    app.click("replay-on")
    assert (app.level.settings.replay, app.level.settings.target_every) == (10_000, 1)


def test_the_answer_key_says_how_wrong_it_is(open_app):
    app = open_app("corridor")
    app.choose("algorithm", "dqn")
    app.press("k")
    assert "(RMS), and most at (0, 4): 0 in place of 1" in app.text


def test_a_blow_up_stops_with_a_hint_whose_remedy_goes_on(open_app):
    app = open_app("cliff")
    app.choose("algorithm", "linear-q")
    app.click("features:coordinates")
    app.press("t", "space")
    app.until(lambda: app.snapshot.diverged and not app.session.report.running)
    app.settle()
    assert "Its weights have blown up" in app.text and np.isfinite(app.snapshot.q).all()
    app.click("remedy:0", "step")
    assert app.level.settings.features == "tiles" and not app.snapshot.diverged


def test_a_network_that_is_too_large_is_refused_and_changes_nothing(open_app):
    app = open_app("big-room")
    app.choose("algorithm", "dqn")
    app.click("features:cells", "settings")
    app.type("1", into="layers")
    app.type("256", into="hidden")
    app.type("4", into="layers")
    assert "Make it smaller" in app.text and app.level.settings.layers == app.snapshot.settings.layers == 1
